"""Names to concepts, and rows to facts."""

import csv

import pytest

from lumesage.cohort.facts.concepts import concepts, resolve
from lumesage.cohort.facts.standardize import standardize, stream_facts
from lumesage.cohort.facts.unresolved_names import (
    add_questions,
    answered,
    unresolved,
    write_questions,
)
from lumesage.core.errors import UserError
from lumesage.core.records.cohort import LabRow, Visit
from lumesage.core.settings.cohort import Reading


def row(name, value, unit=None, **fields):
    return LabRow("f", "p", "v", "labs", 2, 1, name, value, unit_raw=unit, **fields)


def facts(*rows, answers=None):
    return standardize(rows, [Visit("p", "v", None, "visits", 2, "female")], Reading(), answers)


@pytest.mark.parametrize(
    ("name", "panel", "unit", "value", "concept"),
    [
        ("葡萄糖", None, None, "5.2", None),
        ("葡萄糖", None, "mmol/L", "5.2", "glucose"),
        ("葡萄糖", None, "mmol/L", "阴性", "urine_glucose"),
        ("葡萄糖", "糖耐量试验", "mmol/L", "9", None),
        ("血糖(一小时)", None, "mmol/L", "9", "glucose_1h"),
        ("白细胞", None, "10^9/L", "6", "wbc"),
        ("白细胞", "尿常规", None, "1+", "urine_leukocyte_esterase"),
        ("白细胞", "尿常规", "/uL", "6", "urine_wbc_count"),
        ("白细胞计数(WBC)", None, "/uL", "6", None),
        ("白细胞(WBC)", "大便常规", None, "未见", "stool_wbc"),
        ("白细胞计数", "脑脊液常规", "10^6/L", "6", None),
        ("70%红细胞平均体积", None, "fL", "80", None),
        ("T淋巴细胞", None, "%", "70", None),
        ("钙(Ca)", None, "μg/ml", "60", None),
        ("铁", "微量元素", "umol/L", "20", None),
        ("肌酐", "肾功能(尿酸)", "umol/L", "70", "creatinine"),
        ("肌酐", "尿生化", "umol/L", "7000", "urine_creatinine"),
        ("PCT", None, "%", "0.2", "plateletcrit"),
        ("PCT", None, "ng/ml", "0.2", "procalcitonin"),
        ("TP", None, None, "阴性", None),
        ("TG", "甲功七项", None, "9", "thyroglobulin"),
        ("红细胞压积", "血流变", "%", "44", "hct_rheology"),
        ("血小板分布宽度", None, "%", "16", "pdw_cv"),
        ("乙肝核心抗体(IgM)", None, None, "阴性", "anti_hbc_igm"),
        ("12.★脂蛋白(a)(免疫比浊法)", None, "mg/L", "90", "lipoprotein_a"),
    ],
)
def test_context_tells_look_alikes_apart(name, panel, unit, value, concept):
    assert facts(row(name, value, unit, panel=panel))[0].concept_id == concept


def test_every_concept_is_found_by_its_own_name():
    assert len(concepts()) >= 220
    for concept in concepts().values():
        found = resolve(concept.zh, specimen=concept.specimen, unit=concept.unit)
        assert found.concept_id == concept.id


def test_collected_names_resolve_and_none_wrongly(shared_data):
    with (shared_data / "spellings" / "aliases.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    found = [(resolve(r["name"], specimen=r["specimen"]).concept_id, r["concept"]) for r in rows]
    assert all(got in (None, wanted) for got, wanted in found)
    assert sum(got == wanted for got, wanted in found) >= 0.95 * len(rows)


def test_a_value_is_converted_by_its_own_analyte_and_kept_as_printed():
    urea, nitrogen, hba1c = facts(
        row("尿素", "30", "mg/dL"), row("尿素氮", "14", "mg/dL"), row("HbA1c", "42", "mmol/mol")
    )
    assert urea.numeric_value == 30
    assert [urea.converted_value, nitrogen.converted_value] == pytest.approx([5, 5], abs=0.01)
    assert (hba1c.concept_id, hba1c.converted_value) == ("hba1c", None)


def test_a_wrong_unit_is_flagged_but_an_extreme_result_is_not():
    albumin, alt = facts(row("albumin", "3.5", "mg/dl"), row("ALT", "25000", "U/L"))
    assert (albumin.unit_implausible, albumin.converted_value) == (True, None)
    assert (alt.unit_implausible, alt.converted_value) == (False, 25000)


def test_the_range_check_ignores_the_source_flag():
    (fact,) = facts(row("Hb", "160", "g/L", range_raw="男:130-175,女:115-150", flag_raw="否"))
    assert (fact.flag, fact.range_check) == ("normal", "high")


def test_two_units_on_one_row_stop_the_check_and_the_conversion():
    (fact,) = facts(row("血糖", "90 mg/dL", "mmol/L", range_raw="3.9-6.1"))
    assert (fact.range_check, fact.converted_value) == ("undetermined", None)


def test_a_skipped_test_has_no_value_even_if_the_cell_says_zero():
    (fact,) = facts(row("ALT", "0", status_raw="弃检"))
    assert (fact.result_type, fact.numeric_value, fact.raw_value) == ("not_done", None, "0")


def test_the_form_gains_new_questions_and_keeps_every_answer_and_comment(tmp_path):
    path, rows = tmp_path / "form.yaml", [row("葡萄糖", "5.2"), row("某新指标", "1")]
    assert add_questions(path, unresolved(facts(rows[0]))) and answered(path) == []
    filled = path.read_text("utf-8").replace("  concept: null\n", "  concept: glucose # Dr Li\n")
    path.write_text(filled, "utf-8")
    before = answered(path)
    for _ in range(2):
        assert add_questions(path, unresolved(facts(*rows)))
    text = path.read_text("utf-8")
    assert text.startswith(filled) and text.count("某新指标") == text.count("葡萄糖") == 1
    assert answered(path) == before and facts(*rows, answers=path)[0].concept_id == "glucose"
    path.write_text(other_style := "[{name: 葡萄糖, concept: glucose}]", "utf-8")
    assert not add_questions(path, unresolved(facts(*rows)))
    assert path.read_text("utf-8") == other_style


def test_a_question_can_be_answered_in_the_file_that_asks_it(tmp_path):
    path, rows = tmp_path / "answers.yaml", [row("葡萄糖", "5.2")]
    write_questions(path, unresolved(facts(*rows)))
    questions = path.read_text(encoding="utf-8")
    assert facts(*rows, answers=path)[0].concept_status == "ambiguous"
    for answer, concept in (("glucose", "glucose"), ("own", "own:葡萄糖")):
        path.write_text(questions.replace("concept: null", f"concept: {answer}"), encoding="utf-8")
        (fact,) = facts(*rows, answers=path)
        assert (fact.concept_id, fact.concept_status) == (concept, "answered")
    path.write_text("- {name: 葡萄糖, concept: glucos}", encoding="utf-8")
    with pytest.raises(UserError, match=r"entry 1 \(葡萄糖\).*glucose"):
        facts(*rows, answers=path)


def test_streamed_rows_are_still_judged_by_the_whole_cohort():
    """Alone, the first is plausible and the second is 7.9."""
    rows = [row("总胆固醇", "5", "mmol/L"), row("白细胞", "7.900", "10^9/L")]
    rows += [row("总胆固醇", "190,5", "mmol/L")] * 3
    streamed = list(stream_facts(lambda: iter(rows), [], Reading()))
    assert (streamed[0].unit_implausible, streamed[1].numeric_value) == (True, None)
    assert streamed == facts(*rows)
    assert (facts(rows[0])[0].unit_implausible, facts(rows[1])[0].numeric_value) == (False, 7.9)
