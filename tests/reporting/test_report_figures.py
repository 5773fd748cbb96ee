"""A figure reads the same in the report and in the appendix, and claims no more than it is."""

import pytest

from lumesage.reporting.appendix.cells import span
from lumesage.reporting.figures import percent, points


@pytest.mark.parametrize(
    ("rate", "shown"),
    [
        (0, "0"),
        (1 / 100_000, "<0.1"),
        (0.001, "0.1"),
        (0.999, "99.9"),
        (0.9999, ">99.9"),
        (1, "100"),
    ],
)
def test_a_rate_near_an_end_is_neither_rounded_to_it_nor_moved_away(rate, shown):
    assert percent(rate) == shown


def test_a_tie_is_rounded_alike_whatever_its_last_bits():
    for rate in (0.3125, 0.3125 + 1e-16):
        assert percent(rate) == points("correct", rate) == span(rate, rate).text == "31.2"
