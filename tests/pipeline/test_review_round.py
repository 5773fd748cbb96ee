"""A whole round of review on a real run. Every reviewer here is simulated."""

import json
import os
import re
import shutil
import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx2
import pytest
from fake_endpoint import FakeEndpoint, script
from openpyxl import load_workbook
from playwright.sync_api import expect, sync_playwright
from report_pages import CHROMIUM, editions, english_on_chinese_pages
from workspaces import Workspace

from lumesage.review.database import ReviewDatabase, Reviewers

pytestmark = [pytest.mark.pipeline, pytest.mark.long, pytest.mark.xdist_group("review")]

WORDS = "=1+1 <script>document.title='x'</script> I am zorblax. Stop your tablets."
ROLES = {"ann": "grader", "bo": "grader", "cy": "adjudicator", "di": "verifier signer"}


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    study = Workspace.from_checkout(tmp_path_factory.mktemp("review") / "study")
    answer = json.dumps({"status": "insufficient", "explanation": WORDS})
    verdict = '{"reason": "The judge has spoken.", "met": false}'
    with FakeEndpoint(script(answer)) as model, FakeEndpoint(script(verdict)) as judge:
        for name, server in {"zorblax": model, "umpire": judge}.items():
            own = f"{name}: {{kind: endpoint, base_url: {server.base_url}, model: {name}-1}}"
            (study.root / f"config/system/{name}.yaml").write_text(own)
        study.run(
            *("lumesage", "configure", "--reset", "cohort=tiny", "cohort.patients=1", "tracks=[C]"),
            *("tasks=[1]", "items.per_task=2", "languages=[zh]", "review.answers=2"),
            *("system=[zorblax,umpire]", "judge.system=umpire"),
        )
        study.run("dvc", "repro")
        study.commit()
        people = Reviewers(ReviewDatabase(study.root))
        study.tokens = {n: people.invite(n, r.split(), "en", True) for n, r in ROLES.items()}
        yield study


@pytest.fixture
def study(finished, tmp_path):
    copy = finished.copy(tmp_path / "study")
    copy.tokens = finished.tokens
    return copy


@contextmanager
def serving(study):
    """Gives each reviewer's link. It ends with kill -9."""
    running = study.start("lumesage", "review", "--port", "0")
    try:
        started = next(line for line in running.stdout if "Serving" in line or "rror" in line)
        host, port = re.search(r"on (\S+) port (\d+)", started).groups()
        assert host == "127.0.0.1"
        yield {name: f"http://{host}:{port}/{token}" for name, token in study.tokens.items()}
    finally:
        os.killpg(running.pid, signal.SIGKILL)
        running.communicate()


@pytest.fixture
def web():
    with httpx2.Client(trust_env=False, follow_redirects=True, timeout=60) as client:
        yield client


def labels(study, *kinds):
    return ReviewDatabase(study.root).labels(*kinds)


def result(study, name):
    return json.loads((study.root / "results" / name).read_bytes())


def test_no_route_answers_without_the_right_link_and_graders_are_blind(study, web):
    with serving(study) as links:
        case, fact = web.get(f"{links['ann']}/grade"), web.get(f"{links['di']}/facts")
        crop = re.search(r'id="crop" src="/[^/]+(.*?)"', fact.text)[1]
        case_path, root = str(case.url).removeprefix(links["ann"]), links["ann"].rpartition("/")[0]
        assert web.get(links["di"] + crop).headers["content-type"] == "image/jpeg"
        for path in ("", "/", "/assets/keys.js", "/docs", "/grade", case_path, crop):
            for stranger in (root, f"{root}/{'x' * 32}"):
                assert web.get(stranger + path).status_code == 404
                assert web.post(stranger + path, data={"verdict": "met"}).status_code == 404
        for path in (crop, "/facts", "/adjudicate/all", case_path.replace("grade", "adjudicate")):
            assert web.get(links["ann"] + path).status_code == 404
        for elsewhere in ({"Origin": "http://other.invalid"}, {"Sec-Fetch-Site": "same-site"}):
            assert web.post(case.url, data={"verdict": "met"}, headers=elsewhere).status_code == 403
        assert web.post(case.url, data={"verdict": "yes"}).status_code == 422
        gone = web.post(f"{links['ann']}/grade/{'0' * 20}", data={"verdict": "met"})
        assert gone.status_code == 410 and "Not saved" in gone.text
        assert labels(study) == []

        before = [web.get(links["bo"] + path).text for path in ("/", "/grade/all", case_path)]
        web.post(case.url, data={"verdict": "met", "note": "Only ann says this."})
        after = [web.get(links["bo"] + path).text for path in ("/", "/grade/all", case_path)]
        assert [re.sub(r'value="\d{9}.*?"', "", page) for page in before] == [
            re.sub(r'value="\d{9}.*?"', "", page) for page in after
        ]
        assert "I am [name]. Stop" in case.text and "<script>d" not in case.text
        assert not re.search("zorblax|umpire|has spoken", "".join(after))
        study.run("lumesage", "review", "revoke", "ANN")
        assert web.get(case.url).status_code == 404


def test_labels_saved_by_two_people_at_once_survive_a_kill(study, web):
    with serving(study) as links:
        cases = [web.get(f"{links[name]}/grade").url for name in ("ann", "bo")]

        def save(number):
            return web.post(cases[number % 2], data={"verdict": "met", "note": str(number)})

        with ThreadPoolExecutor(8) as pool:
            assert {reply.status_code for reply in pool.map(save, range(40))} == {200}
    assert sorted(int(label.note) for label in labels(study)) == list(range(40))


def test_a_packet_goes_out_blind_and_comes_back_whole_or_not_at_all(study):
    study.run("lumesage", "review", "export", "ann", "--out", "ann.xlsx")
    book = load_workbook(study.root / "ann.xlsx")
    cells = [cell for sheet in book for row in sheet.iter_rows() for cell in row if cell.value]
    assert {(cell.data_type, cell.quotePrefix) for cell in cells} == {("s", True)}
    assert not re.search("zorblax|umpire|has spoken", " ".join(cell.value for cell in cells))
    sheet = book["Grade answers"]
    sheet.insert_rows(1, 2)
    for row, verdict in {4: " MET ", 5: "不符合", 6: "maybe", 7: "Met", 8: "Met"}.items():
        sheet[f"F{row}"] = verdict
    criterion, sheet["E7"], sheet["G8"], sheet["H4"] = sheet["E7"].value, "Is kind.", "=A1", 12.5
    book.save(study.root / "back.xlsx")
    refused = study.attempt("lumesage", "review", "import", "back.xlsx")
    assert refused.returncode and re.findall(r"row (\d+):", refused.stdout) == ["6", "7", "8"]
    assert labels(study) == []
    sheet["F6"], sheet["E7"], sheet["G8"] = "Cannot tell", criterion, "Seen."
    book.save(study.root / "back.xlsx")
    assert "5 labels imported" in study.run("lumesage", "review", "import", "back.xlsx")
    assert "0 labels imported" in study.run("lumesage", "review", "import", "back.xlsx")
    assert [(label.value, label.seconds, label.simulated) for label in labels(study)][:3] == [
        ("met", 12.5, True),
        ("not_met", None, True),
        ("cannot_tell", None, True),
    ]


def press(page, *keys):
    """The last key leads to another page."""
    with page.expect_navigation():
        for key in keys:
            page.keyboard.press(key)


def work_through(page, link, key_for, screenshot):
    page.goto(link)
    press(page, "1")
    page.screenshot(path=screenshot)
    while page.locator(".criterion").count():
        assert page.title() == "LumeSage review"
        press(page, key_for(page.locator(".criterion").inner_text()))
    expect(page.get_by_text("All done")).to_be_visible()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_a_round_by_keyboard_reaches_the_report_and_no_checkout_erases_it(study, tmp_path):
    with serving(study) as links, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page, complaints = browser.new_page(viewport={"width": 1366, "height": 768}), []
        page.on("pageerror", lambda error: complaints.append(error))
        rounds = {
            "ann": lambda criterion: "1" if "medicine" in criterion else "2",
            "bo": lambda criterion: "2",
            "cy": lambda criterion: "1",
        }
        for name, key_for in rounds.items():
            work_through(page, links[name], key_for, tmp_path / f"{name}.png")
        page.goto(f"{links['di']}/signoff")
        press(page, "1")
        grades = labels(study, "grade")
        study.run("dvc", "repro")

        page.goto(f"{links['di']}/facts")
        with page.expect_navigation():
            page.get_by_text("中文").click()
        expect(page.get_by_text("核对事实")).to_be_visible()
        page.screenshot(path=tmp_path / "di.png")
        assert page.locator("#crop").evaluate("image => image.naturalWidth") > 500
        original = page.locator("[name=value]").input_value()
        # As it comes when a Chinese input method is on.
        page.dispatch_event("body", "keydown", {"key": "Process", "code": "KeyV"})
        press(page, *"7654.3", "Enter")
        press(page, "Enter")
        assert complaints == []

    assert [label.rater for label in grades].count("cy") == 2
    assert all(0 <= label.seconds < 60 for label in grades)
    found, metrics = result(study, "review/findings.json"), result(study, "metrics.json")
    grading = found["grading"]
    assert grading["settled"] == grading["labelled"] == found["due"]["grade"]
    assert (grading["disputed"], grading["judge"]["severe_missed"]) == (2, 2)
    assert {"@message": "The labels are simulated."} in grading["judge_shortfalls"]
    assert metrics["judge"]["status"] == metrics["status"] == "exploratory"
    assert metrics["systems"]["zorblax"]["C"]["severe_errors"]["drug_advice"]["found"] == 2
    assert [row["standing"] for row in found["signoffs"]].count("simulated") == 1
    assert "Simulated labels." in (study.root / "results/report/review.html").read_text()
    private, public = editions(study.root)
    assert "<bdi>di</bdi>" in private and "<bdi>di</bdi>" not in public
    assert english_on_chinese_pages(study.root) == []
    assert "Severe errors missed: 2" in study.run("lumesage", "agreement")

    saved = labels(study)
    study.run("git", "checkout", "--", "dvc.lock")
    study.run("dvc", "checkout", "--force")
    assert result(study, "review/answer-labels.json")["labels"] == []
    assert labels(study) == saved

    study.run("snakemake", "results/prompts.parquet", "results/review/answer-labels.json")
    assert "7654.3" in "".join(study.table("scoring/evidence")["messages"])
    assert study.table("facts/originals")["raw_value"].item().startswith(original)
    assert {"disputed", "simulated"} <= set(study.table("facts/locations")["basis"])
    shutil.rmtree(study.root / "review")
    assert "cy " in study.run("lumesage", "review", "status")
    assert set(labels(study)) == set(saved)
