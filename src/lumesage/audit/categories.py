"""How the audit sorts a result's flag and an exam's name."""

import re
from functools import lru_cache

from lumesage.facts.spelling import fold
from lumesage.records.content import load_content
from lumesage.records.facts import Flag, RangeCheck

FLAG_OUTCOMES = (
    "agree",
    "missed_by_source",
    "not_confirmed",
    "opposite",
    "no_flag",
    "undetermined",
)
OUT_OF_RANGE = ("high", "low", "abnormal")


def flag_outcome(flag: Flag | None, check: RangeCheck) -> str:
    if check == "undetermined":
        return "undetermined"
    if flag is None:
        return "no_flag"
    if (flag == "normal") != (check == "normal"):
        return "missed_by_source" if flag == "normal" else "not_confirmed"
    return "opposite" if {flag, check} == {"high", "low"} else "agree"


@lru_cache(maxsize=4096)
def exam_type(name: str | None) -> str:
    rules, text = load_content("exam_types.yaml"), fold(name or "")
    fitting = (kind for kind, rule in rules["types"].items() if re.search(rule, text, re.I))
    return str(next(fitting, rules["otherwise"]))
