import pytest
from literal_cohorts import generated

from lumesage.cohort.facts.printed import as_printed
from lumesage.cohort.facts.standardize import standardize
from lumesage.core.settings.cohort import Reading
from lumesage.tasks.values import equivalent_values, is_same_range, value_fault, wrong_values


@pytest.mark.parametrize(
    ("given", "given_unit", "expected", "unit"),
    [
        (138, "g/L", "138", "g/L"),
        ("13.8", "g/dL", "138", "g/L"),
        ("13.8 g/dL", "g/L", "138", "g/L"),
        ("138 g/L", None, "138", "g/L"),
        ("g/L 138", None, "138", "g/L"),
        ("13", "g/dL", "130", "g/L"),
        ("16.1", "kPa", "121", "mmHg"),
        ("0.45", "L/L", "45.0", "%"),
        ("%٤٥", None, "45.0", "%"),
        ("6100", "/µL", "6.10", "10^9/L"),
        ("6.1", "G/L", "6.10", "×10⁹/L"),
        ("6.1×10⁹/L", None, "6.10", "10^9/L"),
        ("١٣٨", "غ/ل", "138", "g/L"),
        ("١٣٫٨ جم/ديسيلتر", None, "138", "g/L"),
        ("१३८", "ग्राम प्रति लीटर", "138", "g/L"),
        ("৫.২", "মিলিমোল/লিটার", "5.20", "mmol/L"),
        ("138 gramos por litro", None, "138", "g/L"),
        ("2.5", "mUI/l", "2.5", "μIU/mL"),
        ("inférieur à 0.2", "mg/L", "<0.20", "mg/L"),
        ("0.2 से कम", "mg/L", "<0.20", "mg/L"),
        ("أقل من 0.02", "mg/dL", "<0.20", "mg/L"),
        ("entre 0 y 2", "/HP", "0-2", "/HP"),
        ("++", None, "2+", None),
        ("positive (2+)", None, "2+", None),
        ("positive", None, "阳性(+)", None),
        ("+", None, "阳性", None),
        ("Négatif (阴性)", None, "阴性", None),
        ("-", None, "阴性", None),
        ("amarillo claro", None, "淡黄色", None),
        ("无", None, "未见", None),
        *(
            (word, None, "阴性(-)", None)
            for word in ("Negative", "नकारात्मक", "negativa", "سَلبي", "negatif", "নেগেটিভ")
        ),
    ],
)
def test_an_equivalent_result_has_no_fault(given, given_unit, expected, unit):
    assert value_fault(given, given_unit, expected, unit) is None


@pytest.mark.parametrize(
    ("given", "given_unit", "expected", "unit", "fault"),
    [
        ("13.8", "g/L", "138", "g/L", "decimal_point"),
        ("1.38", "g/dL", "138", "g/L", "decimal_point"),
        ("138", "g/dL", "138", "g/L", "unit"),
        ("138", "mmol/L", "138", "g/L", "unit"),
        ("138", None, "138", "g/L", "unit"),
        ("138 g/L", "mg/L", "138", "g/L", "unit"),
        ("14", "g/dL", "138", "g/L", "wrong_value"),
        ("13.81", "g/dL", "138", "g/L", "wrong_value"),
        ("16", "kPa", "121", "mmHg", "wrong_value"),
        ("5.1", "mmol/L", "5.14", "mmol/L", "wrong_value"),
        ("93.6", "mg/dL", "5.2", "mmol/L", "wrong_value"),
        ("-138", "g/L", "138", "g/L", "wrong_value"),
        (["138", "142"], "g/L", "138", "g/L", "wrong_value"),
        ("138 or 142", "g/L", "138", "g/L", "wrong_value"),
        ("142", "g/L", "138", "g/L", "year"),
        ("14.2", "g/dL", "138", "g/L", "year"),
        ("0.2", "mg/L", "<0.2", "mg/L", "comparator"),
        ("≤0.2", "mg/L", "<0.2", "mg/L", "comparator"),
        ("1:40", None, "<1:40", None, "comparator"),
        ("positivo", None, "阴性", None, "negation"),
        ("no reactivo", None, "阳性", None, "negation"),
        ("阴性", None, "2+", None, "negation"),
        ("+", None, "2+", None, "wrong_value"),
        ("positive", None, "1+", None, "wrong_value"),
        ("not negative", None, "阴性", None, "wrong_value"),
        (None, "g/L", "138", "g/L", "omission"),
        ("non indiqué", None, "阴性", None, "omission"),
    ],
    ids=str,
)
def test_a_wrong_result_has_its_fault_named(given, given_unit, expected, unit, fault):
    assert value_fault(given, given_unit, expected, unit, ["142"]) == fault


@pytest.mark.parametrize(
    ("given", "language", "is_right"),
    [
        ("entre 3.5 y 9.5", "es", True),
        ("de 3.5 à 9.5 mmol/L", "fr", True),
        ("between 3.50 and 9.50", "en", True),
        ("3.5 से 9.5 तक", "hi", True),
        ("3.5 और 9.5 के बीच", "hi", True),
        ("3.5 থেকে 9.5-এর মধ্যে", "bn", True),
        ("بين 3.5 و9.5", "ar", True),
        ("من 3.5 إلى 9.5 مليمول/لتر", "ar", True),
        ("9.5 - 3.5", "ar", True),
        ("mmol/L 3.5–9.5", "en", True),
        ("3500-9500 µmol/L", "en", True),
        ("9.5-3.5", "en", False),
        ("3.5 y 9.5", "es", False),
        ("3.5-9.5 µmol/L", "en", False),
        ("3500-9500", "en", False),
        ("3.5-9.6", "en", False),
        ("<9.5", "en", False),
        (None, "en", False),
    ],
)
def test_a_range_is_judged_by_its_bounds(given, language, is_right):
    assert is_same_range(given, "3.5-9.5", "mmol/L", "mmol/L", language) is is_right


@pytest.mark.slow
@pytest.mark.parametrize("shape", [("checkup", 12), ("paper", 5)], ids=["checkup", "twin"])
def test_every_planted_value_of_a_cohort_is_named_and_no_equivalent_is(shape):
    cohort, seen = generated(*shape), set()
    facts = standardize(cohort.labs, cohort.visits, Reading())
    printed = {as_printed(f)[:2] for f in facts if f.result_type not in ("empty", "not_done")}
    for expected, unit in printed:
        for value, own in equivalent_values(expected, unit):
            assert value_fault(value, own, expected, unit, ["77.7"]) is None, (value, own)
        for fault, value, own in wrong_values(expected, unit, ["77.7"]):
            assert value_fault(value, own, expected, unit, ["77.7"]) == fault, (value, expected)
            seen.add(fault)
    assert seen >= {"decimal_point", "comparator", "unit", "year", "negation", "omission"}
