"""Labels, the people who give them, and what they do to facts. All of them are simulated."""

import re
import sqlite3
from collections import Counter
from datetime import UTC, datetime
from itertools import product

import pytest
from literal_cohorts import Bench, hemoglobin, patient

from lumesage.audit.categories import said_by_verifiers
from lumesage.cohort.facts.corrections import concept_topic, corrected, fact_topic, settled_names
from lumesage.cohort.facts.standardize import stream_facts
from lumesage.core import paths
from lumesage.core.content import original_path
from lumesage.core.errors import UserError
from lumesage.core.records.facts import Fact
from lumesage.core.records.labels import Person, Topic, in_force
from lumesage.core.records.pages import Discrepancy, Document, Location, Report
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.cohort import Reading
from lumesage.core.tables import write_table
from lumesage.review import signoffs
from lumesage.review.database import ReviewDatabase, Reviewers
from lumesage.review.fact_cards import FactCard, fact_cards
from lumesage.review.findings import expert_hours
from lumesage.review.forms import FormError, read_form
from lumesage.review.label_migration import migrate_fact_labels
from lumesage.review.queues import ReviewTask
from lumesage.review.sampling import own_order, sample
from lumesage.review.terms import concept_titles, direction, readable_reply
from lumesage.scoring.criteria import all_criteria
from lumesage.scoring.grades import in_chinese, panels

ANN, BO = (Person(name, ("grader",), simulated=True) for name in ("ann", "bo"))
TOPIC = Topic("grade", "answer", "wording")
COHORT = patient({"2023-03-01": [hemoglobin("142")]})


def facts_of(labs, names=()):
    return list(stream_facts(lambda: labs, COHORT.visits, Reading(), reviewed=names))


def test_a_raters_last_label_counts_and_an_earlier_time_can_be_gone_back_to():
    first, other = ANN.label(TOPIC, "grader", "met"), BO.label(TOPIC, "grader", "met")
    moment, second = datetime.now(UTC), ANN.label(TOPIC, "grader", "not_met")
    assert in_force([second, other, first]) == [other, second]
    assert in_force([second, other, first], moment.replace(tzinfo=None)) == [first, other]


def test_simulated_labels_are_set_aside_by_the_first_real_one_of_their_kind():
    trial, signed = (
        ANN.label(TOPIC, "grader", "met"),
        ANN.label(Topic("signoff", "", ""), "signer", ""),
    )
    unmarked = BO.label(TOPIC, "grader", "met")._replace(simulated=False)
    assert in_force([trial, signed, unmarked]) == [signed, unmarked]


@pytest.mark.parametrize("statement", ["DELETE FROM labels", "UPDATE labels SET value = 'x'"])
def test_a_label_cannot_be_changed_or_removed(tmp_path, statement):
    database, label = ReviewDatabase(tmp_path), ANN.label(TOPIC, "grader", "met", "'); DROP --")
    assert (database.add([label]), database.add([label])) == (1, 0)
    with pytest.raises(UserError, match="never"), database.transaction() as connection:
        connection.execute(statement)
    assert ReviewDatabase(tmp_path).labels() == [label]


def test_a_running_app_sees_what_another_process_has_erased_and_added_since(tmp_path):
    app, other = ReviewDatabase(tmp_path), ReviewDatabase(tmp_path)
    erased, later = (rater.label(TOPIC, "grader", "met") for rater in (ANN, BO))
    app.add([erased])
    assert app.labels() == [erased]
    other.erase([erased.label_id])
    other.add([later])
    assert app.labels() == [later]


def test_a_database_of_a_later_format_is_refused(tmp_path):
    database = ReviewDatabase(tmp_path)
    database.add([])
    connection = sqlite3.connect(database.path)
    connection.execute("PRAGMA user_version = 2")
    connection.close()
    with pytest.raises(UserError, match="newer LumeSage"):
        database.labels()


def test_a_new_link_ends_the_old_one_and_neither_is_stored(tmp_path):
    people = Reviewers(database := ReviewDatabase(tmp_path))
    old, new = (people.invite(name, ["Grader"], "zh", True) for name in ("Ann Li", " ann  li"))
    assert (people.by_token(old), people.by_token(new).name) == (None, "Ann Li")
    assert new.encode() not in database.path.read_bytes()


@pytest.mark.parametrize(
    ("roles", "simulated", "message"),
    [
        (["adjudicator"], True, "third person"),
        (["grader"], False, "simulated"),
        (["x"], True, "role"),
    ],
)
def test_a_grader_cannot_turn_adjudicator_nor_a_script_real(tmp_path, roles, simulated, message):
    (database := ReviewDatabase(tmp_path)).add([ANN.label(TOPIC, "grader", "met")])
    with pytest.raises(UserError, match=message):
        Reviewers(database).invite("ANN", roles, "zh", simulated)


def verified(labs, doubt="none", **typed):
    (fact,) = facts_of(labs)
    card = FactCard(fact, None, doubt, [])
    form = card.cells | {"verdict": "save"} | typed
    value, detail = read_form(ReviewTask("", fact_topic(fact), card), form)
    return ANN.label(fact_topic(fact), "verifier", value, detail=detail)


def test_a_correction_is_standardised_like_any_result_until_the_workbook_changes():
    label = verified(COHORT.labs, value="<120", flag="low")
    labs, (review,) = corrected(COHORT.labs, [label])
    (fact,) = facts_of(labs)
    assert (review.verdict, fact.numeric_value, fact.comparator) == ("corrected", 120, "<")
    assert (fact.flag, fact.range_check) == ("low", "low")
    edited = [COHORT.labs[0]._replace(raw_value="143")]
    assert corrected(edited, [label]) == (edited, [])


def test_a_number_typed_with_a_chinese_input_method_is_a_number():
    assert verified(COHORT.labs, value="１４。2").details["value"] == "14.2"


def test_a_fact_that_differs_from_its_page_is_confirmed_only_at_the_second_asking():
    with pytest.raises(FormError, match="differs_still"):
        verified(COHORT.labs, "differs")
    assert verified(COHORT.labs, "differs", insists="yes").value == "confirmed"
    assert verified(COHORT.labs, "differs", value="141").value == "corrected"


def test_a_verifier_says_why_a_cell_is_empty_or_shows_that_it_was_lost():
    bare = [COHORT.labs[0]._replace(unit_raw=None, range_raw=None)]
    assert verified(bare, why_no_unit="not_provided").value == "confirmed"
    labs, reviews = corrected(bare, [verified(bare, unit="g/L", why_no_range="not_provided")])
    reasons = said_by_verifiers(reviews, facts_of(labs))
    assert list(reasons.values()) == ["lost_in_export", "not_provided"]


def test_a_settled_name_is_resolved_in_its_own_context_only():
    labs = [COHORT.labs[0]._replace(raw_name="血色甲", panel=panel) for panel in ("甲", "乙")]
    name = {"name": "血色甲", "panel": "甲", "specimen": None, "unit": "g/L", "method": None}
    task, known = ReviewTask("", concept_topic(name), name), facts_of(COHORT.labs)[0].concept_id
    value, detail = read_form(task, {"verdict": "typed", "concept": concept_titles("zh")[known]})
    names = settled_names([ANN.label(task.topic, "verifier", value, detail=detail)])
    assert [fact.concept_id for fact in facts_of(labs, names)] == [known, None]
    assert read_form(task, {"verdict": "typed", "concept": "血红蛋白"})[0] == known
    for typed in ("no such test", "glucose in urine", ""):
        with pytest.raises(FormError):
            read_form(task, {"verdict": "typed", "concept": typed})


def test_the_sample_is_seeded_and_balanced_however_uneven_the_answers():
    rows = [
        OpenCriterion(
            system, "B", task, "", who, "zh", 0, f"{system} {task} {who} {n}", *[None] * 7
        )
        for system, task, who in product("mn", (1, 3), ("P1", "P2", "P3"))
        for n in range(40 if (system, task, who) == ("m", 1, "P1") else 2)
    ]
    chosen = sample(rows, 24, 0, set())
    assert set(Counter(name.rpartition(" ")[0] for name in chosen).values()) == {2}
    assert sample(rows[::-1], 24, 0, set()) == chosen != sample(rows, 24, 1, set())
    assert sample(rows, 4, 0, {chosen[-1]}) == [*chosen[:4], chosen[-1]]


def test_each_grader_has_an_order_of_their_own_within_shared_blocks():
    first, second = (own_order(range(50), name) for name in ("ann", "bo"))
    assert first != second and sorted(first) == list(range(50))
    assert set(first[:20]) == set(second[:20])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "old", "new", "name"),
    [
        ("rubrics/all-drug-advice.yaml", "weight: 3", "weight: 4", "all-drug-advice"),
        ("scenarios/tired-black-stools.yaml", "'138'", "'108'", "tired-black-stools"),
        ("tasks/readers.yaml", "Write two accounts", "Write 2 accounts", "en/readers"),
    ],
)
def test_an_edit_voids_its_own_sign_off(tmp_path, monkeypatch, file, old, new, name):
    before = signoffs.signoff_texts([6, 7], ["en", "ar"])
    labels = [ANN.label(content.topic, "signer", "approved") for content in before]
    for made in ("Snakefile", "config/config.yaml", f"content/{file}"):
        (tmp_path / made).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / made).write_text(original_path(file).read_text().replace(old, new))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signoffs, "rubrics", signoffs.rubrics.__wrapped__)
    rows = signoffs.signoff_standings(signoffs.signoff_texts([6, 7], ["en", "ar"]), labels)
    assert {r["name"]: r["standing"] for r in rows if r["standing"] != "simulated"} == {
        name: "voided"
    }


def test_every_criterion_that_a_grader_reads_is_in_chinese_too():
    graded = [criterion for criterion in all_criteria().values() if not criterion.needs_no_grader]
    texts = [text for c in graded for text in (c.behaviour, c.examples.met, c.examples.not_met)]
    assert len(texts) > 30 and [text for text in texts if in_chinese(text) == text] == []


def test_a_chinese_signer_meets_no_english_key_in_a_rubric_or_a_scenario():
    listed = [own for own in signoffs.signoff_texts(range(1, 9), []) if own.group != "translation"]
    rows = [row for content in listed for row in content.in_words("zh")]
    assert len(listed) > 60 and [key for key, _, _ in rows if re.search("[a-z]", key)] == []
    assert [text for _, text, _ in rows if re.search("[a-z]{3} [a-z]{3}", text)] == []


def test_a_grader_is_shown_all_of_a_reply_that_is_not_one_clean_object():
    for text in ('Stop it. {"status": "answered"}', '{"lay": "Stop it.", "lay": "Rest."}'):
        assert readable_reply(text, "zh") == ({"": text}, [])


def test_an_answers_keys_and_codes_are_put_in_words_and_its_own_text_is_not():
    text = '{"referral": "routine", "就医建议": "routine", "value": "high", "recheck": false}'
    assert readable_reply(text, "zh").fields == [
        ("就医建议", "常规复查"),
        ("就医建议", "routine"),
        ("结果", "high"),
        ("建议复查", "否"),
    ]


def test_arabic_runs_from_the_right_though_it_starts_with_a_chinese_name():
    assert [direction(text) for text in ("肌酐 65 ضمن المجال", "肌酐 65")] == ["rtl", "ltr"]


def test_hours_come_from_measured_times_and_disputes_but_not_from_simulated_ones():
    labels = [
        person.label(TOPIC._replace(subject=str(n)), "grader", grade, seconds=seconds)
        for n in range(20)
        for person, grade, seconds in ((ANN, "met", 12), (BO, "met" if n % 4 else "not_met", 24))
    ]
    counts = {"grade": 1000, "fact": 0, "concept": 0, "signoff": 0}
    assert not expert_hours(counts, panels(labels).values(), labels)["work"]["grade"]["measured"]
    unmarked = [label._replace(simulated=False) for label in labels]
    found = expert_hours(counts, panels(unmarked).values(), unmarked)
    assert found["total"] == pytest.approx((2000 * 18 + 250 * 60) / 3600, abs=0.01)


SCAN, RESCAN, NEXT_YEARS = "a" * 64, "b" * 64, "c" * 64


def counts(labels, *files):
    return bool(corrected(COHORT.labs, in_force(labels), files)[1])


def test_a_verifiers_label_lapses_with_its_own_report_and_with_no_other():
    label = ANN.label(fact_topic(COHORT.labs[0], [SCAN]), "verifier", "confirmed")
    assert counts([label], SCAN) and counts([label], SCAN, NEXT_YEARS)
    assert not counts([label], RESCAN, NEXT_YEARS)


def test_a_label_of_the_first_release_holds_for_the_report_that_it_was_given_on(
    tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (case,), day = Bench(COHORT).cases.values(), COHORT.visits[0].visit_id
    for path, record, rows in (
        (paths.FACTS, Fact, case.results),
        (paths.LOCATIONS, Location, case.locations),
        (paths.REPORTS, Report, [Report("P1", day, [day], True)]),
        (paths.DOCUMENTS, Document, [Document(day, "P1", day, "id", 2, 0, SCAN)]),
        (paths.ORIGINAL_FACTS, Fact, []),
        (paths.DISCREPANCIES, Discrepancy, []),
    ):
        write_table(path, record, rows)
    # As 0.1.0 wrote it: the version is a digest of the cells alone.
    old = ANN.label(
        Topic("fact", COHORT.labs[0].field_id, "21621a13f07664b2"), "verifier", "confirmed"
    )
    (database := ReviewDatabase(tmp_path)).add([old])
    for _ in range(2):
        migrate_fact_labels(database)
    kept, bound = labels = database.labels()
    (card,) = fact_cards()
    assert kept == old and bound.topic == fact_topic(card.fact, card.files)
    assert counts(labels, SCAN) and not counts(labels, RESCAN)
