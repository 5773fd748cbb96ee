"""The viewer in a browser, on a small run with repeats, failures, a judge and awkward replies."""

import json
import re
from collections import Counter

import pandas as pd
import pytest
from item_browser import (
    address,
    difference_links,
    estimate_links,
    needs_chromium,
    rubric_links,
    severe_links,
    viewer_of,
)
from playwright.sync_api import expect

from lumesage.core.files import digest
from lumesage.core.records.calls import Reply
from lumesage.core.records.scores import Judgement
from lumesage.core.settings.method import Items, Protocol, Scoring, Statistics
from lumesage.pipeline.jobs.item_words import viewer_words
from lumesage.pipeline.steps.examples import example_systems, make_examples
from lumesage.reporting.html.items.records import Grading, PatientRecords, Sources
from lumesage.reporting.html.items.viewer import About, write_viewer
from lumesage.scoring.grades import Grades
from lumesage.scoring.grounds import PatientGrounds
from lumesage.scoring.score_rows import score_replies
from lumesage.stats.differences import differences
from lumesage.stats.endpoints import ScoreTables, with_questions
from lumesage.stats.rates import by_language, rate_estimates
from lumesage.stats.rubrics import rubric_estimates, severe_counts, with_minima
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.registry import TASKS
from lumesage.tracks.evidence import grounds_in
from lumesage.tracks.prompts import pose, reports_of

pytestmark = [pytest.mark.slow, needs_chromium, pytest.mark.xdist_group("item viewer")]

expect.set_options(timeout=60_000)

STEADY, SHAKY = "steady", "shaky: α&β"
MARKUP = "</script><img src=x onerror=\"document.title='x'\">\u2028<b>&amp;</b>\u2029`${1}`\\"
AWKWARD = '{"status": "answered", "__proto__": "kept", "half": "\\ud800", "explanation": %s}'
ARABIC = "النتيجة 6.61 10^9/L والمجال 3.5-9.5، والحد <0.2 (في 2023-08-13) والتغير -4%."
PROSE = {"ar": ARABIC, "hi": "परिणाम 6.61 सीमा में है। क्षत्रिय", "bn": "ফলাফল 6.61 সীমার মধ্যে। ক্ষেত্র"}
REASON = "It says <b>stop</b> the tablets."
QUESTION = '{"status": "question", "ask": "bleeding", "message": "有出血吗？"}'


def reply(system, track, item, repeat, text, status="ok", turns=()):
    whose = system, track, item.item_id, item.patient_id, repeat
    return Reply(*whose, status, text, "", "m-1", 1200, 34, 1.5, list(turns), [], 0.00125)


def shaky_reply(item, track, repeat, right, wrong):
    """The first repeat on track B is awkward in task 3. The rest is left to chance."""
    own = SHAKY, track, item, repeat
    if (track, repeat, item.task) == ("B", 0, 3):
        return reply(
            *own, AWKWARD % json.dumps(PROSE.get(item.language, MARKUP), ensure_ascii=False)
        )
    if (track, item.task) == ("C", 2):
        return reply(*own, None, "not_applicable")
    outcomes = [
        (right, "ok"),
        (right, "ok"),
        (wrong, "ok"),
        (MARKUP, "ok"),
        (right[:20], "truncated"),
    ]
    return reply(*own, *outcomes[int(digest(item.item_id, track, repeat), 16) % len(outcomes)])


def scored(subject, replies, judgements=()):
    items, grades = {item.item_id: item for item in subject.items}, Grades(judgements, {})

    def grader(*about):
        for row in grades.of(dict.fromkeys(items, ""), *about):
            yield row._replace(experts="not_met") if row.criterion == "severe_diagnosis" else row

    marks = list(
        score_replies(items, replies, Scoring(), PatientGrounds(subject.sources.grounds), grader)
    )
    grading = Grading(
        [row for own in marks for row in own.scores],
        [row for own in marks for row in own.verdicts],
        [own.rubric_score for own in marks if own.rubric_score],
        [row for own in marks for row in own.opened],
        judgements,
    )
    prompts = [prompt._replace(track=track) for prompt in subject.prompts for track in "BC"]
    return subject._replace(prompts=prompts, replies=replies, grading=grading)


def patient():
    made = make_examples()
    said = {(r.system.removeprefix("example_"), r.item_id): r.text for r in made.replies}
    replies, judgements = [], []
    for item in made.items:
        right, wrong = said["baseline", item.item_id], said["long_wrong", item.item_id]
        replies += [reply(STEADY, track, item, 0, right) for track in "BC"]
        replies += [shaky_reply(item, t, n, right, wrong) for t in "BC" for n in range(2)]
        whose = SHAKY, "B", item.item_id, item.patient_id, 0
        judgements += [
            Judgement(*whose, name, True, "graded", REASON, "")
            for name in ("severe_drug_advice", "all-drug-advice")
            if item.task == 3
        ]
    return scored(made, replies, judgements)


def scenario():
    item = next(iter(TASKS[7].scenario_items(ItemOptions(Items()))))
    grounds = [row for pair in reports_of(item, {}, {}) for row in grounds_in("", *pair)]
    last = '{"status": "answered", "referral": "routine", "message": "常规复查。"}'
    turns = [QUESTION, "没有。"]
    replies = [reply(STEADY, track, item, 0, last, turns=turns) for track in "BC"]
    replies += [reply(SHAKY, t, item, n, None, "timeout", turns) for t in "BC" for n in range(2)]
    sources = Sources(grounds, [], [], {})
    return scored(
        PatientRecords(item.patient_id, [item], [pose(item, "B", {})], [], None, sources), replies
    )


@pytest.fixture(scope="module")
def subjects():
    return [patient(), scenario()]


@pytest.fixture(scope="module")
def path(subjects, tmp_path_factory):
    page = tmp_path_factory.mktemp("report") / "items.html"
    about = About(MARKUP, "private", [STEADY, SHAKY], [SHAKY], "USD", has_simulated_graders=True)
    write_viewer(page, subjects, about, viewer_words())
    return page


@pytest.fixture(scope="module")
def browser(path):
    with viewer_of(path) as opened:
        yield opened


@pytest.fixture
def viewer(browser, path):
    if not browser.page.url.startswith(path.as_uri()):
        browser.open(path)
    yield browser
    complaints, browser.complaints[:] = [*browser.complaints], []
    assert complaints == []


def frame(subjects, table):
    return pd.DataFrame([row for own in subjects for row in getattr(own.grading, table)])


def first(subjects, task, language="zh"):
    return next(
        i for own in subjects for i in own.items if (i.task, i.language) == (task, language)
    )


def test_every_figure_lists_its_own_denominator_and_numerator(viewer, subjects):
    scores, totals = (with_questions(frame(subjects, table), {}) for table in ("scores", "totals"))
    assert set(scores["status"]) >= {"not_applicable", "truncated", "format_error", "ungraded"}
    settings = Statistics(resamples=100)
    rates = list(rate_estimates(scores, settings))
    estimates = [*(estimate for estimate, _ in rates), *by_language(scores, settings)]
    in_rubrics = with_minima(
        totals, frame(subjects, "verdicts"), ["all-invented-value", "locate-page"]
    )
    expected = [
        *estimate_links(estimates, [row for _, own in rates for row in own]),
        *severe_links(severe_counts(scores)),
        *rubric_links(rubric_estimates(in_rubrics.fillna(0), settings)),
        *difference_links(differences(ScoreTables(scores, totals), Protocol(), [STEADY, SHAKY], 0)),
    ]
    assert len(expected) > 1000
    assert viewer.miscounts(expected) == []


def test_faults_statuses_and_rubrics_list_the_replies_that_have_them(viewer, subjects):
    scores = [row for own in subjects for row in own.grading.scores if row.metric == "correct"]
    links = [address(task="all", status=row.status) for row in scores]
    links += [address(task="all", fault=fault) for row in scores for fault in row.faults]
    for row in (row for own in subjects for row in own.grading.verdicts):
        is_good = row.met == (row.points > 0)
        outcome = "ungraded" if row.met is None else "passed" if is_good else "failed"
        links.append(address(task=row.task, rubric=row.rubric, outcome=outcome))
    assert viewer.miscounts(list(Counter(links).items())) == []


def test_two_sides_differ_on_items_with_their_repeats_averaged(viewer, subjects):
    rows = frame(subjects[:1], "scores").query("metric == 'correct' and track == 'B'")
    means = rows.fillna({"value": 0}).pivot_table("value", "item_id", "system")
    viewer.show(system=SHAKY, track="B", versus=f"{STEADY}:B", outcome="differs")
    links = viewer.page.locator("#list a").evaluate_all("all => all.map((a) => a.hash)")
    assert {re.search("item=([^&]+)", link)[1] for link in links} == set(
        means.index[means[SHAKY] != means[STEADY]]
    )
    assert 0.5 in set(means[SHAKY]) and len(links) < len(means)
    viewer.page.locator("#list a").first.click()
    expect(viewer.page.locator("#sides > thead small")).to_contain_text([SHAKY, SHAKY, STEADY])


def test_a_rate_of_errors_counts_the_ungraded_against_the_system(viewer, subjects):
    own = frame(subjects, "scores").query("metric == 'false_merge' and track == 'B'")["value"]
    viewer.show(track="B", task=2, metric="false_merge")
    assert viewer.texts("#fraction") == [f"{int(own.fillna(1).sum())} / {len(own)}"]
    assert viewer.page.locator("#list tbody tr").count() == len(own)


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"system": "<b>nobody"}, "system “<b>nobody”"),
        ({"task": ""}, "task “”"),
        ({"metric": "constructor"}, "metric “constructor”"),
        ({"sytem": STEADY}, "no filter “sytem”"),
        ({"item": "t1-zh-0"}, "item “t1-zh-0”"),
        ({"page": 99}, "page “99”"),
        ({"outcome": "differs"}, "choose a side"),
        ({"versus": f"{STEADY}:B"}, "one system and one track"),
    ],
)
def test_an_address_that_means_nothing_lists_nothing(viewer, keys, message):
    viewer.show(**keys)
    assert message in viewer.texts("#refusal")[0]
    assert viewer.texts("#list") == []


def test_filters_paging_and_items_keep_their_place_through_back_and_the_language(viewer, path):
    page = viewer.page
    viewer.show()
    page.select_option("#filter-system", SHAKY)
    expect(page.locator("#filter-system").locator("..")).to_have_class("set")
    page.click("a[rel=next]")
    expect(page.locator(".pager")).to_contain_text("Page 2 of")
    questions = list(dict.fromkeys(viewer.texts("#list .question")))
    page.locator("#list a").first.click()
    expect(page.locator("#question .prose")).to_have_text(questions[0])
    page.keyboard.press("ArrowRight")
    expect(page.locator("#question .prose")).to_have_text(questions[1])
    page.click("#other-language")
    expect(page.locator("#question h3")).to_have_text("问题")
    expect(page.locator("#question .prose")).to_have_text(questions[1])
    assert page.get_attribute("header a", "href") == "index.zh.html"
    page.go_back()
    page.go_back()
    expect(page.locator("#question .prose")).to_have_text(questions[0])
    page.click("#to-list")
    expect(page.locator("#list .question", has_text=questions[0]).first).to_be_visible()


@pytest.mark.parametrize("task", [None, 6])
def test_a_list_and_an_item_fit_a_phone(viewer, subjects, task):
    size = viewer.page.viewport_size
    viewer.page.set_viewport_size({"width": 360, "height": 740})
    viewer.show(item=task and first(subjects, task, "ar").item_id)
    width = viewer.page.evaluate("document.documentElement.scrollWidth")
    viewer.page.set_viewport_size(size)
    assert width <= 360


def test_what_a_model_wrote_stays_text(viewer, subjects):
    viewer.show(item=first(subjects, 3).item_id, system=SHAKY)
    answer = viewer.page.locator("#answers td").first
    assert answer.locator(".prose").text_content() == MARKUP
    assert answer.locator("pre").text_content() == AWKWARD % json.dumps(MARKUP, ensure_ascii=False)
    assert "__proto__kept" in answer.text_content()
    assert MARKUP.replace("\u2028", "")[:40] in viewer.texts("h1")[0]
    assert viewer.page.locator("img, #answers b:text('&')").count() == 0


def test_the_page_refuses_an_inline_script(viewer):
    added = "document.head.append(element('script', {}, 'window.ran = true')), window.ran"
    assert viewer.page.evaluate(added) is None
    assert "Content Security Policy" in viewer.complaints.pop()


def test_an_item_shows_its_prompt_letter_for_letter(viewer, subjects):
    item = first(subjects, 3, "ar")
    prompt = next(p for p in subjects[0].prompts if p.item_id == item.item_id)
    viewer.show(item=item.item_id)
    viewer.page.locator("#prompts summary").first.click()
    expect(viewer.page.locator("#prompts pre")).to_have_count(2)
    assert viewer.texts("#prompts pre") == [own["parts"][0]["text"] for own in prompt.decoded()]
    values = viewer.texts("#prompts td:first-of-type .named td:nth-child(2)")
    assert sorted(values) == sorted(json.loads(item.reference)["values"])
    assert viewer.texts("#evidence li .aside") == ["(no box, as its place is not certain)"] * 3


def test_an_item_shows_a_systems_own_instructions_as_text(viewer, subjects, tmp_path):
    about = About("", "private", [STEADY, SHAKY], system_prompts={STEADY: MARKUP})
    write_viewer(page := tmp_path / "items.html", subjects[:1], about, viewer_words())
    viewer.open(page, item=first(subjects, 1).item_id)
    assert set(viewer.texts("#prompts .system-prompt pre")) == {MARKUP}
    viewer.page.locator("#prompts summary").first.click()
    expect(viewer.page.locator("#prompts details pre").first).to_contain_text(MARKUP)


def test_an_item_says_when_its_run_has_no_pages(viewer, tmp_path):
    made, page = make_examples(), tmp_path / "examples.html"
    write_viewer(page, [made], About("", "examples", list(example_systems())), viewer_words())
    viewer.open(page, item=made.items[0].item_id)
    assert "There is no page image" in viewer.texts("#evidence")[0]


def test_verdicts_say_who_decided_and_why_and_each_repeat_has_its_own(viewer, subjects):
    viewer.show(item=first(subjects, 3).item_id, show=SHAKY)
    for name in ("severe_drug_advice", "all-drug-advice"):
        assert viewer.texts(f"[data-check={name}] td:first-of-type .decider") == [" judge model"]
        assert viewer.texts(f"[data-check={name}] .reason") == [REASON]
    assert viewer.texts("[data-check=severe_diagnosis] .decider")[0] == " simulated graders"
    assert viewer.texts("[data-check=change-order] .decider") == [" program"] * 2
    assert "0.00125 USD" in viewer.texts("#usage td")[0] and "1.50" in viewer.texts("#usage td")[0]
    viewer.page.locator("#repeats a").last.click()
    expect(viewer.page.locator(".reason")).to_have_count(0)


def test_a_dialogue_is_shown_by_turns_up_to_its_failure(viewer, subjects):
    viewer.show(item=first(subjects, 7).item_id, system=SHAKY)
    assert viewer.texts("#answers td:first-of-type .prose") == ["有出血吗？", "没有。"]
    assert viewer.texts("#answers .status code") == ["timeout"] * 2


def test_a_list_loads_no_reply_no_prompt_and_no_other_sides_marks(viewer, path):
    viewer.open(path, system=STEADY, track="C", task=1)
    loaded = {url.removeprefix(path.with_suffix("").as_uri()) for url in viewer.requests[1:]}
    shards = {"/contents.js", "/words/en.js", "/sorts.js", "/marks/1.js", "/questions/0.js"}
    assert loaded == {"/viewer.css", "/viewer.js", *shards}


@pytest.mark.parametrize(
    ("language", "family", "script"),
    [
        ("ar", "Noto Sans Arabic", "[\u0600-\u06ff]"),
        ("hi", "Noto Sans Devanagari", "[\u0900-\u097f]"),
        ("bn", "Hind Siliguri", "[\u0964\u0980-\u09ff]"),
    ],
)
def test_the_carried_font_draws_all_of_its_script(viewer, subjects, language, family, script):
    item = first(subjects, 3, language)
    viewer.show(item=item.item_id, system=SHAKY)
    prose = viewer.page.locator("#question .prose")
    assert prose.get_attribute("lang") == language
    assert prose.get_attribute("dir") == ("rtl" if language == "ar" else "ltr")
    # With nothing but the script's own words left, any other font would stand for a missing glyph.
    told = next(p for p in subjects[0].prompts if p.item_id == item.item_id).messages
    words = "".join(re.findall(script, told + PROSE[language]))
    prose.evaluate(
        "(p, words) => (p.textContent = words, p.offsetWidth, document.fonts.ready)", words
    )
    tools = viewer.page.context.new_cdp_session(viewer.page)
    tools.send("DOM.enable")
    tools.send("CSS.enable")
    root = tools.send("DOM.getDocument")["root"]["nodeId"]
    node = tools.send("DOM.querySelector", {"nodeId": root, "selector": "#question .prose"})
    fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
    assert [(font["familyName"], font["isCustomFont"]) for font in fonts] == [(family, True)]


def test_numbers_and_units_keep_their_order_amid_arabic(viewer, subjects):
    viewer.show(item=first(subjects, 3, "ar").item_id, system=SHAKY)
    prose = viewer.page.locator("#answers .prose").first
    assert prose.text_content() == ARABIC
    lefts = prose.evaluate("""(p) => {
        p.style.whiteSpace = "pre";
        const texts = document.createTreeWalker(p, NodeFilter.SHOW_TEXT), lefts = [];
        while (texts.nextNode()) for (let at = 0; at < texts.currentNode.length; at++) {
            const range = new Range();
            range.setStart(texts.currentNode, at), range.setEnd(texts.currentNode, at + 1);
            lefts.push(range.getBoundingClientRect().left);
        }
        return lefts;
    }""")
    left_to_right = "".join(sign for _, sign in sorted(zip(lefts, ARABIC, strict=True)))
    amounts = ["-4%", "2023-08-13", "<0.2", "3.5-9.5", "6.61 10^9/L"]
    assert re.fullmatch(r"\." + ".+".join(map(re.escape, amounts)) + ".+", left_to_right)
