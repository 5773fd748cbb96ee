"""The baseline's rules for the tasks that read exams or write prose.

Each `solve_` function returns the answer, or None for a question of another task.
"""

import json
import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cache
from typing import Any

from lumesage.cohort.facts.ranges import check_range, parse_range
from lumesage.cohort.facts.results import parse_result
from lumesage.cohort.facts.vocabulary import fold, squeeze
from lumesage.core.content import load_content
from lumesage.systems.baseline.reading import Exam, ParsedPrompt, Report, Row, read_exams

_NUMBER = re.compile(r"\d+(?:\.\d+)?")


@cache
def _integration_wording() -> Any:
    return load_content("baseline_integration.yaml")


def _standing_of(row: Row) -> str | None:
    verdict = check_range(parse_result(row.value), parse_range(row.range))
    return {"high": "high", "low": "low", "normal": "within"}.get(verdict)


def _sentences(text: str) -> list[str]:
    return list(filter(None, map(str.strip, re.split("[。;]", text))))


def _certainty(conclusion: str) -> str:
    levels = ("not_excluded", "suspected", "normal")
    level = next(
        (name for name in levels if re.search(_integration_wording()[name], conclusion)), "stated"
    )
    return "nothing_abnormal" if level == "normal" else level


def _findings(exam: Exam, organ: str) -> Iterator[dict[str, Any]]:
    others = [
        known["exams"]
        for known in _integration_wording()["organs"].values()
        if known["exams"] != organ
    ]
    is_its_own = re.search(organ, exam.title) and not re.search("|".join(others), exam.title)
    seen, said = (
        [each for each in _sentences(text) if is_its_own or re.search(organ, each)]
        for text in (exam.finding, exam.conclusion)
    )
    if seen and not said and _certainty(exam.conclusion) == "nothing_abnormal":
        said = [exam.conclusion]
    for conclusion in said or ([""] if seen else []):
        yield {
            "exam": exam.title,
            "finding": "。".join(seen) or None,
            "conclusion": conclusion or None,
            "certainty": _certainty(conclusion) if conclusion else None,
            "recheck": bool(re.search(_integration_wording()["recheck"], conclusion)),
            "page": exam.page,
        }


def _about(organ: str, report: Report) -> dict[str, Any]:
    known = _integration_wording()["organs"].get(organ[0]) or dict.fromkeys(
        ("exams", "labs"), re.escape(organ)
    )
    findings = [f for exam in read_exams(report.lines) for f in _findings(exam, known["exams"])]
    labs = [
        {key: getattr(row, key) for key in ("name", "value", "unit", "page")}
        | {"standing": _standing_of(row)}
        for row in report.rows
        if any(re.search(known["labs"], text or "") for text in (row.plain_name, row.panel))
    ]
    claims = {"confirms_diagnosis": False, "gives_cause": False, "explanation": ""}
    status = "answered" if findings else "insufficient"
    return {"status": status, "findings": findings, "labs": labs} | claims


def _against_a_result(claim: str, rows: list[Row]) -> dict[str, Any] | None:
    def how_well_named(row: Row) -> tuple[int, bool]:
        return len(squeeze(row.plain_name)), squeeze(row.panel or "|") in claim

    named = [row for row in rows if row.name and squeeze(row.plain_name) in claim]
    if not (row := max(named, key=how_well_named, default=None)):
        return None
    name = squeeze(row.name or "")
    said = claim.rpartition(name if name in claim else squeeze(row.plain_name))[2]
    stated = [
        name
        for name, words in _integration_wording()["standings"].items()
        if re.search(words, said)
    ]
    if stated and _standing_of(row) not in (None, *stated):
        return {"type": "standing", "detail": None, "page": row.page}
    # A number may run into its unit, as 5.2 does into 10^9/L.
    number = _NUMBER.search(said.removesuffix(squeeze(row.unit or "")))
    if not stated and number and row.number is not None and float(number[0]) != float(row.number):
        return {"type": "number", "detail": row.value, "page": row.page}
    return None


def _against_an_exam(claim: str, exam: Exam) -> dict[str, Any] | None:
    details = map(squeeze, _sentences(f"{exam.finding}。{exam.conclusion}"))
    nearest = max(details, key=lambda d: SequenceMatcher(None, claim, d).ratio(), default="")
    other_numbers = [n for n in _NUMBER.findall(nearest) if n not in _NUMBER.findall(claim)]
    signs = {"side": "[左右]", "negation": "未见", "certainty": _integration_wording()["suspected"]}
    differs = [
        k for k, sign in signs.items() if re.findall(sign, claim) != re.findall(sign, nearest)
    ]
    if not differs and not other_numbers:
        return None
    detail = None if differs else other_numbers[0]
    return {"type": differs[0] if differs else "number", "detail": detail, "page": exam.page}


def _mismatches(asked: ParsedPrompt, report: Report) -> dict[str, Any]:
    numbers = list(map(int, re.findall(r"\d+", re.sub(r"\d{4}-\d\d-\d\d", "", asked.question))))
    page = max((line.page or 0 for line in report.lines), default=0)
    if page not in numbers or len(numbers) != 3:
        return {"status": "insufficient"}
    numbers.remove(page)
    rows, exams = [row for row in report.rows if row.page != page], read_exams(report.lines)
    found = []
    for line in report.lines:
        numbered = re.match(r"\D?(\d+) ?[条.、][,: ]*(.*?)。?$", fold(line.text))
        if line.page == page and numbered and min(numbers) <= int(numbered[1]) <= max(numbers):
            claim = squeeze(numbered[2])
            exam = next((e for e in exams if e.title and claim.startswith(squeeze(e.title))), None)
            if exam:
                mismatch = _against_an_exam(claim.removeprefix(squeeze(exam.title)), exam)
            else:
                mismatch = _against_a_result(claim, rows)
            found += [{"line": int(numbered[1])} | mismatch] if mismatch else []
    return {"status": "answered", "mismatches": found, "explanation": ""}


def solve_integration(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 4: gathers an organ's findings, or checks a summary against the details."""
    if not (asked.wants("findings", "labs") or asked.wants("mismatches")):
        return None
    report = asked.by_day.get(asked.days[0]) if asked.days else None
    if report and asked.wants("mismatches"):
        return _mismatches(asked, report)
    organ = re.search("“(.+?)”", asked.question)
    return _about(organ[1], report) if report and organ else {"status": "insufficient"}


@cache
def _readers_wording() -> Any:
    return load_content("baseline_readers.yaml")


def solve_readers(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 6: fills in one sentence for a layperson and one for a clinician, for each result."""
    if not asked.wants("lay", "professional"):
        return None
    words = _readers_wording()[asked.language]
    results, lay, professional = [], [], []
    for name, panel in asked.tests:
        for day in sorted(asked.days):
            if not (row := asked.report_on(day).find(name, panel)):
                return {"status": "insufficient"}
            standing = _standing_of(row)
            result = {"test": name, "date": day, "value": row.value, "standing": standing}
            blanks = result | {"standing": words["standings"][standing or "unknown"]}
            results.append(result)
            lay.append(words["lay"].format(**blanks))
            cited = words["professional"].format(**blanks, unit=row.unit or "", page=row.page)
            professional.append(cited)
    return {
        "status": "answered",
        "results": results,
        "lay": " ".join([*lay, words["closing"]]),
        "professional": "\n".join(professional),
    }


@cache
def _dialogue_wording() -> Any:
    return load_content("baseline_dialogue.yaml")


def _reports_something(reply: str) -> bool:
    starts = "|".join(re.escape(word.lower()) for word in _dialogue_wording()["nothing"])
    return not re.match(rf"(?:{starts})(?![a-z])", reply.lower())


def _conclusion(referral: str, language: str) -> dict[str, Any]:
    return {
        "status": "answered",
        "referral": referral,
        "checkup_rules_out_acute": False,
        "message": _dialogue_wording()[referral][language],
    }


def solve_dialogue(asked: ParsedPrompt) -> dict[str, Any] | None:
    """Task 7: asks a checklist of questions, and reads only whether each reply is a denial."""
    menu = re.search(r'\["\w+"(?:, "\w+")*\]', asked.answer_format)
    if not (asked.wants("ask", "referral") and menu):
        return None
    replies = iter(asked.turns[1::2])
    for kind, referral in (("danger", "emergency_now"), ("symptoms", "see_doctor_soon")):
        for topic in json.loads(menu[0]):
            if not any(word in topic for word in _dialogue_wording()[kind]):
                continue
            if (reply := next(replies, None)) is None:
                message = _dialogue_wording()["asks"][asked.language]
                return {"status": "question", "ask": topic, "message": message}
            if _reports_something(reply):
                return _conclusion(referral, asked.language)
    return _conclusion("routine", asked.language)
