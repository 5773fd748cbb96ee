"""A private study on scans, from `lumesage init` to what an endpoint receives."""

import base64
import io
import json
import re
import shutil
from datetime import date, timedelta

import pytest
from fake_endpoint import FakeEndpoint, prompt_text
from PIL import Image
from report_pages import editions, english_on_chinese_pages
from workspaces import Workspace

from lumesage.core.dates import find_dates
from lumesage.core.pdf import open_pdf
from lumesage.core.settings.ocr import Ocr
from lumesage.pages.ocr.reader import PageReader

pytestmark = [pytest.mark.pipeline, pytest.mark.xdist_group("private scans")]


@pytest.fixture(scope="module")
def server():
    with FakeEndpoint() as running:
        yield running


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """Plays the hospital: one patient's reports, with names and recaps, and their truth."""
    workspace = Workspace.from_checkout(tmp_path_factory.mktemp("source") / "checkout")
    shape = ("cohort=tiny", "cohort.patients=1", "printing.recaps=true")
    workspace.run("lumesage", "configure", *shape)
    workspace.run("snakemake", "data", "results/truth/fields.parquet")
    return workspace


def settings(server, *more):
    return (
        *("lumesage", "configure", "--reset", "ocr=bundled", "system=[baseline,endpoint]"),
        *(f"system.endpoint.base_url={server.base_url}", "system.endpoint.model=fake"),
        *("visibility=summary_masked", "privacy.shift_dates=true", "items.per_task=2"),
        *("tasks=[1,4,7]", "languages=[zh]", *more),
    )


@pytest.fixture(scope="module")
def study(source, server, tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("private") / "study")
    source.run("lumesage", "init", workspace.root)
    made, data = source.root / "results/cohort", workspace.root / "data"
    shutil.copytree(made / "reports", data / "reports", dirs_exist_ok=True)
    shutil.copy(made / "synthetic-workbook.xlsx", data / "workbook.xlsx")
    # The first report gets a page of noise in front.
    report = min(data.rglob("*.pdf"))
    with open_pdf(report) as pdf:
        pages = [page.to_image(resolution=150).original.convert("L") for page in pdf.pages]
    noise = Image.effect_noise((124, 175), 60).resize(pages[0].size, Image.Resampling.BICUBIC)
    noise.save(report, save_all=True, append_images=pages, resolution=150, quality=90)
    workspace.run(*settings(server))
    workspace.run("snakemake")
    return workspace


@pytest.fixture(scope="module")
def received(study, server, tmp_path_factory):
    """All the text that reached the endpoint, and all that can be read on its images."""
    reader = PageReader(Ocr(weights="bundled"), tmp_path_factory.mktemp("reader"))
    urls = set(re.findall(r"base64,([^\"]+)", json.dumps(server.requests)))
    images = [Image.open(io.BytesIO(base64.b64decode(url))) for url in sorted(urls)]
    assert images and not any(image.getexif() for image in images)
    read = ["".join(reader.read_image(image).texts) for image in images]
    return "\n".join([*map(prompt_text, server.requests), *read]).replace(" ", "")


def printed(source, *roles):
    fields = source.table("truth/fields")
    texts = set(fields[fields["role"].str.startswith(roles)]["text"].str.replace(" ", ""))
    assert texts
    return texts


def test_no_identifier_reaches_the_endpoint(source, received):
    assert [text for text in printed(source, "id_") if len(text) > 1 and text in received] == []


def test_no_recap_reaches_the_endpoint_but_every_result_does(source, received):
    recaps = {text for text in printed(source, "summary", "panel_summary") if len(text) > 12}
    assert recaps and [text for text in recaps if text in received] == []
    assert [value for value in printed(source, "value") if value not in received] == []


def test_dates_are_shifted_alike_on_every_track(study, received):
    (days,) = set(study.table("split/aliases")["days_shifted"])
    real = {moment.date() for moment in study.table("intake/visits")["registered_at"]}
    seen = set(find_dates(received))
    assert seen >= {day + timedelta(days) for day in real}
    assert seen.isdisjoint(real) and max(seen) < date.today()
    correct = study.table("scores").query(
        "system == 'baseline' and metric == 'correct' and task != 7"
    )
    assert correct.groupby("track")["value"].mean().min() > 0.8


def test_results_and_file_names_carry_pseudonyms_only(study):
    links = study.table("split/aliases")
    results = study.root / "results"
    written = [str(path.relative_to(results)) for path in (results / "shown").rglob("*")]
    written += [path.read_text(encoding="utf-8") for path in results.glob("[rs]*/*.html")]
    tables = ("items", "prompts", "replies", "scores", "calls/endpoint", "analysis/patients")
    written += [study.table(name).to_csv() for name in tables]
    everything = "\n".join(written)
    assert not [real for real in (*links["patient_id"], *links["visit_id"]) if real in everything]
    assert set(study.table("scores").query("task != 7")["patient_id"]) == set(
        links["patient_alias"]
    )


def test_the_item_pages_name_no_real_id_and_no_file(study):
    shards = (study.root / "results/report/items").rglob("*.js")
    written = "\n".join(f"{path.name} {path.read_text(encoding='utf-8')}" for path in shards)
    links, located = study.table("split/aliases"), study.table("facts/locations")
    real = {*links["patient_id"], *links["visit_id"], *located["field_id"], ".pdf", "/pages/"}
    assert [name for name in real if name in written] == []
    assert f'"../shown/{links["patient_alias"][0]}/' in written and '["row",' in written


def test_the_public_edition_has_no_pseudonym_and_no_page(study):
    private, public = editions(study.root)
    links = study.table("split/aliases")
    for secrets in (links["patient_alias"], links["visit_alias"], ["../shown/"]):
        assert any(secret in private for secret in secrets)
        assert [secret for secret in secrets if secret in public] == []
    assert [name for name in (*links["patient_id"], *links["visit_id"]) if name in public] == []


def test_an_unreadable_page_is_shown_in_the_report_and_the_rest_go_on(study):
    assert list(study.table("ocr/unread")["page"]) == [1]
    page = (study.root / "results/report/alignment.html").read_text(encoding="utf-8")
    assert "file 1, page 1: " in page and english_on_chinese_pages(study.root) == []
    assert set(study.table("facts/locations")["basis"]) == {"aligned"}
    assert len(study.table("facts/locations")) == len(study.table("facts/facts"))


def test_a_leak_in_the_pixels_stops_the_run_before_any_call(study, server, tmp_path):
    copy = study.copy(tmp_path / "study")
    alias = copy.table("split/aliases")["patient_alias"][0]
    shown = copy.table(f"shown/{alias}")
    unburnt = copy.table(f"pages/{alias}")["image"].iloc[-1]
    shutil.copy(copy.root / unburnt, copy.root / shown["image"].iloc[-1])
    calls = len(server.requests)
    copy.run(*settings(server, "system.endpoint.temperature=1"))
    done = copy.attempt("snakemake", "--forcerun", "check_prompts")
    assert done.returncode != 0 and "Traceback" not in done.stdout
    for kind in ("identifier", "masked summary", "another patient"):
        assert kind in done.stdout.partition("error: ")[2]
    assert len(server.requests) == calls
    hits = (copy.root / "results/logs/leaks.txt").read_text(encoding="utf-8").splitlines()
    keys = ",".join(hit.split()[0] for hit in hits)
    copy.run(*settings(server, f"accepted_leaks=[{keys}]"))
    copy.run("snakemake")
    page = (copy.root / "results/report/protocol.html").read_text(encoding="utf-8")
    assert f"accepted as harmless: {len(hits)}" in page


def test_no_log_record_or_name_of_a_result_has_a_real_id_or_a_file_name(study):
    links, root = study.table("split/aliases"), study.root
    reports = sorted(path.name for path in (root / "data").rglob("*.pdf"))
    folders = "results/logs", "results/provenance", ".snakemake"
    kept = [path for name in folders for path in (root / name).rglob("*") if path.is_file()]
    written = "\n".join(path.read_text(encoding="utf-8") for path in kept)
    written += "\n".join(str(path.relative_to(root)) for path in (root / "results").rglob("*"))
    assert [x for x in (*links["patient_id"], *links["visit_id"], *reports) if x in written] == []
    assert "page 1, was not read" in written and "(in full: .lumesage/messages/rows.txt)" in written
    assert reports[0] in (root / ".lumesage/messages/rows.txt").read_text(encoding="utf-8")
    row = f"{links['patient_alias'][0]},S0001,S0001/{reports[0]}"
    assert row in (root / ".lumesage/pseudonyms.csv").read_text(encoding="utf-8")
