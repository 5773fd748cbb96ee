"""Lists what a language's wording file must hold, and finds its mistakes before any work."""

import re
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from lumesage.core.content import (
    content_without_language_files,
    file_and_line,
    language_codes,
    language_files,
    language_wording,
    load_folder,
    original_content,
    read_yaml,
)
from lumesage.core.content_values import check_placeholders, placeholders, suggestion
from lumesage.core.errors import UserError
from lumesage.core.language_files import (
    UNTRANSLATED,
    Keys,
    is_by_language,
    leaves,
    source_wording,
    split_words,
)
from lumesage.core.languages import cldr_locale, read_languages
from lumesage.core.task_definitions import scenario_tasks, task_definitions

_WORD_LISTS = Path(__file__).with_name("language_word_lists.yaml")
_MOST_LISTED = 15
# Left untranslated: JSON keys and choices, the dialogue's blanks, and the reports' Chinese.
_KEPT_AS_IT_IS = re.compile(
    r'"[a-z_]+"|<[a-z]+>|\b(?!JSON|YYYY)[A-Z]{4,}\b|“[\u3400-\u9fff]+”|\[[^\]"]*[\u3400-\u9fff]\]'
)
# A shorter text may be the same in two languages.
_FEWEST_WORDS_COPIED = 5
# In these groups of lists a word has one meaning, whatever its language.
_EXCLUSIVE = ("words", "truths", "results", "units", "comparators", "comparators_after")


class Entry(NamedTuple):
    """One thing to translate. `keys` lead to it in the wording file, from its section on."""

    keys: Keys
    # A text or its several phrasings. None for a list of words.
    english: Any = None
    chinese: Any = None
    about: str = ""
    # The built-in tasks that need it. None if every task does, and empty if it is optional.
    tasks: Collection[int] | None = None
    # Whether the content file itself has it in the language.
    is_built_in: bool = False

    def is_needed_by(self, tasks: Collection[int]) -> bool:
        return self.tasks is None or any(task in self.tasks for task in tasks)


def _sections() -> dict[str, Collection[int] | None]:
    """Each content file that has a section, with the tasks that need it."""
    sections: dict[str, Collection[int] | None] = {"prompt.yaml": None}
    lists = read_yaml(_WORD_LISTS)
    sections |= {name: None for name in lists if not name.startswith("baseline_")}
    for number, task in task_definitions().items():
        if task.is_built_in:
            sections[f"tasks/{task.name}.yaml"] = [number]
            if original_content(baseline := f"baseline_{task.name}.yaml"):
                sections[baseline] = [number]
    sections |= {f"scenarios/{name}.yaml": scenario_tasks() for name in load_folder("scenarios/")}
    # This section is optional. Without it, a study's arms get their instructions in English.
    return sections | {"studies.yaml": ()}


def _texts(content: Any, code: str, keys: Keys) -> Iterator[Entry]:
    if is_by_language(content):
        chinese = dict(leaves(content.get("zh"), keys))
        for at, text in leaves(source_wording(content), keys):
            if text:
                yield Entry(at, text, chinese.get(at), is_built_in=code in content)
    elif isinstance(content, dict):
        for key, inner in content.items():
            yield from _texts(inner, code, (*keys, str(key)))


def _word_lists(name: str, content: Any, described: Any, code: str) -> Iterator[Entry]:
    for key, notes in described.items():
        lists = (source_wording(content) if is_by_language(content) else content)[key]
        tasks = notes.get("tasks")
        if key == "months":
            lists, tasks = {names[0]: names for names in lists}, () if cldr_locale(code) else None
        for at, _ in leaves(lists, (name, key)):
            needing = tasks.get(at[-1]) if isinstance(tasks, dict) else tasks
            yield Entry(at, about=notes["about"], tasks=needing)


def _is_built_in(code: str) -> bool:
    """Whether the language's wording and word lists are in the built-in content files."""
    return code in original_content("prompt.yaml")


def entries(code: str) -> list[Entry]:
    """All that the language's wording file may hold, in the template's order."""
    found, described, has_words = [], read_yaml(_WORD_LISTS), _is_built_in(code)
    for name, tasks in _sections().items():
        content = content_without_language_files(name)
        own = {entry.keys: entry for entry in _texts(content, code, (name,))}
        for entry in _word_lists(name, content, described.get(name, {}), code):
            own[entry.keys] = entry._replace(is_built_in=has_words)
        found += [e if tasks is None else e._replace(tasks=tasks) for e in own.values()]
    return found


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def _text_mistakes(entry: Entry, text: str, code: str) -> Iterator[str]:
    sources = _as_list(entry.english)
    wanted = [set(placeholders(source)) for source in sources]
    try:
        check_placeholders(text, set().union(*wanted))
    except ValueError as error:
        yield str(error)
        return
    if lost := min((names - set(placeholders(text)) for names in wanted), key=len):
        yield f"it lacks {', '.join(f'{{{name}}}' for name in sorted(lost))}."
    if lost_words := [w for w in _KEPT_AS_IT_IS.findall(sources[0]) if w not in text]:
        yield f"keep {', '.join(dict.fromkeys(lost_words))} exactly as the English has it."
    words = re.findall(r"[a-z]{2,}|[\u3400-\u9fff]", re.sub(r"\{\w+\}", "", text))
    copies = {"en": sources, "zh": _as_list(entry.chinese or [])}
    copies.pop(code.partition("-")[0], None)
    is_copy = any(text.split() == other.split() for own in copies.values() for other in own)
    if (is_copy and len(words) >= _FEWEST_WORDS_COPIED) or UNTRANSLATED in text:
        yield "it is not translated."


def _word_mistakes(entry: Entry, words: list[str], meanings: dict[Keys, str]) -> Iterator[str]:
    """Reports each word that already has another meaning in its group of word lists.

    `meanings` maps a section, group and word to its meaning. The new words are added to it.
    """
    if len(entry.keys) == 3 and entry.keys[1] in _EXCLUSIVE:
        for word in split_words(words):
            taken = meanings.setdefault((*entry.keys[:2], word.lower()), entry.keys[2])
            if taken != entry.keys[2]:
                yield f"'{word}' is already a word for `{taken}`. Leave it out of one of the two."


def _meanings() -> dict[Keys, str]:
    names = "tasks/answers.yaml", "tasks/choices.yaml", "tasks/phrases.yaml"
    return {
        (*keys[:2], word.lower()): keys[2]
        for name in names
        for keys, words in leaves(content_without_language_files(name), (name,))
        if len(keys) == 3 and keys[1] in _EXCLUSIVE
        for word in words
    }


def _mistakes(code: str, meanings: dict[Keys, str]) -> Iterator[tuple[Keys, str]]:
    """The mistakes in a language's wording file, even in entries that no task needs."""
    known = {entry.keys: entry for entry in entries(code)}
    for keys, own in leaves(language_wording(code)):
        if not (entry := known.get(keys)):
            yield _unknown(keys, known)
        elif isinstance(own, list) != (not isinstance(entry.english, str)):
            is_text = isinstance(entry.english, str)
            yield keys, "one text is wanted." if is_text else "a list is wanted: [one, two]."
        elif not all(isinstance(text, str) for text in _as_list(own)):
            yield keys, "put quotes round a text that has a colon or starts with { or [."
        elif entry.english is None:
            yield from ((keys, mistake) for mistake in _word_mistakes(entry, own, meanings))
        else:
            for text in _as_list(own):
                yield from ((keys, mistake) for mistake in _text_mistakes(entry, text, code))


def _unknown(keys: Keys, known: Collection[Keys]) -> tuple[Keys, str]:
    depth = next(n for n in range(len(keys), -1, -1) if any(k[:n] == keys[:n] for k in known))
    if keys[:depth] in known:
        return keys[:depth], "put quotes round a text that has a colon or starts with {."
    names = [other[depth] for other in known if other[:depth] == keys[:depth]]
    if depth == len(keys):
        return keys, f"lines such as `{names[0]}: ...` are wanted."
    if keys[0] in (
        f"tasks/{t.name}.yaml" for t in task_definitions().values() if not t.is_built_in
    ):
        return keys[:1], "a study's own task has all its languages in its own wording.yaml."
    return keys[: depth + 1], f"there is no such entry. {suggestion(keys[depth], names)}"


def missing_entries(code: str, tasks: Collection[int]) -> list[Entry]:
    """The entries that the tasks need and the language lacks.

    An optional section that has been begun must be finished.
    """
    given = {k for k, own in leaves(language_wording(code)) if own is not None}
    texts = {k for k, own in leaves(language_wording(code)) if own}
    begun = {keys[0] for keys in texts}
    definitions = task_definitions()
    # A study's own task may read a reply with any of the word lists.
    has_own_task = any(
        not definitions[task].is_built_in
        and code in (content_without_language_files(f"tasks/{definitions[task].name}.yaml") or ())
        for task in tasks
    )

    def is_needed(entry: Entry) -> bool:
        if entry.english is None:
            is_for_replies = bool(entry.tasks) and not entry.keys[0].startswith("baseline_")
            return entry.is_needed_by(tasks) or (has_own_task and is_for_replies)
        return entry.is_needed_by(tasks) or (not entry.tasks and entry.keys[0] in begun)

    def is_given(entry: Entry) -> bool:
        # An empty list says that the language has no such word. The baseline's must not be empty.
        may_be_empty = entry.english is None and not entry.keys[0].startswith("baseline_")
        return entry.is_built_in or entry.keys in (given if may_be_empty else texts)

    return [entry for entry in entries(code) if is_needed(entry) and not is_given(entry)]


def _refuse(code: str, heading: str, problems: list[tuple[Keys, str]]) -> None:
    if not problems:
        return
    path = language_files()[code][-1]
    lines = [
        f"{file_and_line(path, *keys)}, at {' > '.join(keys) or 'the top'}: {problem}"
        for keys, problem in problems[:_MOST_LISTED]
    ]
    if rest := problems[_MOST_LISTED:]:
        lines.append(f"... and {len(rest)} more.")
    raise UserError("\n  ".join([heading, *lines]))


def check_language_files() -> None:
    """Raises UserError for a bad row of the table, or a bad entry in any wording file."""
    read_languages()
    meanings = _meanings()
    for code, paths in language_files().items():
        if code not in language_codes():
            raise UserError(
                f"{file_and_line(paths[-1])} would not be read, as content/languages.yaml has no "
                f"row for '{code}'. Add the line `{code}: {{}}` there, or rename the file."
            )
        mistakes = list(dict.fromkeys(_mistakes(code, meanings)))
        _refuse(code, f"The wording of '{code}' has mistakes:", mistakes)


def require_complete(code: str, tasks: Collection[int]) -> None:
    """Raises UserError unless the language has all that the tasks need."""
    if _is_built_in(code) and code not in language_files():
        return
    if not (missing := missing_entries(code, tasks)):
        return
    if code not in language_files():
        raise UserError(f"'{code}' has no wording yet. `lumesage language {code}` writes the form.")
    problems = [
        (e.keys, "not translated." if e.english else f"give the words, or [] if none. {e.about}")
        for e in missing
    ]
    heading = (
        f"The wording of '{code}' lacks what tasks={list(tasks)} need. Translate it, or choose "
        f"fewer tasks. `lumesage language {code}` adds any section that the file has not got."
    )
    _refuse(code, heading, problems)
