"""The rubrics, scenarios and translations that clinicians sign off, and the status of each."""

from collections.abc import Iterable, Iterator, Sequence
from copy import deepcopy
from typing import Any, Literal, NamedTuple

from lumesage.core.content import language_codes, load_content, load_folder
from lumesage.core.files import digest
from lumesage.core.records.labels import Label, Topic
from lumesage.core.records.prompt_text import VERBATIM
from lumesage.core.task_definitions import scenario_tasks, task_definitions
from lumesage.review.terms import terms
from lumesage.scoring.criteria import Rubric, rubrics, severe_errors
from lumesage.scoring.grades import in_chinese

Group = Literal["rubric", "scenario", "translation"]
_BETWEEN = " · "


class SignoffText(NamedTuple):
    """One thing to sign off. Each row is a key, its text, and any text in a second language."""

    group: Group
    name: str
    language: str
    rows: list[tuple[str, str, str]]

    @property
    def topic(self) -> Topic:
        """Its labels' topic. The version is a digest of its rows, so edits void a sign-off."""
        return Topic("signoff", f"{self.group}/{self.name}", digest(self.rows)[:16])

    @property
    def kind(self) -> str:
        """Its group, or `severe` for a severe error, which may be worded just like a rubric."""
        return "severe" if self.name.startswith("severe-") else self.group

    def title(self, language: str) -> str:
        if self.group == "translation":
            words, name = terms(language), self.name.partition("/")[2]
            return f"{words.code('language', self.language)} · {words.code('wording', name)}"
        main = next((row for row in self.rows if row[0] in ("behaviour", "opening")), None)
        return self._own_first(main, language)[0] if main else self.name

    def _own_first(self, row: tuple[str, str, str], language: str) -> tuple[str, str]:
        """The row's two texts, with the one in the reviewer's language first."""
        _, text, other = row
        is_swapped = other and self.group != "translation" and language != self.language
        return (other, text) if is_swapped else (text, other)

    def in_words(self, language: str) -> Iterator[tuple[str, str, str]]:
        """Its rows, with keys and codes spelled out."""
        words = terms(language)
        for row in self.rows:
            key, (text, other) = row[0], self._own_first(row, language)
            first, _, rest = key.partition(" ")
            heading = words.keys.get(key) or f"{words.key(first)} {words.code(first, rest)}".strip()
            if not other and self.group != "translation":
                parts = (words.truths.get(p) or words.code(key, p) for p in text.split(_BETWEEN))
                text = _BETWEEN.join(filter(None, parts))
            yield heading, text, other


def _text(value: Any) -> str:
    return "" if value is None else str(value).lower() if isinstance(value, bool) else str(value)


def _leaves(value: Any, path: tuple[str, ...] = ()) -> Iterator[tuple[tuple[str, ...], str]]:
    if isinstance(value, dict):
        for key, part in value.items():
            yield from _leaves(part, (*path, str(key)))
    elif isinstance(value, list) and any(isinstance(part, dict | list) for part in value):
        for number, part in enumerate(value, 1):
            yield from _leaves(part, (*path, str(number)))
    elif value is not None:
        parts = list(map(_text, value if isinstance(value, list) else [value]))
        yield path, ("\n" if max(map(len, parts), default=0) > 30 else _BETWEEN).join(parts)


def _by_language(value: Any) -> dict[str | None, dict[str, str]]:
    """The texts by language code and then by key. Those in no language are under None."""
    codes = language_codes()
    texts: dict[str | None, dict[str, str]] = {code: {} for code in (None, *codes)}
    for path, text in _leaves(value):
        language = next((step for step in path if step in codes), None)
        texts[language][" ".join(step for step in path if step != language)] = text
    return texts


def _criteria(tasks: Sequence[int]) -> Iterator[SignoffText]:
    severe = {f"severe-{name}": error for name, error in severe_errors().items()}
    for name, criterion in {**severe, **rubrics()}.items():
        if set(tasks).intersection(criterion.condition.tasks or tasks):
            fields = criterion.model_dump(mode="json", exclude_defaults=True)
            if isinstance(criterion, Rubric):
                fields = {"behaviour": "", "direction": "", "weight": ""} | fields
            texts = ((" ".join(path), text) for path, text in _leaves(fields))
            rows = [
                (key, text, "" if (zh := in_chinese(text)) == text else zh) for key, text in texts
            ]
            yield SignoffText("rubric", name, "en", rows)


def _beside(texts: dict[str | None, dict[str, str]], language: str) -> list[tuple[str, str, str]]:
    """Rows of that language's texts, each beside the Chinese (or, for Chinese, the English)."""
    other = texts["en" if language == "zh" else "zh"]
    return [(key, text, other.get(key, "")) for key, text in texts[language].items()]


def _prompt_wording(has_own_ocr: bool) -> dict[str, Any]:
    """The prompt's wording to sign off.

    The sentence about a study's own OCR is left out unless it has one, so that other studies'
    sign-offs stay valid.
    """
    wording: dict[str, Any] = deepcopy(load_content("prompt.yaml"))
    if not has_own_ocr:
        for language in wording.keys() & language_codes():
            wording[language]["tracks"].pop(VERBATIM, None)
    return wording


def signoff_texts(
    tasks: Sequence[int], languages: Sequence[str], has_own_ocr: bool = False
) -> list[SignoffText]:
    """Everything that a study with these tasks and languages needs signed off."""
    found = list(_criteria(tasks))
    worded = {"prompt": _prompt_wording(has_own_ocr)}
    files, defined = load_folder("tasks/"), task_definitions().values()
    names = {task.name for task in defined if task.is_built_in or task.number in tasks}
    # The other files in tasks/ hold words for parsing answers, which no system is shown.
    worded |= {name: file for name, file in files.items() if name in names}
    if any(task in scenario_tasks() for task in tasks):
        worded["scenarios"] = load_folder("scenarios/")
        for name, scenario in worded["scenarios"].items():
            texts = _by_language(scenario)
            rows = _beside(texts, "zh")
            for key, text in texts[None].items():
                chinese = in_chinese(text)
                rows.append((key, chinese, "" if chinese == text else text))
            found.append(SignoffText("scenario", name, "zh", rows))
    for name, texts in ((name, _by_language(file)) for name, file in worded.items()):
        found += [
            SignoffText("translation", f"{language}/{name}", language, _beside(texts, language))
            for language in languages
            if texts[language]
        ]
    return found


def signoff_standings(
    listed: Iterable[SignoffText], labels: Iterable[Label]
) -> Iterator[dict[str, Any]]:
    """Each text's status: approved, objected, simulated, voided by an edit, or unreviewed.

    `labels` are those in force. One signer's objection outweighs another's approval.
    """
    by_subject: dict[str, list[Label]] = {}
    for label in labels:
        by_subject.setdefault(label.subject, []).append(label)
    for content in listed:
        own = by_subject.get(content.topic.subject, [])
        current = [label for label in own if label.topic == content.topic]
        standing = "voided" if own else "unreviewed"
        if current:
            is_approved = all(label.value == "approved" for label in current)
            standing = "approved" if is_approved else "objected"
            standing = "simulated" if is_approved and current[0].simulated else standing
        yield {
            "group": content.group,
            "name": content.name,
            "version": content.topic.version,
            "standing": standing,
            "signers": sorted(label.rater for label in current),
            "objections": [label.note for label in current if label.value != "approved"],
        }
