"""Each kind of leak is planted in a finished prompt, and must be found."""

import json
from datetime import date, datetime

import pytest
from literal_cohorts import Bench, Lab, hemoglobin, patient, together

from lumesage.cohort.facts.standardize import standardize
from lumesage.cohort.splits import visible
from lumesage.core.records.cohort import ExamRow
from lumesage.core.settings.cohort import Reading
from lumesage.tracks.leak_detector import Detector
from lumesage.tracks.leakage import CheckedPatient, CohortIndex, LeakChecker, Planted, PromptReader

DAYS = ("2022-03-01", "2023-03-09", "2024-04-02")
SUMMARY = "血红蛋白较去年有所下降，建议三个月后到血液科复查。"
LATE_FINDING = "右肺中叶见一枚磨玻璃结节，直径约六毫米。"
NAMES = ("葡萄糖", "尿素", "总胆固醇", "甘油三酯")


def cohort():
    results = {
        day: [hemoglobin(value)] for day, value in zip(DAYS, ("142", "138", "141"), strict=True)
    }
    results[DAYS[1]].append(Lab("甲胎蛋白", "3.77", "ng/mL"))
    own = patient(results, "TJ20001", summary=SUMMARY)
    week_later = datetime(2023, 3, 16)
    own.labs[2] = own.labs[2]._replace(dated_at=week_later)
    own.exams.append(ExamRow("TJ20001", DAYS[1], "", 2, "胸部CT", LATE_FINDING, "结节", week_later))
    others = [hemoglobin("97"), *(Lab(name, f"{n}.61") for n, name in enumerate(NAMES, 1))]
    return own, together(own, patient({DAYS[0]: others}, "TJ20002"))


def row(name, value):
    return json.dumps([None, name, value, None, None, None], ensure_ascii=False)


def leaks(*planted, is_exact=True, instead_of="[报告 1]"):
    """On registration day, with the first two visits shown."""
    own, everyone = cohort()
    facts = standardize(everyone.labs, everyone.visits, Reading())
    in_time = visible(own, {visit[:2] for visit in own.visits}, "registration_day")
    bench = Bench(visible(own, {visit[:2] for visit in own.visits[:2]}, "registration_day"))
    prompt = bench.prompt(bench.items(3)[0])
    messages = prompt.decoded()
    part = messages[1]["parts"][0]
    assert instead_of in part["text"]
    part["text"] = part["text"].replace(instead_of, "\n".join(planted), 1)
    detector = Detector(["TJ20001", "欧阳明远"], ["诊断医师：高峰", "由其子李小虎陪同。"])
    ids = [("TJ20001", "TJ20001"), ("TJ20002", "TJ20002"), ("TJ20002", "司徒雪梅")]
    subject = CheckedPatient(
        own, in_time, facts[: len(own.labs)], detector, (), {date(2021, 12, 30)}
    )
    watch = LeakChecker(subject, CohortIndex(ids, facts), hides_summary=True)
    blocks = PromptReader(None).blocks(prompt._replace(messages=json.dumps(messages)))
    return {hit.kind for hit, _ in watch.check(blocks, DAYS[:2], is_exact, Planted())}


def test_a_clean_prompt_has_no_hit():
    assert leaks() == set()


@pytest.mark.slow
@pytest.mark.parametrize("is_exact", [True, False])
@pytest.mark.parametrize(
    ("planted", "kind"),
    [
        (['"欧阳明远的结果如下"'], "identifier"),
        (['"编号 TJ20001"'], "identifier"),
        (['"电话：13900001234"'], "identifier"),
        (['"主检医师:章伯年"'], "identifier"),
        (['"审核者：  白露  报告日期："'], "identifier"),
        (['"高峰"'], "identifier"),
        (['"已电话告知李小虎相关情况"'], "identifier"),
        (['"建议找孙雅琴主任复诊"'], "identifier"),
        (['"女儿赵敏代述病史"'], "identifier"),
        (['"现住滨江路128号"'], "identifier"),
        (['"就职于华辰精密机械有限公司"'], "identifier"),
        (['"Reviewed by: Mary Chen"'], "identifier"),
        (['"体检日期：2021年12月30日"'], "true date"),
        ([f'"{SUMMARY}"'], "masked summary"),
        (
            ['"另：建议三个月后到血液科复查，其余各项目均已完成，请妥善保管本报告"'],
            "masked summary",
        ),
        (['"小结：贫血"'], "masked summary"),
        ([row("甲胎蛋白", "3.77")], "future result"),
        ([row("血红蛋白", "141")], "future result"),
        ([f'"所见：{LATE_FINDING}"'], "future result"),
        (['"与司徒雪梅同来"'], "another patient"),
        (['"TJ20002"'], "another patient"),
        ([row(name, f"{n}.61") for n, name in enumerate(NAMES, 1)], "another patient"),
    ],
)
def test_a_planted_leak_is_found(planted, kind, is_exact):
    assert kind in leaks(*planted, is_exact=is_exact)


@pytest.mark.parametrize(("value", "kind"), [("141", "future result"), ("97", "another patient")])
def test_one_changed_value_is_a_leak_in_exact_text_but_may_be_a_misreading(value, kind):
    assert leaks(f'"{value}"', instead_of='"138"') == {kind}
    assert leaks(f'"{value}"', instead_of='"138"', is_exact=False) == set()


@pytest.mark.parametrize(
    "text",
    [
        "收缩期高峰流速正常",
        "检验者：    审核者：    报告日期：2023-03-09",
        "医生：  白细胞",
        "母亲白癜风，父亲高血压，患者关节痛。",
        "请康复科医生或高年资医师会诊",
        "其子[已隐去]陪同，患者桥本甲状腺炎，墨菲征阴性",
        "HBV-DNA 13000000000 IU/mL",
    ],
)
def test_clinical_words_and_empty_labels_are_no_hit(text):
    assert leaks(f'"{text}"') == set()
