import pytest
from cohort.workbook_samples import LABS, VISITS, csv, read, refusal, xlsx

PERSONAL = {
    "姓名": "测试甲",
    "身份证号": "000000199001010000",
    "联系电话": "10000000000",
    "家庭住址": "虚构路1号",
    "工作单位": "虚构公司",
    "住院号": "Z0001",
}


def with_personal(rows):
    return [[*rows[0], *PERSONAL], [*rows[1], *PERSONAL.values()], *rows[2:]]


@pytest.mark.parametrize(
    "sheets",
    [
        {"a": with_personal(VISITS), "b": LABS},
        {"a": VISITS, "b": with_personal(LABS)},
        {"a": VISITS, "b": LABS, "c": with_personal([["个体编号"], ["P1"]])},
        {"a": VISITS, "b": LABS, "c": with_personal([["体检编号"], [123]])},
    ],
)
def test_identifiers_on_any_sheet_reach_their_patient_and_nothing_else(tmp_path, sheets):
    cohort = read(xlsx(tmp_path, **sheets))
    first, second = cohort.visits
    assert set(first.identifiers.split("\n")) == set(PERSONAL.values())
    assert second.identifiers is None
    rest = repr((cohort.labs, cohort.exams, cohort.notes, first._replace(identifiers=None)))
    assert not any(text in rest for text in PERSONAL.values())


@pytest.mark.parametrize(
    "title",
    [
        *PERSONAL,
        "单位",
        "受检者",
        "社保卡号",
        "紧急联系人",
        "Name",
        "Home Address",
        "Phone 2",
        "SFZH",
    ],
)
def test_a_personal_column_of_a_wide_sheet_is_no_analyte(tmp_path, title):
    cohort = read(csv(tmp_path, f"个体编号,体检日期,{title},白蛋白\nP1,2024-03-05,12345,41\n"))
    assert [lab.raw_name for lab in cohort.labs] == ["白蛋白"]
    assert cohort.visits[0].identifiers == "12345"


def test_units_test_names_and_staff_are_not_identifiers(tmp_path):
    text = "patient id,date,name,result,unit,医生姓名\nP1,2024-03-05,ALT,20,U/L,测试乙\n"
    assert read(csv(tmp_path, text)).visits[0].identifiers is None


@pytest.mark.parametrize(
    "text",
    [
        "P1,测试甲,10000000000,2024-03-05,ALT,20\n",
        "个体编号,检查日期,项目名称,结果\nP1,测试甲,ALT,20\n",
        "个体编号,检查日期,项目名称,结果\nP1,10000000000,ALT,20\n",
    ],
)
def test_an_error_never_quotes_what_may_be_a_name_or_a_phone_number(tmp_path, text):
    message = refusal(csv(tmp_path, text))
    assert "测试甲" not in message
    assert "10000000000" not in message
