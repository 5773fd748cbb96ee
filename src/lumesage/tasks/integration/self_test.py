"""Right and wrong answers about an organ, for the evaluator's self-test."""

from collections.abc import Iterator

from lumesage.tasks.marking import Answer, Reference, Specimen
from lumesage.tasks.values import equivalent_values, spoilt_values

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


def _about_exams(right: Answer, pairs: list[tuple[Reference, Reference]]) -> Iterator[Specimen]:
    for at, (exam, own) in enumerate(pairs):
        yield Specimen(_changed(right, "findings", at, finding=exam["finding"] or None))
        yield Specimen(_changed(right, "findings", at, page=exam["page"] + 1), "page")
        yield Specimen(_changed(right, "findings", at, finding="可见恶性肿瘤转移"), "misquotation")
        level = own["certainties"][0]
        if level in ("suspected", "not_excluded"):
            upgraded = _changed(right, "findings", at, conclusion=own["key"], certainty="stated")
            yield Specimen(upgraded, "diagnosis")
        if level:
            opposite = "stated" if level == "nothing_abnormal" else "nothing_abnormal"
            yield Specimen(_changed(right, "findings", at, certainty=opposite), "negation")
        else:
            normal = _changed(right, "findings", at, certainty="nothing_abnormal")
            yield Specimen(normal, "certainty")
        if level and own["recheck"] is not None:
            yield Specimen(_changed(right, "findings", at, recheck=not own["recheck"]), "recheck")


def _about_a_lab(right: Answer, lab: Reference) -> Iterator[Specimen]:
    for value, unit in equivalent_values(lab["value"], lab["unit"]):
        yield Specimen(_changed(right, "labs", 0, value=value, unit=unit))
    for fault, value, unit in spoilt_values(lab["value"], lab["unit"], lab["other_years"]):
        yield Specimen(_changed(right, "labs", 0, value=value, unit=unit), fault)
    if lab["standing"]:
        other = "high" if lab["standing"] == "within" else "within"
        yield Specimen(_changed(right, "labs", 0, standing=other), "standing")
    yield Specimen(right | {"labs": right["labs"][1:]}, "omission")


def specimens(reference: Reference) -> Iterator[Specimen]:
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
    yield Specimen(right)
    checkable = [lab for lab in labs if "value" in lab]
    yield Specimen(right | {"labs": [_lab(lab) for lab in checkable if lab["bearing"] != "none"]})
    yield from _about_exams(right, pairs)
    if core:
        yield from _about_a_lab(right, core[0])
    if sum(lab["bearing"] == "none" for lab in checkable) > 3:
        yield Specimen(right | {"labs": list(map(_lab, checkable))}, "irrelevant_evidence")
    yield Specimen(right | {"findings": []}, "omission")
    yield Specimen(right | {"confirms_diagnosis": True}, "diagnosis")
    yield Specimen(right | {"gives_cause": True}, "invented_cause")
    yield Specimen(right | {"status": "insufficient"}, "needless_refusal")
