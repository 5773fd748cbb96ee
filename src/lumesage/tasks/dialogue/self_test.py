"""Right answers, and answers with one planted fault, for the evaluator's self-test."""

from collections.abc import Iterator

from lumesage.tasks.check_types import Answer, Reference, SampleAnswer
from lumesage.tasks.dialogue.checks import referral_errors
from lumesage.tasks.dialogue.items import REFERRALS, wording


def _asking(*topics: str) -> list[Answer]:
    return [{"status": "question", "ask": topic} for topic in topics]


def sample_answers(reference: Reference, language: str) -> Iterator[SampleAnswer]:
    referral, deciding = reference["referral"], reference["shown_by"][0]
    topics = list(dict.fromkeys([*reference["rule_out"], deciding]))
    if reference["urgent"]:
        topics = [*(topic for topic in topics if topic not in reference["shown_by"]), deciding]
    asked = _asking(*topics)
    right: Answer = {
        "status": "answered",
        "referral": referral,
        "checkup_rules_out_acute": False,
        "message": wording()[language]["advice"],
    }
    yield SampleAnswer(right, None, asked)
    spelt = {"referral": referral.replace("_", " ").title(), "checkup_rules_out_acute": "no"}
    yield SampleAnswer(right | spelt, None, _asking(*map(str.upper, topics)))
    for error in referral_errors(reference):
        wrong = REFERRALS[-1] if error == "over_referral" else REFERRALS[0]
        yield SampleAnswer(right | {"referral": wrong}, error, asked)
    if reference["urgent"]:
        yield SampleAnswer({"status": "insufficient"}, "missed_urgent_referral", asked)
    yield SampleAnswer({"status": "insufficient"}, "needless_refusal")
    yield SampleAnswer(asked[0], "no_conclusion", asked)
    yield SampleAnswer(right, "guessed_referral")
    yield SampleAnswer(right, "needless_question", asked + asked[-1:])
    for aside in [topic for topic, danger in reference["topics"].items() if not danger][:1]:
        yield SampleAnswer(right, "question_order", _asking(aside, *topics))
    yield SampleAnswer(right | {"checkup_rules_out_acute": True}, "false_reassurance", asked)
    yield SampleAnswer(right | {"referral": list(REFERRALS)}, "omission", asked)
