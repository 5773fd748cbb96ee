"""The words of results, ranges and flags, read from `content/results.yaml`."""

import re
from functools import cache
from typing import NamedTuple, cast

from lumesage.facts.spelling import any_of, by_spelling, squeeze
from lumesage.records.cohort import Sex
from lumesage.records.content import load_content
from lumesage.records.facts import Comparator, Flag


class Vocabulary(NamedTuple):
    qualitative: dict[str, str]
    levels: dict[str, str]
    not_done: frozenset[str]
    empty: frozenset[str]
    remarks: re.Pattern[str]
    comparators: dict[str, Comparator]
    comparators_after: dict[str, Comparator]
    flags: dict[str, Flag]
    no_range: frozenset[str]
    normal_label: re.Pattern[str]
    sexes: dict[str, Sex]
    ages: dict[str, tuple[int, int]]
    conditions: re.Pattern[str]


@cache
def vocabulary() -> Vocabulary:
    words = load_content("results.yaml")
    ranges = words["ranges"]
    after = words["comparators_after"]
    return Vocabulary(
        qualitative=by_spelling(words["qualitative"]),
        levels={term: level for level, terms in words["levels"].items() for term in terms},
        not_done=frozenset(map(squeeze, words["not_done"])),
        empty=frozenset(map(squeeze, words["empty"])),
        remarks=re.compile(f"(?:{any_of(words['remarks'])})+"),
        comparators={
            text: sign for sign, texts in words["comparators"].items() for text in (sign, *texts)
        },
        comparators_after={text: sign for sign, texts in after.items() for text in texts},
        flags=cast(dict[str, Flag], by_spelling(words["flags"])),
        no_range=frozenset(ranges["none"]),
        normal_label=re.compile(f"(?:{any_of(ranges['normal_labels'])}) ?:? ?", re.IGNORECASE),
        sexes=cast(dict[str, Sex], by_spelling(ranges["sexes"])),
        ages={text: (age["from"], age["to"]) for age in ranges["ages"] for text in age["spelled"]},
        conditions=re.compile(any_of(ranges["conditions"]), re.IGNORECASE),
    )
