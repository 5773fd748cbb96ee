"""A table is made once, and each medium only chooses and renders its columns."""

from lumesage.reporting.agreement import coefficients
from lumesage.reporting.table import Change, Table
from lumesage.reporting.terminal import agreement_text

CALLS = Table(
    {"system": "System", "calls": "Calls", "served_as": "Served as"},
    [
        {"system": "b", "calls": 3, "served_as": "/srv/SECRET.gguf"},
        {"system": "a", "calls": 1, "served_as": "/srv/SECRET.gguf"},
        {"system": "b", "calls": 2, "served_as": "/srv/SECRET.gguf"},
    ],
    private=("served_as",),
)


def test_a_private_column_is_not_published_even_after_it_was_chosen_and_renamed():
    chosen = CALLS.where(system="b").select("served_as", "calls", served_as="Version")
    assert chosen.header == ["Version", "Calls"]
    assert chosen.published().cells == [[3], [2]]
    assert "SECRET" not in repr(chosen.published())


def test_groups_keep_the_order_of_the_rows():
    groups = CALLS.select("calls").grouped("system")
    assert [(name, own.cells) for name, own in groups.items()] == [("b", [[3], [2]]), ("a", [[1]])]


def test_a_limit_of_zero_is_drawn_and_a_missing_one_is_not():
    assert Change("correct", 0.25, 0.0, 0.5, None).points == (25, 0, 50)
    assert Change("rubric_score", -3.0, None, None, "why").points == (-3, None, None)


def test_the_terminal_tells_an_undefined_coefficient_from_one_with_no_cases():
    values = {"raw_agreement": 0.8125, "cohen_kappa": None, "macro_f1": None}
    found = values | {
        "intervals": dict.fromkeys(values, (None, None)) | {"raw_agreement": (0.7, 0.9)},
        "counts": {"raw_agreement": 16, "cohen_kappa": 16, "macro_f1": 0},
        "raters": 3,
        "items": 16,
    }
    assert [row["estimate"].estimate for row in coefficients(found).rows] == [0.8125, None, None]
    assert [" ".join(line.split()) for line in agreement_text(found).splitlines()[2:5]] == [
        "Raw agreement 0.812 [0.70, 0.90] 16",
        "Cohen's kappa undefined 16",
        "Macro-F1 n/a 0",
    ]
