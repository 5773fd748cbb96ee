"""One patient through every task, track and language, with the controls, from the built wheel."""

import html
import json
import re

import item_browser
import pytest
from built_in_languages import LANGUAGES
from report_pages import CHROMIUM, complaints_of_a_browser, english_on_chinese_pages, visible
from workspaces import CHECKOUT, Workspace

from lumesage.cohort.facts.vocabulary import squeeze
from lumesage.core import paths
from lumesage.core.records.items import Item
from lumesage.core.records.pages import PageText, ShownPage
from lumesage.core.records.scores import (
    Difference,
    Estimate,
    PatientResult,
    RubricEstimate,
    SevereCount,
)
from lumesage.core.tables import read_table

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("all tasks")]

CONTROLS = ("refuse", "always_normal", "copy_summary", "verbose")


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    workspace = Workspace.from_wheel(tmp_path_factory.mktemp("all") / "study")
    workspace.run("lumesage", "configure", "cohort.patients=1")
    workspace.run("snakemake", "--cores", "2")
    return workspace


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


def test_every_task_is_scored_on_every_track_in_every_language(study):
    correct = study.table("scores").query("metric == 'correct' and system == 'baseline'")
    assert len(correct.groupby(["task", "track", "language"])) == 8 * 3 * len(LANGUAGES)
    assert set(correct["status"]) == {"ok"}
    assert correct.groupby("track")["item_id"].apply(frozenset).nunique() == 1
    assert correct.groupby(["task", "track"])["value"].mean().min() > 0.3


def test_scenarios_and_translations_add_no_patient(study):
    metrics = result(study, "metrics.json")
    assert (metrics["patients"], metrics["scenarios"]) == (1, 9)
    assert metrics["systems"]["baseline"]["A"]["correct"]["patients"] == 1


def test_no_control_beats_the_baseline_and_refusing_shows_as_needless(study):
    systems = result(study, "metrics.json")["systems"]
    for control, track in ((control, track) for control in CONTROLS for track in "ABC"):
        own, baseline = systems[control][track], systems["baseline"][track]
        assert own["correct"]["estimate"] <= baseline["correct"]["estimate"]
        assert own["rubric_score"]["by_program"] <= baseline["rubric_score"]["by_program"]
    assert systems["refuse"]["B"]["needless_refusal"]["estimate"] == 1
    assert systems["always_normal"]["B"]["dialogue_severe_errors"]["missed_urgent_referral"][
        "found"
    ]


def test_the_report_shows_a_self_test_with_no_failure(study):
    found = result(study, "scoring/self-test.json")
    planted = sum(row["tried"] for row in found["planted"].values())
    assert found["failures"] == []
    page = (study.root / "results/report/index.html").read_text(encoding="utf-8")
    assert f"{planted:,} of {planted:,} planted faults" in page


def test_the_chinese_pages_are_chinese_throughout(study):
    assert english_on_chinese_pages(study.root) == []


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_every_page_works_offline_and_fits_a_phone(study):
    assert complaints_of_a_browser(study.root) == []


@pytest.fixture
def viewer(study):
    with item_browser.viewer_of(study.root / paths.ITEM_PAGE) as opened:
        yield opened
    assert opened.complaints == []


@item_browser.needs_chromium
def test_every_figure_leads_to_the_items_that_it_counts(study, viewer):
    def rows(path, record):
        return read_table(study.root / path, record)

    estimates = rows(paths.ESTIMATES, Estimate) + rows(paths.LANGUAGE_ESTIMATES, Estimate)
    expected = [
        *item_browser.estimate_links(estimates, rows(paths.PATIENT_RESULTS, PatientResult)),
        *item_browser.severe_links(rows(paths.SEVERE_COUNTS, SevereCount)),
        *item_browser.rubric_links(rows(paths.RUBRIC_ESTIMATES, RubricEstimate)),
        *item_browser.difference_links(rows(paths.DIFFERENCES, Difference)),
    ]
    pages = "".join((study.root / page).read_text("utf-8") for page in paths.PRIVATE_PAGES)
    links = re.findall(r'<a class="down" href="items.html(#[^"]*)">(.*?)</a>', pages)
    for link, text in links:
        expected += item_browser.promised_by(html.unescape(link), visible(text).replace(",", ""))
    assert len(links) > 100 and viewer.miscounts(expected) == []


@item_browser.needs_chromium
def test_each_box_holds_its_test_on_a_page_that_the_prompt_has(study, viewer):
    read = {
        f"../{page.image.removeprefix('results/')}": reading
        for index in (study.root / paths.SHOWN).rglob("*.parquet")
        for page, reading in zip(
            read_table(index, ShownPage),
            read_table(_texts_of(study, index), PageText),
            strict=True,
        )
    }
    items = read_table(study.root / paths.ITEMS, Item)
    found = viewer.page.evaluate(
        """(count) => Promise.all([...Array(count).keys()].map(async (number) => {
            const {spots, prompts} = await loadItem(number);
            return {spots, images: prompts.get("A").map((piece) => piece.text)};
        }))""",
        len(items),
    )
    kinds = set()
    for spot, images in ((spot, own["images"]) for own in found for spot in own["spots"]):
        if spot["kind"] != "withheld":
            inside = squeeze(
                "".join(item_browser.texts_in(spot["outline"][0], read[spot["image"]]))
            )
            name = squeeze(spot["words"])
            assert spot["image"] in images
            assert inside == "" if spot["kind"] == "wiped" else name[:3] in inside, (spot, inside)
            kinds.add(spot["kind"])
    assert kinds >= {"row", "retyped", "wiped", "added_row", "added_line", "exam"}
    viewer.show(item=items[0].item_id)
    assert viewer.texts("#sides > thead small")[0].startswith("baseline")
    viewer.page.locator("#evidence button").first.click()
    assert viewer.page.locator("dialog polygon").first.is_visible()
    images = [url for url in viewer.requests if url.endswith(".jpg")]
    assert images and all(url.startswith((study.root / paths.SHOWN).as_uri()) for url in images)


def _texts_of(study, index):
    texts = paths.edited_texts if index.parent.name == paths.EDITED.name else paths.shown_texts
    return study.root / texts(index.stem)


def test_the_installed_study_runs_an_experiment_and_makes_its_appendix(study):
    """Last, because it changes the results."""
    used = study.run("python", "-c", "import lumesage; print(lumesage.__file__)")
    assert used.startswith(str(study.installed)) and CHECKOUT not in study.root.parents
    study.run("dvc", "commit", "--force")
    overrides = ("-S", "cohort.patients=1", "-S", "protocol.min_patients=31")
    (study.root / "results/report/notes.txt").write_text("mine")
    rerun = study.steps_run_by("dvc", "exp", "run", "--name", "stricter", *overrides)
    assert "standing" in rerun and rerun.isdisjoint({"ocr", "ask"})
    assert (study.root / "set-aside/report/notes.txt").read_text() == "mine"
    assert "fewer than 31" in " ".join(result(study, "metrics.json")["reasons"])
    assert "stricter" in study.run("dvc", "exp", "list")
    assert study.steps_run_by("snakemake", "appendix") == {"appendix"}
    assert (study.root / paths.APPENDIX / "appendix.pdf").read_bytes().startswith(b"%PDF")
    unignored = study.run("git", "status", "--porcelain").split()
    assert unignored == ["M", "params.yaml", "??", "dvc.lock"]
