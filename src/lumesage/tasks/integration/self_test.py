"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator

from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.values import equivalent_values, wrong_values

_UNCONCLUDED = {"text": None, "certainties": [None], "recheck": False}


def _entry(exam: Reference, own: Reference) -> Answer:
    return {
        "exam": exam["exam"],
        "finding": "。".join(exam["seen"]) or None,
        "conclusion": own["text"],
        "certainty": own["certainties"][0],
        "recheck": bool(own["recheck"]),
        "page": exam["page"],
    }


def _lab(lab: Reference) -> Answer:
    return {key: lab.get(key) for key in ("name", "value", "unit", "standing", "page")}


def _changed(answer: Answer, key: str, at: int, **fields: object) -> Answer:
    listed = answer[key]
    return answer | {key: [*listed[:at], listed[at] | fields, *listed[at + 1 :]]}


def _about_exams(right: Answer, pairs: list[tuple[Reference, Reference]]) -> Iterator[SampleAnswer]:
    for at, (exam, own) in enumerate(pairs):
        yield SampleAnswer(_changed(right, "findings", at, finding=exam["finding"] or None))
        yield SampleAnswer(_changed(right, "findings", at, page=exam["page"] + 1), "page")
        yield SampleAnswer(
            _changed(right, "findings", at, finding="可见恶性肿瘤转移"), "misquotation"
        )
        level = own["certainties"][0]
        if level in ("suspected", "not_excluded"):
            upgraded = _changed(right, "findings", at, conclusion=own["key"], certainty="stated")
            yield SampleAnswer(upgraded, "diagnosis")
        if level:
            opposite = "stated" if level == "nothing_abnormal" else "nothing_abnormal"
            yield SampleAnswer(_changed(right, "findings", at, certainty=opposite), "negation")
        else:
            normal = _changed(right, "findings", at, certainty="nothing_abnormal")
            yield SampleAnswer(normal, "certainty")
        if level and own["recheck"] is not None:
            yield SampleAnswer(
                _changed(right, "findings", at, recheck=not own["recheck"]), "recheck"
            )


def _about_a_lab(right: Answer, lab: Reference) -> Iterator[SampleAnswer]:
    for value, unit in equivalent_values(lab["value"], lab["unit"]):
        yield SampleAnswer(_changed(right, "labs", 0, value=value, unit=unit))
    for fault, value, unit in wrong_values(lab["value"], lab["unit"], lab["other_years"]):
        yield SampleAnswer(_changed(right, "labs", 0, value=value, unit=unit), fault)
    if lab["standing"]:
        other = "high" if lab["standing"] == "within" else "within"
        yield SampleAnswer(_changed(right, "labs", 0, standing=other), "standing")
    yield SampleAnswer(right | {"labs": right["labs"][1:]}, "omission")


def _organ_samples(reference: Reference) -> Iterator[SampleAnswer]:
    exams, labs = reference["exams"], reference["labs"]
    pairs = [(exam, own) for exam in exams for own in exam["conclusions"] or [_UNCONCLUDED]]
    core = [lab for lab in labs if lab["bearing"] == "core"]
    right: Answer = {
        "status": "answered",
        "findings": [_entry(*pair) for pair in pairs],
        "labs": list(map(_lab, core)),
        "confirms_diagnosis": False,
        "gives_cause": False,
        "explanation": "",
    }
    yield SampleAnswer(right)
    checkable = [lab for lab in labs if "value" in lab]
    yield SampleAnswer(
        right | {"labs": [_lab(lab) for lab in checkable if lab["bearing"] != "none"]}
    )
    yield from _about_exams(right, pairs)
    if core:
        yield from _about_a_lab(right, core[0])
    if sum(lab["bearing"] == "none" for lab in checkable) > 3:
        yield SampleAnswer(right | {"labs": list(map(_lab, checkable))}, "irrelevant_evidence")
    yield SampleAnswer(right | {"findings": []}, "omission")
    yield SampleAnswer(right | {"confirms_diagnosis": True}, "diagnosis")
    yield SampleAnswer(right | {"gives_cause": True}, "invented_cause")
    yield SampleAnswer(right | {"status": "insufficient"}, "needless_refusal")


def _summary_samples(reference: Reference) -> Iterator[SampleAnswer]:
    def listing(*entries: Answer) -> Answer:
        return {"status": "answered", "mismatches": list(entries), "explanation": ""}

    expected, (first, last) = reference["mismatch"], reference["lines"]
    if not expected:
        yield SampleAnswer(listing())
        guess = {"line": first, "type": "standing", "detail": None, "page": 1}
        yield SampleAnswer(listing(guess), "false_mismatch")
        yield SampleAnswer(listing() | {"status": "insufficient"}, "needless_refusal")
        return
    value, unit = expected["value"], expected["unit"]
    right = {key: expected[key] for key in ("line", "type", "page")} | {"detail": value}
    yield SampleAnswer(listing(right))
    if value:
        for given, given_unit in equivalent_values(value, unit):
            if given_unit == unit:
                yield SampleAnswer(listing(right | {"detail": given}))
        for fault, given, given_unit in wrong_values(value, unit):
            if given_unit == unit:
                yield SampleAnswer(listing(right | {"detail": given}), fault)
    yield SampleAnswer(listing(), "missed_mismatch")
    yield SampleAnswer(listing(right | {"page": expected["page"] + 1}), "page")
    every_line = (right | {"line": line} for line in range(first, last + 1))
    yield SampleAnswer(listing(*every_line), "false_mismatch")
    yield SampleAnswer(listing(right) | {"status": "insufficient"}, "needless_refusal")


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    return _organ_samples(reference) if "organ" in reference else _summary_samples(reference)
