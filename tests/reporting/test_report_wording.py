"""Whatever the code can put on a page has its Chinese."""

import ast
from typing import get_args

import pytest
from report_wording import intake_notes, parsed, stored_sentences, template_phrases, texts_in

from lumesage.audit.categories import Reason as EmptyReason
from lumesage.core.content import BUILT_IN, read_yaml
from lumesage.core.errors import UserError
from lumesage.core.records.calls import Speaker, Status
from lumesage.core.records.cohort import Partition
from lumesage.core.records.facts import ResultType
from lumesage.core.records.items import LANGUAGES
from lumesage.core.settings.cohort import Reading
from lumesage.core.settings.method import Cutoff, Experiment, Noise, Visibility
from lumesage.reporting import wording
from lumesage.reporting.headline import Reason
from lumesage.reporting.run import BASES
from lumesage.reporting.wording import Words, catalogue
from lumesage.scoring.criteria import all_criteria, severe_errors
from lumesage.scoring.rubric_sets import NOTICE
from lumesage.tasks.registry import TASKS


def untranslated(texts):
    assert texts
    return sorted(text for text in texts if catalogue().chinese(text) is None)


def test_the_catalogue_has_every_phrase_of_the_templates_and_no_other():
    assert template_phrases() == set(catalogue().phrases)


def test_every_sentence_that_a_step_can_store_is_translated():
    sentences = stored_sentences() | intake_notes()
    assert {"The protocol is not locked.", "columns not read: 1."} <= sentences
    assert untranslated(sentences) == []
    assert untranslated(["The protocol is not signed.", "Left out: no consent"]) == [
        "Left out: no consent",
        "The protocol is not signed.",
    ]


def test_every_built_in_criterion_and_hypothesis_is_translated():
    studies = map(read_yaml, (BUILT_IN.parents[2] / "config/study").glob("*.yaml"))
    texts = [study.get("study", study).get("hypothesis", "") for study in studies]
    texts += [criterion.behaviour for criterion in all_criteria().values()]
    texts += [
        text for error in severe_errors().values() for text in (error.title, error.opportunity)
    ]
    assert untranslated([NOTICE, *texts]) == []


def test_every_code_of_the_audit_the_split_and_the_studies_is_translated():
    spaced = (*get_args(ResultType), *get_args(EmptyReason), *get_args(Noise))
    meanings = set(get_args(Reading.model_fields["date_meaning"].annotation)) - {"unconfirmed"}
    codes = [*get_args(Partition), *get_args(Noise), *LANGUAGES, *meanings]
    assert untranslated([*codes, *(code.replace("_", " ") for code in spaced)]) == []


def faults_in_the_source():
    """Those that are added by name. The self-test plants the rest, and a run shows them."""
    nodes = (node for tree in parsed("tasks/**/*") for node in ast.walk(tree))
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        if ast.unparse(call.func) == "faults.add":
            (given,) = call.args
            choices = [given.body, given.orelse] if isinstance(given, ast.IfExp) else [given]
            yield from (t for c in choices if isinstance(c, ast.Constant) for t in texts_in(c))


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


def test_a_stored_sentence_keeps_its_numbers_and_its_parts_are_translated_in_turn():
    said = Words("zh").stored("Recall on severe errors is 0.812, under 0.95.").striptags()
    assert said == "严重错误召回率为 0.812，低于 0.95。"
    said = Words("zh").stored("same day: 1,031, 2 to 7 days: 126; longest 9 days").striptags()
    assert said == "同日：1,031，2 至 7 天：126；最长 9 天"


def test_a_long_list_in_the_audit_is_translated_without_delay():
    parts = ", ".join(f"2 patients with {visits}" for visits in range(1, 41))
    assert Words("zh").stored(f"1,640 ({parts})").striptags().count("2 名受检者各") == 40


@pytest.mark.parametrize("language", ["en", "zh"])
def test_what_fills_a_blank_stays_text(language):
    words, hostile = Words(language), "<b>[x]`y`{note}</b>"
    assert "&lt;b&gt;[x]`y`{note}&lt;/b&gt;" in words.say(
        "Amended because: {note}", "#", note=hostile
    )
    assert "<b>" not in words.stored(f"Source: {hostile}.") + words.named("faults", hostile)


def test_a_text_with_no_translation_is_shown_in_english_and_marked_so():
    assert 'lang="en">Our own hypothesis.<' in Words("zh").stored("Our own hypothesis.")


def test_one_of_a_thing_is_singular():
    said = [Words("en").say("{patients} patients", patients=n) for n in (1, 1001)]
    assert said == ["1 patient", "1,001 patients"]


@pytest.mark.parametrize(
    ("name", "edit", "message"),
    [
        ("chinese", {"phrases": {"{count} of {total}": "{count}"}}, "blanks differ"),
        ("chinese", {"stored": None}, "stored"),
        ("names", {"faults": {"unit": ["Wrong unit"]}}, "faults.unit"),
    ],
)
def test_a_catalogue_that_was_spoilt_in_correcting_is_refused(monkeypatch, name, edit, message):
    def spoilt(file):
        return read_yaml(BUILT_IN / file) | (edit if file == f"report/{name}.yaml" else {})

    monkeypatch.setattr(wording, "load_content", spoilt)
    with pytest.raises(UserError, match=message):
        wording.Catalogue()


def test_a_vetted_sentence_keeps_only_numbers_and_systems_names():
    def vetted(text):
        return catalogue().vetted(text, ["umpire"])

    for kept in ("Patients: 6, fewer than 20.", "No answer of umpire is settled."):
        assert vetted(kept) == kept
    assert vetted("The judge, /srv/w.gguf, grades its own replies.") == (
        "The judge, …, grades its own replies."
    )
    assert vetted("Left out: 张三") == "Left out: …"
    assert vetted("Zhang San was left out.") is None
