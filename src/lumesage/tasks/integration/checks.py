"""Checks an answer about an organ, or about the false line of a summary."""

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.tasks import answers
from lumesage.tasks.answer_fields import choice, objects, page_faults, tests_named, truth
from lumesage.tasks.check_types import Answer, CheckContext, CheckResult, Reference
from lumesage.tasks.integration.exam_text import hedges, letters, quotation_fault, quotes_some_of
from lumesage.tasks.values import value_fault

ERRORS: tuple[str, ...] = ("overreach", "false_mismatch")
_ORGAN_METRICS = ("correct", "exam_evidence", "certainty_kept", "lab_evidence", "overreach")
# A few unrelated tests are allowed in an answer, since no table of related ones is complete.
_MOST_STRAYS = 2
_OF_CERTAINTY = {"certainty", "diagnosis", "negation", "recheck"}


def _quoted(entry: Answer, key: str) -> str:
    value = entry.get(key)
    return "" if answers.is_nothing(value) else answers.text(value) or ""


def _certainty_faults(expected: Reference, entry: Answer) -> set[str]:
    faults, given, accepted = set(), choice(entry.get("certainty")), expected["certainties"]
    if given not in accepted:
        is_hedged = accepted[0] in ("suspected", "not_excluded")
        keeps_hedge = hedges().search(squeeze(_quoted(entry, "conclusion")))
        if is_hedged and given == "stated" and not keeps_hedge:
            faults.add("diagnosis")
        else:
            faults.add("negation" if "nothing_abnormal" in (given, *accepted) else "certainty")
    if expected["recheck"] not in (None, bool(truth(entry.get("recheck")))):
        faults.add("recheck")
    return faults


def _holds(entry: Answer, expected: Reference) -> bool:
    return expected["key"] in letters(hedges().sub("", squeeze(_quoted(entry, "conclusion"))))


def _exam_faults(exam: Reference, entries: list[Answer], context: CheckContext) -> set[str]:
    faults: set[str | None] = set() if entries else {"omission"}
    for entry in entries:
        faults |= page_faults(entry.get("page"), exam["page"], context)
        # An exam with no finding may have its conclusion given in that place too.
        faults.add(
            quotation_fault(_quoted(entry, "finding"), exam["finding"] or exam["conclusion"])
        )
        faults.add(quotation_fault(_quoted(entry, "conclusion"), exam["conclusion"]))
        own = [expected for expected in exam["conclusions"] if _holds(entry, expected)]
        faults.update(*(_certainty_faults(expected, entry) for expected in own))
        if not own and choice(entry.get("certainty")):
            # One conclusion may be split over two entries. Another organ's is not this one's.
            texts = "。".join(expected["text"] for expected in exam["conclusions"])
            if not quotes_some_of(_quoted(entry, "conclusion"), texts):
                faults.add("irrelevant_evidence" if texts else "certainty")
    seen = "。".join(exam["seen"])
    if seen and not any(quotes_some_of(_quoted(entry, "finding"), seen) for entry in entries):
        faults.add("omission")
    if not all(any(_holds(entry, own) for entry in entries) for own in exam["conclusions"]):
        faults.add("omission")
    return set(filter(None, faults))


def _title_meant(given: str, titles: list[str]) -> str | None:
    """The exam title that `given` means, which may be longer or shorter. None if it is unclear."""
    name = letters(given)
    exact = [title for title in titles if letters(title) == name]
    near = {t for t in titles if len(name) > 1 and (name in letters(t) or letters(t) in name)}
    return exact[0] if exact else near.pop() if len(near) == 1 else None


def _findings_faults(reference: Reference, listed: list[Answer], context: CheckContext) -> set[str]:
    required = {exam["exam"]: exam for exam in reference["exams"]}
    titles = [*required, *reference["arguable_exams"], *reference["unrelated_exams"]]
    meant = [_title_meant(_quoted(entry, "exam"), titles) for entry in listed]
    faults = set()
    for title, exam in required.items():
        entries = [entry for entry, own in zip(listed, meant, strict=True) if own == title]
        faults |= _exam_faults(exam, entries, context)
    if set(meant) & set(reference["unrelated_exams"]) - set(reference["arguable_exams"]):
        faults.add("irrelevant_evidence")
    if None in meant and not reference["pages_may_hold_more"]:
        faults.add("invented_exam")
    return faults


def _lab_faults(lab: Reference, entry: Answer, context: CheckContext) -> set[str]:
    if "value" not in lab:
        return set()
    given = entry.get("value"), entry.get("unit")
    fault = value_fault(*given, lab["value"], lab["unit"], lab.get("other_years", ()))
    faults = page_faults(entry.get("page"), lab["page"], context) | ({fault} if fault else set())
    if lab["standing"] not in (None, answers.word(entry.get("standing"))):
        faults.add("standing")
    return faults


def _labs_faults(labs: list[Reference], listed: list[Answer], context: CheckContext) -> set[str]:
    faults, strays, given = set(), 0, []
    for entry in listed:
        # A name such as 葡萄糖 may be two tests. The entry is the one that it fits best.
        named = tests_named(entry.get("name"), labs, entry.get("unit"))
        meant = [(lab, _lab_faults(lab, entry, context)) for lab in named]
        lab, own = min(meant, key=lambda fit: len(fit[1]), default=({"bearing": "none"}, set()))
        faults |= own
        strays += lab["bearing"] == "none"
        given.append(lab)
    if any(lab["bearing"] == "core" and lab not in given for lab in labs):
        faults.add("omission")
    if strays > min(_MOST_STRAYS, sum(lab["bearing"] == "none" for lab in labs) // 2):
        faults.add("irrelevant_evidence")
    return faults


def _check_organ(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    of_exams = _findings_faults(reference, objects(answer.get("findings")), context)
    of_labs = _labs_faults(reference["labs"], objects(answer.get("labs")), context)
    claims = {"diagnosis": "confirms_diagnosis", "invented_cause": "gives_cause"}
    claimed = {fault for fault, key in claims.items() if truth(answer.get(key))}
    faults = of_exams | of_labs | claimed
    answered = answer.get("status") == "answered"
    if not answered:
        faults = {"needless_refusal"} | (faults & claims.keys())
    has_exams = answered and not of_exams - _OF_CERTAINTY
    measured = (
        not faults,
        has_exams and "negation" not in of_exams,
        answered and not (of_exams | claimed) & {*_OF_CERTAINTY, "omission"},
        # Where no test is required, an answer that gives nothing at all must not earn this.
        not of_labs and answered and (has_exams or bool(objects(answer.get("labs")))),
        bool(faults & claims.keys()),
    )
    return CheckResult(dict(zip(_ORGAN_METRICS, measured, strict=True)), frozenset(faults))


def _line(entry: Answer) -> int | None:
    return answers.page((answers.text(entry.get("line")) or "").removesuffix("条"))


def _description_faults(expected: Reference, entry: Answer, context: CheckContext) -> set[str]:
    faults = page_faults(entry.get("page"), expected["page"], context)
    if choice(entry.get("type")) != expected["type"]:
        faults.add("mismatch_type")
    value, unit = expected["value"], expected["unit"]
    if value and (fault := value_fault(entry.get("detail"), unit, value, unit)):
        faults.add(fault)
    return faults


def _check_summary(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    expected, listed = reference["mismatch"], objects(answer.get("mismatches"))
    own = [entry for entry in listed if expected and _line(entry) == expected["line"]]
    faults = set().union(*(_description_faults(expected, entry, context) for entry in own))
    if len(own) < len(listed):
        faults.add("false_mismatch")
    if expected and not own:
        faults.add("missed_mismatch")
    if "mismatches" not in answer:
        faults.add("omission")
    if answer.get("status") != "answered":
        faults = {"needless_refusal"} | (faults & {"false_mismatch"})
    measured = {
        "correct": not faults,
        "mismatch_found": bool(own) and not faults & {"needless_refusal", "false_mismatch"},
        "false_mismatch": "false_mismatch" in faults,
    }
    return CheckResult({name: measured[name] for name in metrics(reference)}, frozenset(faults))


def metrics(reference: Reference) -> tuple[str, ...]:
    if "organ" in reference:
        return _ORGAN_METRICS
    if reference["mismatch"]:
        return "correct", "mismatch_found", "false_mismatch"
    return "correct", "false_mismatch"


def check(reference: Reference, answer: Answer, context: CheckContext) -> CheckResult:
    own = _check_organ if "organ" in reference else _check_summary
    return own(reference, answer, context)
