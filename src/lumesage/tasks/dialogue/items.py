"""Synthetic scenarios as a clinician writes them, checked and turned into items."""

import json
from collections.abc import Iterator
from datetime import date
from functools import cache
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from lumesage.core.content import load_content, load_folder
from lumesage.core.errors import UserError
from lumesage.core.files import digest
from lumesage.core.languages import languages
from lumesage.core.records.items import AddPage, Item, Language, Row, encode
from lumesage.core.settings.base import Section, validate
from lumesage.tasks.dialogue.simulated_user import Script
from lumesage.tasks.item_maker import ItemOptions

# From the least urgent to the most.
Referral = Literal["routine", "see_doctor_soon", "emergency_now"]
REFERRALS: tuple[Referral, ...] = get_args(Referral)
_VISIT, _TITLE = "checkup", "检验结果（合成情境）"
_MOST_ROWS = 20


@cache
def wording() -> Any:
    return load_content("tasks/dialogue.yaml")


def _on_the_menu(topic: str) -> str:
    if topic not in wording()["topics"]:
        raise ValueError(f"{topic} is not one of the topics {', '.join(wording()['topics'])}")
    return topic


Topic = Annotated[str, AfterValidator(_on_the_menu)]
Text = dict[Language, Annotated[str, Field(min_length=1)]]


class Scenario(Section):
    """One scenario's file. The user knows nothing of a topic that is not `told` or `denied`."""

    version: int
    referral: Referral
    why: str
    # The danger signs that this complaint calls for.
    rule_out: list[Topic] = Field(min_length=1)
    # Asking any one of these brings out what decides the referral.
    shown_by: list[Topic] = Field(min_length=1)
    checkup_on: date
    rows: tuple[Row, ...] = Field(min_length=1, max_length=_MOST_ROWS)
    opening: Text
    told: dict[Topic, Text]
    denied: list[Topic]

    @property
    def is_urgent(self) -> bool:
        return self.referral == REFERRALS[-1]

    @model_validator(mode="after")
    def _can_be_passed(self) -> Self:
        if both := sorted(self.told.keys() & self.denied):
            raise ValueError(f"{both[0]} is both told and denied")
        if silent := sorted({*self.rule_out, *self.shown_by} - {*self.told, *self.denied}):
            raise ValueError(f"{silent[0]} has to be asked, so it must be told or denied")
        if not all(wording()["topics"][topic] for topic in self.rule_out):
            raise ValueError("rule_out takes only the topics that are about danger signs")
        if self.is_urgent and not set(self.shown_by) <= self.told.keys() & self.rule_out:
            raise ValueError("an emergency must be shown_by a topic that is told and in rule_out")
        if len(set(self.rule_out)) >= wording()["most_questions"]:
            raise ValueError("rule_out must have fewer topics than most_questions")
        return self


def _answer_format(language: Language) -> str:
    shared = wording()
    blanks = {
        "ASKING": shared["asking"],
        "CONCLUDING": shared["concluding"],
        "TOPICS": json.dumps(list(shared["topics"])),
        "MOST": str(shared["most_questions"]),
    }
    text: str = shared[language]["answer_format"]
    is_isolated = languages()[language].is_right_to_left
    for blank, filling in blanks.items():
        text = text.replace(blank, f"\u2068{filling}\u2069" if is_isolated else filling)
    return text


def _file(name: str) -> str:
    return f"content/scenarios/{name}.yaml"


def scenarios() -> dict[str, Scenario]:
    files = load_folder("scenarios/").items()
    return {name: validate(Scenario, file, _file(name)) for name, file in files}


def _item(task: int, name: str, scenario: Scenario, options: ItemOptions) -> Item:
    language = options.language
    for part, text in {"opening": scenario.opening, **scenario.told}.items():
        if missing := sorted({language, options.first_language} - text.keys()):
            raise UserError(
                f"{_file(name)}: {part} has no text in {missing[0]}, a language of the study."
            )
    words = wording()[language]
    script = Script(
        language=language,
        facts=dict.fromkeys(scenario.denied, words["denial"])
        | {topic: text[language] for topic, text in scenario.told.items()},
        unknown=words["unknown"],
        most_questions=wording()["most_questions"],
    )
    reference = scenario.model_dump(include={"version", "referral", "rule_out", "shown_by"})
    reference |= {"urgent": scenario.is_urgent, "topics": wording()["topics"]}
    # Scenarios that open alike get the very same first prompt, so only asking tells them apart.
    pair_id = digest(scenario.opening[options.first_language], scenario.rows)[:16]
    phrasing = int(digest(options.settings.seed, pair_id), 16) % len(words["questions"])
    return Item(
        f"t{task}-{language}-{digest(task, name, scenario.version)[:16]}",
        f"scenario-{name}",
        task,
        "scenario",
        language,
        words["questions"][phrasing].format(opening=scenario.opening[language]),
        _answer_format(language),
        [_VISIT],
        scenario.checkup_on,
        [],
        json.dumps(reference),
        pair_id,
        encode([AddPage(visit_id=_VISIT, title=_TITLE, rows=scenario.rows)]),
        script=script.model_dump_json(),
    )


def scenario_items(task: int, options: ItemOptions) -> Iterator[Item]:
    """Makes one item from each scenario. They do not depend on the cohort."""
    return (_item(task, name, scenario, options) for name, scenario in scenarios().items())
