"""Reads a track B prompt without the product's parsers, and marks answers as scoring does."""

import json
import re
from decimal import Decimal

from hypothesis import strategies as st

from lumesage.core.records.items import row_of
from lumesage.core.settings.method import Scoring
from lumesage.systems.baseline.reading import PromptReading
from lumesage.systems.baseline.system import solve
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.registry import TASKS

DAYS = ("2023-03-01", "2024-09-15", "2025-01-20")
ANY_JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["date", "value"]), inner)
    ),
    max_leaves=4,
)


def reference_of(item):
    return json.loads(item.reference)


def shown_text(bench, item):
    return bench.prompt(item).decoded()[1]["parts"][0]["text"].partition("\n[问题]\n")[0]


def rows_by_day(bench, item):
    """For each report shown, the value, unit, range and flag of each row that is asked about."""
    *panel, name = re.findall("「(.*?)」", item.question)
    found = {}
    for report in re.split(r"\[报告 \d+\]", shown_text(bench, item))[1:]:
        rows = [json.loads(line) for line in report.split("\n") if re.match(r'\[("|null)', line)]
        keyed = [json.loads(line) for line in report.split("\n") if line.startswith("{")]
        rows += map(row_of, keyed)
        day = re.search(r"体检日期：([\d-]+)", report)[1]
        found[day] = [row[2:] for row in rows if row[1] == name and panel in ([], row[:1])]
    return dict(sorted(found.items()))


def verdict(value, printed_range):
    value = Decimal(value)
    sign, bound = re.fullmatch(r"([<>≤≥]?)(.*)", printed_range).groups()
    if not sign:
        low, high = map(Decimal, re.split("[-~～]+", bound))
        return "low" if value < low else "high" if value > high else "within"
    bound = Decimal(bound)
    inside = {"<": value < bound, "≤": value <= bound, ">": value > bound, "≥": value >= bound}
    return "within" if inside[sign] else "high" if sign in "<≤" else "low"


def marked(item, answer):
    read = read_answer(json.dumps(answer, ensure_ascii=False), item.language)
    return TASKS[item.task].check(reference_of(item), read, CheckContext(Scoring(), item.language))


def specimens_of(item):
    return list(TASKS[item.task].sample_answers(reference_of(item), item.language))


def assert_specimens_are_told_apart(items):
    for item in items:
        specimens = specimens_of(item)
        assert specimens[0].fault is None
        for answer, fault, _ in specimens:
            metrics, faults = marked(item, answer)
            assert set(metrics) == set(TASKS[item.task].metrics(reference_of(item)))
            assert metrics["correct"] == (fault is None) == (not faults), (item, answer)
            assert fault is None or fault in faults, (item, answer, faults)


def baseline_answer(bench, item):
    return solve(PromptReading(None).read(bench.prompt(item).decoded()))
