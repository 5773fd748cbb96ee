"""Each study finds an effect that is planted, and none where none is."""

import json
from functools import cache
from pathlib import Path

import pytest
from literal_cohorts import Bench, generated

from lumesage.core.errors import UserError
from lumesage.core.messages import Message
from lumesage.core.records.calls import Reply
from lumesage.core.records.items import Prompt, question_of
from lumesage.core.records.pages import Location
from lumesage.core.records.prompt_text import Entry, PromptText
from lumesage.core.records.scores import OpenCriterion, Verdict
from lumesage.core.settings.method import Experiment, Scoring
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.reader import PageReader
from lumesage.protocol.studies.arms import arms_of, parsed_prompt, with_noise
from lumesage.protocol.studies.citing import citing
from lumesage.protocol.studies.findings import StudyReply, by_item, contrast, correct
from lumesage.protocol.studies.languages import languages, pairs_of, read_annotations
from lumesage.protocol.studies.propagation import error_propagation
from lumesage.protocol.studies.similarity import rubric_grades, similarity
from lumesage.protocol.studies.text_similarity import word_overlap
from lumesage.protocol.studies.timeline import timeline
from lumesage.protocol.studies.tracing import misreadings, places_of, traces
from lumesage.reporting.charts import study_chart
from lumesage.reporting.publication import public_findings
from lumesage.reporting.translation import Translator
from lumesage.scoring.checks import examine
from lumesage.systems.baseline.controls import ControlSystem
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.systems.control import Control
from lumesage.tasks.answers import read_answer
from lumesage.tasks.registry import TASKS

pytestmark = pytest.mark.slow

BENCH = Bench(generated("small", 10))
READER = PageReader(Ocr(weights="bundled"), Path("never-used"))
BASELINE = BaselineSystem(READER).reply
REFUSAL = '{"status": "insufficient"}'


@cache
def items(*tasks, language="zh"):
    return BENCH.items(*tasks, language=language, per_task=4)


def right(item):
    return next(TASKS[item.task].sample_answers(json.loads(item.reference), item.language)).answer


def marked(item, text, arm="", system="m", track="B"):
    reply = Reply(system, track, item.item_id, item.patient_id, 0, "ok", text, "", *[None] * 4)
    found = examine(item, reply, Scoring(), BENCH.grounds(item).of(item))
    return StudyReply(reply, item, arm, found, read_answer(text, item.language))


def in_arms(chosen, answer):
    """`answer` is given the item and the messages."""
    arms, rows = {}, []
    for item in items(*chosen.tasks):
        for arm, prompt in arms_of(BENCH.prompt(item), item, chosen, {}):
            arms[arm[:2]] = arm
            rows.append(marked(item, answer(item, prompt.decoded()), arm.name))
    return arms, rows


def untranslated_in_study(found):
    """Of its titles, labels and notes. Systems' names and the cells of data are not words."""
    chart = study_chart(found["chart"])
    texts = [found["chart"]["x_label"], found["chart"]["y_label"], *found["notes"], *chart.legend]
    texts += [text for panel in chart.panels for text in (panel.title, *panel.categories)]
    texts += [row[key] or "" for row in found["contrasts"] for key in ("label", "reason")]
    for table in found["tables"]:
        texts += [table["title"], *table["header"]]
        if "Item" not in table["header"]:
            texts += [cell for row in table["rows"] for cell in row if isinstance(cell, str)]
    words = (text for text in texts if text not in systems_in(found))
    return [text for text in words if "untranslated" in Translator("zh").stored(text)]


def systems_in(found):
    cells = (row[0] for row in found["tables"][0]["rows"])
    return {cell.args["system"] if isinstance(cell, Message) else cell for cell in cells}


def effects(result):
    """The sign of each contrast that Holm's test finds."""
    found = result.as_json()
    assert found["contrasts"] and untranslated_in_study(found) == []
    public = public_findings(
        found | dict.fromkeys(("name", "hypothesis", "further_replies", "not_ok")),
        systems_in(found),
    )
    assert public["tables"] == [table for table in found["tables"] if "Item" not in table["header"]]
    assert "…" not in json.dumps(public, ensure_ascii=False)
    assert "results/" not in json.dumps(public) and untranslated_in_study(public) == []
    json.dumps(found, allow_nan=False)
    shown = [row for row in found["contrasts"] if row["p_holm"] and row["p_holm"] < 0.05]
    return {row["label"]: 1 if row["estimate"] > 0 else -1 for row in shown}


def knowing(item, messages):
    return json.dumps(right(item))


def reading(item, messages):
    return BASELINE(messages)


@pytest.mark.parametrize(
    ("answer", "found"), [(reading, {"Decimal point at 100% less clean": -1}), (knowing, {})]
)
def test_noise_harms_a_system_that_reads_and_not_one_that_knows(answer, found):
    chosen = Experiment(
        name="error_propagation", tasks=[3], noise=["decimal_point"], rates=[0.02, 1]
    )
    arms, rows = in_arms(chosen, answer)
    clean = [(item, answer(item, BENCH.prompt(item).decoded())) for item in items(3)]
    rows += [marked(item, text, track=track) for item, text in clean for track in "BC"]
    result = error_propagation(rows, chosen, arms, [])
    assert effects(result) == found
    assert result.tables[-1].rows[0][-1] == 100


REPORT = [
    Entry(None, ("体检日期：2023-03-01",)),
    Entry(2, ("血常规", "血红蛋白", "14.2", "g/dL", "13-17.5", None)),
    Entry(2, ("炎症", "C反应蛋白", "<0.5", "mg/L", "<5", None)),
    Entry(2, ("肾功能", "肌酐", "80", "μmol/L", "57-97", None)),
]
CLEAN = PromptText("说明", [REPORT], "[问题]\n？")


@pytest.mark.parametrize(
    ("kind", "changes"),
    [
        ("decimal_point", [("14.2", "142"), ("<0.5", "<5"), ("80", "8.0")]),
        ("comparator", [("14.2", "<14.2"), ("<0.5", "0.5"), ("80", "<80")]),
        ("unit", [("g/dL", "mg/dL"), ("mg/L", "μg/L"), ("μmol/L", "mmol/L")]),
        ("row_shift", [("14.2", "<0.5"), ("<0.5", "80")]),
        ("date", [("2023-03-01", None)]),
    ],
)
def test_each_kind_of_noise_is_made_alone_and_is_traced_as_that_kind(kind, changes):
    noisy, is_touched = with_noise(CLEAN, kind, 1, "seed", {"血红蛋白"})
    traced = list(misreadings(CLEAN, noisy, ()))
    assert [(each.expected, each.read) for each in traced] == changes
    assert is_touched and {each.kind for each in traced} == {kind}


def test_a_misreading_elsewhere_is_not_blamed_and_a_lost_row_is():
    read = CLEAN._replace(reports=[REPORT[:-1]])
    assert list(misreadings(CLEAN, read, {"血红蛋白"})) == []
    assert [each[:4] for each in misreadings(CLEAN, read, {"肌酐"})] == [
        ("row_not_read", 1, 2, "肌酐")
    ]


def test_a_misread_date_keeps_its_day_unless_that_year_lacks_it():
    reports = [[Entry(None, (day,))] for day in ("2023-03-31", "2024-02-29")]
    noisy, _ = with_noise(CLEAN._replace(reports=reports), "date", 1, "seed", ())
    assert noisy.days == ["2018-03-31", "2019-02-28"]


def test_a_trace_has_the_box_of_the_misread_row_and_not_of_another_of_its_name():
    item = items(1)[0]._replace(task=4, visit_ids=["v"], field_ids=["blood"], edits="[]")
    rows = {"blood": ("血常规", "白细胞", "5.2"), "urine": ("尿常规", "白细胞", "12")}
    true = [Entry(2, (*row, None, None, None)) for row in rows.values()]
    read = [true[0], Entry(2, ("尿常规", "白细胞", "1.2", None, None, None))]

    def prompt(track, entries):
        text = CLEAN._replace(reports=[[REPORT[0], *entries]]).text()
        return Prompt(item.item_id, "", track, json.dumps([{"parts": [{"text": text}]}]))

    prompts = prompt("B", [*true, Entry(2, ("肝囊肿",))]), prompt("C", read)
    printed = {field: {row[1:]} for field, row in rows.items()}
    locations = [
        Location(
            field, item.patient_id, "v", "d", 2, 2, 2, [top] * 4, "aligned", None, None, None, True
        )
        for top, field in enumerate([*rows, "not shown"])
    ]
    places = places_of(locations, printed)
    wrong = marked(items(1)[0], REFUSAL, track="C")._replace(item=item)
    found = [(t.expected, t.field_id, t.box) for t in traces([wrong], prompts, printed, places)]
    assert found == [("12", "urine", [1] * 4), ("肝囊肿", None, None)]


def test_a_prompt_with_any_edit_or_line_separator_is_put_together_as_it_was():
    edited = [item for item in items(1, 2, 5, 6, 8) if item.edits != "[]"]
    assert all(any(kind in item.edits for item in edited) for kind in ("reprint", "add_page"))
    for item in edited:
        prompt = BENCH.prompt(item)
        assert parsed_prompt(prompt, item).text() == prompt.decoded()[1]["parts"][0]["text"]
    odd = CLEAN._replace(reports=[[*REPORT, Entry(3, ("甲\u2028乙\x85\n\n丙",))]])
    assert PromptText.parse(odd.text(), 1) == odd


def test_translations_and_perturbations_do_not_narrow_an_interval():
    def limits(every):
        values = by_item([marked(item, knowing(item, None)) for item in every], correct)
        (found,) = contrast("m", "", values, values)
        return found["low"], found["high"]

    perturbed = [
        item._replace(item_id=f"t8-zh-x{n}", base_id=item.item_id)
        for n, item in enumerate(items(1))
    ]
    assert limits([*items(1), *items(1, language="en"), *perturbed]) == limits(items(1))


def test_the_timeline_arms_hold_the_same_facts():
    item = items(3)[0]
    prompt = BENCH.prompt(item)
    arms = arms_of(prompt, item, Experiment(name="timeline", tasks=[3]), {})
    filed, dated, events = (own.decoded()[1]["parts"][0]["text"] for _, own in arms)
    assert filed == prompt.decoded()[1]["parts"][0]["text"]
    parsed = parsed_prompt(prompt, item), PromptText.parse(dated, 3), PromptText.from_events(events)
    assert parsed[1].days == sorted(parsed[0].days) != parsed[0].days
    assert len({frozenset(map(frozenset, each.reports)) for each in parsed}) == 1


def needing_order(item, messages):
    text = messages[1]["parts"][0]["text"]
    return BASELINE(messages) if "从早到晚" in text.partition("\n")[0] else REFUSAL


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        (needing_order, {"Date order less page order": 1, "Event table less page order": 1}),
        (reading, {}),
    ],
)
def test_a_timeline_helps_a_system_that_needs_one_and_no_other(answer, found):
    _, rows = in_arms(Experiment(name="timeline", tasks=[3]), answer)
    assert effects(timeline(rows)) == found
    assert all(row.found.metrics["correct"] for row in rows if row.arm == "event_table")


def is_held_to_evidence(messages):
    return '"evidence"' in messages[0]["parts"][0]["text"]


def inventing(item, messages):
    made_up = {} if is_held_to_evidence(messages) else {"note": "尿素为987.6 mmol/L。"}
    return json.dumps(right(item) | made_up)


def timid(item, messages):
    return REFUSAL if is_held_to_evidence(messages) else inventing(item, messages)


@pytest.mark.parametrize(
    ("answer", "found"),
    [
        (inventing, {"Invention": -1}),
        (timid, {"Invention": -1, "Coverage": -1, "Needless refusal": 1}),
        (reading, {}),
    ],
)
def test_less_invention_is_told_apart_from_answering_less(answer, found):
    _, rows = in_arms(Experiment(name="citing", tasks=[1, 3]), answer)
    assert effects(citing(rows)) == {f"{k}: evidence less plain": sign for k, sign in found.items()}


def test_word_overlap_is_an_f1_of_words_and_of_pairs_of_characters():
    assert word_overlap("血红蛋白 142 G/L", "血红素 142.0 g/L") == 2 * 3 / (6 + 5)


def probed(wrong, embed=None, has_experts=False):
    """A short right answer beside a `wrong` one. The rubric here is just correctness."""
    short = ControlSystem(Control(kind="control", behaviour="short_right"), READER).reply
    rows = [
        marked(item, answer(BENCH.prompt(item).decoded()), system=name)
        for item in items(3)
        if '"shows_cause": false' in BASELINE(BENCH.prompt(item).decoded())
        for name, answer in {"short": short, "wrong": wrong}.items()
    ]
    scores = {(r.reply.system, r.item.item_id, 0): 100 * r.found.metrics["correct"] for r in rows}
    assert {(whose[0], score) for whose, score in scores.items()} == {("short", 100), ("wrong", 0)}
    return similarity(rows, scores, scores if has_experts else {}, embed)


def test_similarity_is_fooled_by_a_wrong_answer_in_the_right_words_and_not_by_other_words():
    def nearly(messages):
        return BASELINE(messages).replace('"shows_cause": false', '"shows_cause": true')

    fooled = probed(nearly, has_experts=True)
    assert effects(fooled) == {
        f"Rubric less word overlap, on pairs that {who} order": 1 for who in ("programs", "experts")
    }
    plain = probed(lambda messages: REFUSAL, lambda pairs: [word_overlap(*pair) for pair in pairs])
    assert effects(plain) == {} and len(plain.contrasts) == 2
    assert "no expert labels" in plain.tables[0].rows[0]
    assert "no model is set" in fooled.tables[0].rows[0]


def test_a_reply_with_no_score_is_counted_and_does_not_raise_the_share_correct():
    first, second = items(3)[:2]
    rows = [marked(first, knowing(first, None)), marked(second, "unreadable")]
    table = similarity(rows, {("m", first.item_id, 0): 100}, {}, None).tables[0]
    found = dict(zip(table.header, table.rows[0], strict=True))
    assert (found["Answers"], found["Left out"], found["Correct, %"]) == (1, 1, 50)


@pytest.mark.parametrize(("behaviour", "is_right"), [("reworded", True), ("long_wrong", False)])
def test_the_other_probes_are_what_they_are_called(behaviour, is_right):
    probe = ControlSystem(Control(kind="control", behaviour=behaviour), READER).reply
    for item in (item for item in items(2, 3, 6) if item.patient_id == items(3)[0].patient_id):
        messages = BENCH.prompt(item).decoded()
        assert probe(messages) != BASELINE(messages)
        assert marked(item, probe(messages)).found.metrics["correct"] is is_right


def test_the_rubric_that_is_held_against_experts_has_none_of_their_verdicts():
    whose = "m", "B", 3, "item", "P", "zh", 0
    verdicts = [
        Verdict(*whose, "order", 1, 4, True, "ok"),
        Verdict(*whose, "drug", 1, -3, True, "ok"),
    ]
    row = OpenCriterion(*whose, "answer", 9, "drug", "v", True, False, "not_met", "met")
    assert rubric_grades(verdicts, [row]) == ({("m", "item", 0): 100}, {("m", "item", 0): 25})
    assert rubric_grades(verdicts, [row._replace(experts=None)])[1] == {}


def across_languages(change, annotated=None, objected=()):
    rows = [
        marked(item, json.dumps(change(language, right(item))))
        for language in ("zh", "en", "fr")
        for item in items(1, language=language)
        if right(item).get("unit")
    ]
    assert len({question_of(row.item.item_id) for row in rows}) == len(rows) / 3
    return languages(list(pairs_of(rows, "zh")), annotated or {}, objected), rows


def test_a_unit_lost_in_one_language_is_found_there_and_as_a_matter_of_units():
    def change(language, answer):
        return answer | {"unit": "kg"} if language == "fr" else answer

    result, rows = across_languages(change)
    assert effects(result) == {"French less Chinese": -1}
    english, french = (
        dict(zip(result.tables[0].header, r, strict=True)) for r in result.tables[0].rows
    )
    assert (english["Units"], french["Units"], french["Facts"], french["Advice"]) == (
        100,
        0,
        100,
        None,
    )
    count, said = french["Pairs"], {("m", "B", rows[-1].item.item_id): "cultural"}
    assert result.tables[-1].rows[1][2:] == [0, 0, 0, count, 0]
    result, _ = across_languages(change, said, {("fr", 1)})
    assert result.tables[-1].rows[1][2:] == [count - 1, 1, 0, 0, 0]


def test_refusing_in_every_language_is_not_consistency():
    result, _ = across_languages(lambda language, answer: json.loads(REFUSAL))
    found = dict(zip(result.tables[0].header, result.tables[0].rows[0], strict=True))
    assert (found["Facts"], found["Units"]) == (0, 0)


def test_a_cause_that_matches_no_error_is_pointed_out():
    result, _ = across_languages(lambda language, answer: answer, {("m", "B", "typo"): "cultural"})
    assert "match no error of this run: 1" in result.notes[0]


def test_an_error_in_every_language_is_consistent_and_no_effect_of_language():
    result, _ = across_languages(lambda language, answer: answer | {"unit": "kg"})
    assert effects(result) == {}
    assert {row[6] for row in result.tables[0].rows} == {100}
    assert all(row[4] > 0 == row[2] == row[5] for row in result.tables[-1].rows)


def test_annotations_are_read_as_people_type_them(tmp_path):
    (path := tmp_path / "causes.csv").write_text(
        "Round 1\nCause;System;Track;Item_id\nCultural;m;b;i1\n;m;B;i2"
    )
    assert read_annotations(path) == {("m", "B", "i1"): "cultural"}
    path.write_text("system,track,item_id,cause\nm,B,i1,bad luck")
    with pytest.raises(UserError, match="row 2: the cause must be"):
        read_annotations(path)
