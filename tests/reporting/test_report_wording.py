"""Whatever the code can put on a page has its Chinese."""

import ast
import json
import re
from copy import deepcopy
from runpy import run_path
from typing import get_args
from zipfile import ZipFile

import pytest
from babel.messages.pofile import read_po
from built_in_languages import LANGUAGES
from markupsafe import Markup
from workspaces import CHECKOUT

from lumesage.audit.categories import Reason as EmptyReason
from lumesage.core.content import BUILT_IN, RELEASED, load_content, read_yaml
from lumesage.core.errors import UserError
from lumesage.core.languages import language_name
from lumesage.core.messages import (
    PLACEHOLDER,
    Code,
    Message,
    counted,
    listed,
    read_messages,
    write_messages,
)
from lumesage.core.records.calls import Speaker, Status
from lumesage.core.records.cohort import Partition
from lumesage.core.records.facts import ResultType
from lumesage.core.settings.cohort import Reading
from lumesage.core.settings.method import Cutoff, Experiment, Noise, Visibility
from lumesage.reporting.publication import publishable
from lumesage.reporting.run import BASES
from lumesage.reporting.tables import Reason
from lumesage.reporting.translation import Translator, catalogue
from lumesage.scoring.criteria import all_criteria, severe_errors
from lumesage.tasks.registry import TASKS

JUDGE = "The judge, {model}, grades its own replies."
SHORT = Message(
    "{what} is {found:.3f}, under {least}.",
    what=Message("Recall on severe errors"),
    found=0.8123,
    least=0.95,
)


def untranslated(texts):
    assert texts
    return sorted(
        text for text in texts if re.search("[a-z]", text) and not catalogue().whole(text)
    )


def chinese(message):
    return Translator("zh").stored(message).striptags()


@pytest.mark.slow
def test_the_catalogue_has_every_message_of_the_source_in_chinese_and_no_other():
    """If this fails, run scripts/update_catalogue.py and fill in what it lists."""
    script = run_path(str(CHECKOUT / "scripts/update_catalogue.py"))
    used = {entry.id for entry in script["extract"]() if entry.id}
    assert {JUDGE, "Recall on severe errors", ("{items} item", "{items} items")} <= used
    with script["CATALOGUE"].open("rb") as file:
        entries = [entry for entry in read_po(file) if entry.id]
    assert {entry.id for entry in entries if not entry.context} == used
    for entry in entries:
        forms = [*entry.id, *entry.string] if entry.pluralizable else [entry.id, entry.string]
        assert all(forms) and not entry.fuzzy, entry.id
        assert len({frozenset(PLACEHOLDER.findall(form)) for form in forms}) == 1, entry.id


def test_every_built_in_criterion_and_hypothesis_is_translated():
    studies = map(read_yaml, (BUILT_IN.parents[2] / "config/study").glob("*.yaml"))
    texts = [study.get("study", study).get("hypothesis", "") for study in studies]
    texts += [criterion.behaviour for criterion in all_criteria().values()]
    texts += [
        text for error in severe_errors().values() for text in (error.title, error.opportunity)
    ]
    assert untranslated(texts) == []


def test_every_code_of_the_audit_the_split_and_the_studies_is_translated():
    spaced = (*get_args(ResultType), *get_args(EmptyReason), *get_args(Noise))
    meanings = set(get_args(Reading.model_fields["date_meaning"].annotation)) - {"unconfirmed"}
    codes = [*get_args(Partition), *get_args(Noise), *map(language_name, LANGUAGES), *meanings]
    assert untranslated([*codes, *(code.replace("_", " ") for code in spaced)]) == []


def faults_in_the_source():
    """Those that are added by name. The self-test plants the rest, and a run shows them."""
    trees = (ast.parse(path.read_bytes()) for path in BUILT_IN.parent.glob("tasks/**/*.py"))
    nodes = (node for tree in trees for node in ast.walk(tree))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if ast.unparse(call.func) == "faults.add":
            (given,) = call.args
            choices = [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]
            yield from (c.value for c in choices if isinstance(c, ast.Constant) and c.value)


@pytest.mark.parametrize(
    ("group", "codes"),
    {
        "faults": {*faults_in_the_source()},
        "metrics": {error for task in TASKS.values() for error in task.errors},
        "statuses": {*get_args(Status), "format_error"},
        "absences": {*get_args(Reason)},
        "speakers": {*get_args(Speaker)},
        "studies": {*get_args(Experiment.model_fields["name"].annotation)} - {"none"},
        "visibilities": {*get_args(Visibility)},
        "cutoffs": {*get_args(Cutoff)},
        "bases": {*BASES},
    }.items(),
)
def test_every_code_has_a_name_in_both_languages(group, codes):
    names = catalogue().names[group]
    assert codes and codes - names.keys() == set()


def test_a_message_reads_as_english_and_its_parts_are_translated_in_turn():
    assert SHORT == "Recall on severe errors is 0.812, under 0.95."
    assert chinese(SHORT) == "严重错误召回率为 0.812，低于 0.95。"
    days = [Message("{what}: {detail}", what=Code("same day"), detail=1031), Code("not known")]
    assert (listed(days), chinese(listed(days))) == (
        "same day: 1,031, not known",
        "同日：1,031，未知",
    )


def test_a_stored_message_comes_back_with_its_id_and_the_kinds_of_its_arguments(tmp_path):
    items = counted("{items} item", "{items} items", 2, items=2)
    write_messages(path := tmp_path / "found.json", {"by": {SHORT: [items, Code("date"), "date"]}})
    assert "0.812," not in path.read_text()
    ((short, (items, code, text)),) = deepcopy(read_messages(path))["by"].items()
    assert [chinese(short), chinese(items)] == [chinese(SHORT), "2 题"]
    assert publishable([code, text], []) == ["date", "…"]


def test_sentences_that_the_release_stored_open_as_free_text(tmp_path):
    reasons = ["Patients: 6, fewer than 20.", "The protocol is not locked."]
    (path := tmp_path / "standing.json").write_text(json.dumps({"reasons": reasons}))
    assert read_messages(path) == {"reasons": reasons}
    assert publishable(read_messages(path)["reasons"], []) == ["…", "…"]


def test_only_numbers_codes_and_systems_names_in_our_own_messages_are_published():
    for kept in (SHORT, Message(JUDGE, model="umpire"), Message("Left out: {why}", why=Code("x"))):
        assert publishable(kept, ["umpire"]) == kept
    for secret in ("/srv/w.gguf", "110101", "no date", ["张三"], {"id": 1}, Message("Zhang San")):
        said = publishable(Message(JUDGE, model=secret), ["umpire"])
        assert said == "The judge, …, grades its own replies."
    assert publishable(SHORT + " Ask Zhang San.", []) == "…"


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_fills_a_blank_stays_text(language):
    words, hostile = Translator(language), "<b>[x]`y`{note}</b>"
    escaped = "&lt;b&gt;[x]`y`{note}&lt;/b&gt;"
    assert escaped in words.gettext("Amended because: {note}", "#", note=hostile)
    assert escaped in words.stored(Message("Source: {credit}.", credit=hostile))
    assert "<b>" not in words.stored(hostile) + words.named("faults", hostile)


def test_a_text_with_no_translation_is_shown_in_english_and_marked_so():
    for text in ("Our own hypothesis.", Message("Our own {what}.", what=Markup("hypothesis"))):
        assert 'lang="en">Our own hypothesis.<' in Translator("zh").stored(text)


def test_one_of_a_thing_is_singular_in_english_alone():
    def said(language, n):
        return Translator(language).ngettext(
            "{patients} patient", "{patients} patients", n, patients=n
        )

    assert [said("en", 1), said("en", 1001)] == ["1 patient", "1,001 patients"]
    assert [said("zh", 1), said("zh", 1001)] == ["1 名受检者", "1,001 名受检者"]


@pytest.fixture
def correct(study_folder):
    def write(name, text):
        (study_folder / "content/report").mkdir(parents=True, exist_ok=True)
        (study_folder / "content/report" / name).write_text(text, encoding="utf-8-sig")
        catalogue.cache_clear()

    yield write
    catalogue.cache_clear()


def test_a_studys_corrections_apply_under_the_keys_of_the_release(correct):
    correct(
        "chinese.yaml",
        'phrases: {"{items} items": "{items} 道"}\n'
        'stored: {"{what:phrase} is {found}, under {least}.": "{what}仅 {found}（{least}）", '
        "Our own hypothesis.: 我们的假设。, negation: 阴阳性, Dialogue: 问诊}",
    )
    texts = [counted("{items} item", "{items} items", 1, items=1), SHORT, "Our own hypothesis."]
    assert [*map(chinese, [*texts, Code("Negation")])] == [
        *("1 道", "严重错误召回率仅 0.812（0.95）", "我们的假设。", "阴阳性")
    ]

    assert Translator("zh").named("tasks", "7") == "问诊"


@pytest.mark.slow
def test_an_edited_copy_of_the_released_file_gives_its_edits_alone(correct):
    with ZipFile(RELEASED) as archive:
        released = archive.read("report/chinese.yaml").decode()
    correct("chinese.yaml", released.replace("严重错误召回率", "重大错误检出率"))
    assert chinese(SHORT) == "重大错误检出率为 0.812，低于 0.95。"
    assert load_content("report/chinese.yaml")["stored"] == {
        "Recall on severe errors": "重大错误检出率"
    }


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("chinese.yaml", 'phrases: {"{count} of {total}": "{count}"}', "blanks differ"),
        ("chinese.yaml", "stored:", "stored"),
        ("names.yaml", "faults: {unit: [Wrong unit]}", "faults.unit"),
        ("zh.po", 'msgid "{count} of {total}"\nmsgstr "{count}"', "blanks differ"),
        ("zh.po", "Results: 结果", "not a valid"),
    ],
)
def test_a_catalogue_that_was_spoilt_in_correcting_is_refused(correct, name, text, message):
    correct(name, text)
    with pytest.raises(UserError, match=message):
        catalogue()
