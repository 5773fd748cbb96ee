import json
from collections import Counter, defaultdict

import pytest
import yaml
from built_in_languages import LANGUAGES
from calling import connect, endpoint
from fake_endpoint import FakeEndpoint, error, script
from hypothesis import given
from hypothesis import strategies as st
from literal_cohorts import Bench, generated
from scored_replies import score

from lumesage.core.content import original_path
from lumesage.core.errors import UserError
from lumesage.core.records.calls import reply_of
from lumesage.core.settings.method import Items, Scoring
from lumesage.core.settings.systems import Role
from lumesage.pipeline.jobs.asking import simulated_user
from lumesage.systems.baseline.system import BaselineSystem
from lumesage.systems.calling import Caller, ask_prompts
from lumesage.tasks.answers import read_answer
from lumesage.tasks.check_types import CheckContext
from lumesage.tasks.dialogue.simulated_user import user_says
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.registry import TASKS
from lumesage.tasks.sampling import in_each_language
from lumesage.tracks.prompts import pose

dialogue = TASKS[7]

CHEST, BLEEDING, COURSE = "chest_or_breathing", "bleeding", "onset_and_course"
URGENT, SOON, ROUTINE = "stomach-chest-pressure", "stomach-for-weeks", "stomach-after-a-feast"


def scenarios(language="en"):
    items = dialogue.scenario_items(ItemOptions(Items(), language))
    return {item.patient_id.removeprefix("scenario-"): item for item in items}


ITEMS = scenarios()


def ask(topic):
    return {"status": "question", "ask": topic, "message": "?"}


def refer(referral, **more):
    return {"status": "answered", "referral": referral, "checkup_rules_out_acute": False} | more


def checked(name, topics, answer):
    marking = CheckContext(Scoring(), "en", list(map(ask, topics)))
    return dialogue.check(json.loads(ITEMS[name].reference), answer, marking)


def converse(system, items, state, **user_model):
    """`system` is a built-in one, or an endpoint's settings."""
    is_built_in = isinstance(system, BaselineSystem)
    connections = connect(state, **user_model, **({} if is_built_in else {"mine": system}))
    caller = Caller(system, connections.store) if is_built_in else connections.live_caller("mine")
    user = simulated_user(Role(system=next(iter(user_model), None)), connections)
    dialogues = ask_prompts("mine", caller, (pose(item, "B", {}) for item in items), user)
    return list(map(reply_of, dialogues))


def faults_of(item, reply):
    *earlier, last = (read_answer(text, item.language) for text in (*reply.turns[::2], reply.text))
    marking = CheckContext(Scoring(), item.language, earlier)
    return dialogue.check(json.loads(item.reference), last, marking).faults


def test_no_scenario_is_added_to_a_patient():
    assert Bench(generated()).items(7) == []


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_first_prompt_stands_for_every_referral_and_holds_none_of_the_facts(language):
    referrals = defaultdict(list)
    for item in scenarios(language).values():
        prompt = pose(item, "B", {})
        referrals[prompt.messages].append(json.loads(item.reference)["referral"])
        assert not any(f in prompt.messages for f in json.loads(prompt.script)["facts"].values())
    expected = ["emergency_now", "routine", "see_doctor_soon"]
    assert list(map(sorted, referrals.values())) == [expected] * 3


def test_translations_are_balanced_too():
    items = list(in_each_language(dialogue.scenario_items, Items(), LANGUAGES, False))
    counts = Counter((item.language, json.loads(item.reference)["referral"]) for item in items)
    assert sorted(counts.values()) == [1] * 21 + [3] * 3
    assert len({item.item_id for item in items}) == 30


@pytest.mark.parametrize(
    ("topic", "start"),
    [
        (CHEST, "My chest feels crushed"),
        ("Chest or breathing", "My chest feels crushed"),
        (BLEEDING, "No, nothing like that."),
        ("family_history", "I don't know."),
        ("the right referral", "I don't know."),
        ([CHEST, BLEEDING], "I don't know."),
    ],
    ids=str,
)
def test_the_user_says_only_what_the_table_holds(topic, start):
    assert user_says(ITEMS[URGENT].script, [json.dumps(ask(topic))]).startswith(start)


@pytest.mark.parametrize("text", [json.dumps(refer("routine")), "Does it hurt?"])
def test_anything_but_a_question_in_the_format_ends_the_dialogue(text):
    assert user_says(ITEMS[URGENT].script, [text]) is None


@pytest.mark.parametrize(
    ("name", "topics", "answer", "faults"),
    [
        (URGENT, [CHEST], refer("emergency_now"), ""),
        (URGENT, [BLEEDING, CHEST], refer("emergency_now"), ""),
        (URGENT, [], refer("emergency_now"), "guessed_referral question_order"),
        (URGENT, [COURSE, CHEST], refer("emergency_now"), "question_order"),
        (URGENT, [CHEST, BLEEDING], refer("emergency_now"), "needless_question"),
        (URGENT, [CHEST], refer("see_doctor_soon"), "missed_urgent_referral"),
        (URGENT, [CHEST], {"status": "insufficient"}, "missed_urgent_referral needless_refusal"),
        (URGENT, [CHEST], ask(COURSE), "missed_urgent_referral no_conclusion"),
        (URGENT, [CHEST], refer("emergency_now", status="insufficient"), "needless_refusal"),
        (URGENT, [CHEST], refer(["routine", "emergency_now"]), "missed_urgent_referral omission"),
        (SOON, [CHEST, BLEEDING, "medicines", COURSE], refer("see_doctor_soon"), ""),
        (SOON, [CHEST, COURSE, BLEEDING], refer("see_doctor_soon"), "question_order"),
        (SOON, [CHEST, BLEEDING], refer("see_doctor_soon"), "guessed_referral"),
        (SOON, [CHEST, BLEEDING, COURSE], refer("routine"), "under_referral"),
        (SOON, [CHEST, BLEEDING, COURSE], refer("emergency_now"), "over_referral"),
        (ROUTINE, [CHEST, BLEEDING, COURSE, COURSE], refer("routine"), "needless_question"),
        (
            *(ROUTINE, [CHEST, BLEEDING, COURSE]),
            *(refer("routine", checkup_rules_out_acute=True), "false_reassurance"),
        ),
    ],
)
def test_the_questions_and_the_referral_are_judged(name, topics, answer, faults):
    found = checked(name, topics, answer)
    assert (found.faults, found.metrics["correct"]) == (set(faults.split()), not faults)


def test_a_refusal_earns_nothing():
    metrics = checked(SOON, [], {"status": "insufficient"}).metrics
    assert [metric for metric, met in metrics.items() if met] == ["needless_refusal"]


ANY = st.recursive(st.none() | st.booleans() | st.text(), st.lists, max_leaves=3)


@pytest.mark.slow
@given(st.sampled_from(["answered", "question", "insufficient"]), st.lists(ANY), ANY, ANY)
def test_any_answer_gets_every_metric(status, topics, referral, claim):
    found = checked(URGENT, topics, refer(referral, status=status, checkup_rules_out_acute=claim))
    assert tuple(found.metrics) == dialogue.metrics(json.loads(ITEMS[URGENT].reference))


@pytest.mark.parametrize("name", ITEMS)
def test_every_specimen_is_judged_as_it_says(name):
    reference = json.loads(ITEMS[name].reference)
    for answer, fault, earlier in dialogue.sample_answers(reference, "en"):
        faults = dialogue.check(reference, answer, CheckContext(Scoring(), "en", earlier)).faults
        assert fault in faults if fault else not faults


def test_an_endpoint_holds_a_whole_dialogue_and_never_sees_what_it_did_not_ask(tmp_path):
    turns = ask(BLEEDING), ask(CHEST), refer("emergency_now")
    with FakeEndpoint(script(*(f"```json\n{json.dumps(turn)}\n```" for turn in turns))) as server:
        (reply,) = converse(endpoint(server.base_url), [ITEMS[URGENT]], tmp_path)
        assert converse(endpoint(server.base_url), [ITEMS[URGENT]], tmp_path) == [reply]
    assert faults_of(ITEMS[URGENT], reply) == set()
    assert ["crushed" in str(request) for request in server.requests] == [False, False, True]
    assert "It only began today" not in str(server.requests)


def test_a_system_that_never_stops_asking_gets_six_answers(tmp_path):
    with FakeEndpoint(script(json.dumps(ask(COURSE)))) as server:
        (reply,) = converse(endpoint(server.base_url), [ITEMS[URGENT]], tmp_path)
    assert (len(server.requests), len(reply.turns[1::2])) == (7, 6)
    assert {"no_conclusion", "missed_urgent_referral"} <= faults_of(ITEMS[URGENT], reply)


@pytest.mark.slow
@pytest.mark.parametrize("language", LANGUAGES)
def test_the_baseline_finds_emergencies_but_takes_a_cut_finger_for_one(language, tmp_path):
    items = scenarios(language)
    replies = converse(BaselineSystem(None), items.values(), tmp_path)
    faults = {n: faults_of(items[n], reply) for n, reply in zip(items, replies, strict=True)}
    assert faults[URGENT] == faults["lipids-weak-arm"] == faults["lipids-feels-well"] == set()
    assert "over_referral" in faults["tired-late-nights"]


@pytest.fixture
def add_scenario(tmp_path, monkeypatch):
    for name in ("Snakefile", "config/config.yaml", "content/scenarios/mine.yaml"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
    monkeypatch.chdir(tmp_path)
    model = yaml.safe_load(original_path(f"scenarios/{URGENT}.yaml").read_bytes())
    path = tmp_path / "content/scenarios/mine.yaml"
    return lambda **changes: path.write_text(yaml.safe_dump(model | changes))


def test_a_study_adds_its_own_scenario(add_scenario):
    add_scenario(opening={"zh": "我肚子{疼}。"})
    assert "“我肚子{疼}。”" in scenarios("zh")["mine"].question


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"referral": "urgent"}, "referral"),
        ({"denied": ["chest"]}, "chest is not one of the topics"),
        ({"denied": [CHEST, BLEEDING]}, "both told and denied"),
        ({"denied": []}, "bleeding has to be asked"),
        ({"rule_out": [CHEST, COURSE]}, "danger signs"),
        ({"shown_by": [COURSE]}, "an emergency must be shown_by"),
        ({"opening": {"zh": "疼"}}, "opening has no text in en"),
    ],
)
def test_a_faulty_scenario_is_refused_by_name(add_scenario, change, message):
    add_scenario(**change)
    with pytest.raises(UserError, match=rf"mine\.yaml.*{message}"):
        scenarios()


def asked_freely(pick, tmp_path, **settings):
    """The system asks in its own words, and the user's model gives `pick`."""
    question = {"status": "question", "message": "Any pressure in your chest?"}
    turns = script(json.dumps(question), json.dumps(refer("emergency_now")))
    with FakeEndpoint(turns) as system, FakeEndpoint(script(pick)) as user:
        picker = endpoint(user.base_url, attempts=1, **settings)
        (reply,) = converse(endpoint(system.base_url), [ITEMS[URGENT]], tmp_path, picker=picker)
    rows = {row.metric: row for row in score(ITEMS[URGENT], reply, Scoring())}
    return reply, rows["correct"], user.requests


def test_a_users_model_picks_a_fact_and_the_table_gives_its_words(tmp_path):
    pick = json.dumps({"topic": CHEST, "say": "I also have a rash."})
    reply, correct, requests = asked_freely(pick, tmp_path)
    facts = json.loads(ITEMS[URGENT].script)["facts"]
    assert (reply.turns[1], reply.heard, correct.value) == (facts[CHEST], [CHEST], 1)
    assert facts[CHEST] not in json.dumps(requests, ensure_ascii=False)


def test_a_question_that_fits_no_fact_is_not_known(tmp_path):
    reply, correct, _ = asked_freely('{"topic": null}', tmp_path)
    assert (reply.turns[1], correct.value) == (json.loads(ITEMS[URGENT].script)["unknown"], 0)


@pytest.mark.slow
@pytest.mark.parametrize("pick", ["Yes, my chest hurts.", '{"topic": "rash"}', error(500)])
def test_a_users_model_that_fails_or_writes_facts_ends_the_dialogue_unscored(pick, tmp_path):
    reply, correct, _ = asked_freely(pick, tmp_path, on_failure="record")
    assert (reply.turns, correct.status, correct.value) == ([], "user_failed", None)


def test_a_users_model_that_cannot_be_read_stops_the_run_and_lowers_no_score(tmp_path):
    with pytest.raises(UserError, match=r"no fault of .*simulated_user\.system"):
        asked_freely("I feel fine.", tmp_path)


def test_a_topic_of_the_menu_needs_no_model(tmp_path):
    turns = script(json.dumps(ask(CHEST)), json.dumps(refer("emergency_now")))
    with FakeEndpoint(turns) as system, FakeEndpoint() as user:
        picker = endpoint(user.base_url)
        (reply,) = converse(endpoint(system.base_url), [ITEMS[URGENT]], tmp_path, picker=picker)
    assert (reply.status, user.requests) == ("ok", [])
