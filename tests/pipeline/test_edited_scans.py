"""Items' edits on a private study's scans, with pseudonyms, shifted dates and masked summaries."""

import json
import shutil
from collections import Counter
from datetime import date, timedelta

import pytest
from workspaces import Workspace

from lumesage.core.records.items import Item, Prompt, decode
from lumesage.core.settings.ocr import Ocr
from lumesage.core.tables import read_table
from lumesage.pages.ocr.reader import PageReader
from lumesage.systems.baseline.reading import PromptReading

pytestmark = [pytest.mark.pipeline, pytest.mark.long, pytest.mark.xdist_group("edited scans")]

CHECKED = ("results/shown/leakage-check.json", "results/shown/contact-sheet.html")
SETTINGS = (
    *("lumesage", "configure", "--reset", "ocr=bundled", "tasks=[5,7,8]"),
    *("visibility=summary_masked", "privacy.shift_dates=true"),
)


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("edited")
    source, workspace = Workspace.from_checkout(folder / "checkout"), Workspace(folder / "study")
    source.run("lumesage", "configure", "cohort=tiny", "cohort.patients=1")
    source.run("snakemake", "data")
    source.run("lumesage", "init", workspace.root)
    made, data = source.root / "results/cohort", workspace.root / "data"
    shutil.copytree(made / "reports", data / "reports", dirs_exist_ok=True)
    shutil.copy(made / "synthetic-workbook.xlsx", data / "workbook.xlsx")
    workspace.run(*SETTINGS)
    workspace.run("snakemake", *CHECKED)
    return workspace


def items(study):
    return read_table(study.root / "results/items.parquet", Item)


@pytest.fixture(scope="module")
def shown(study):
    """Each edit with its report as a track shows it. Track A's is read from its images."""
    reading = PromptReading(PageReader(Ocr(weights="bundled"), study.root / ".lumesage"))
    by_id, found = {item.item_id: item for item in items(study)}, []
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(study.root)
        for prompt in read_table(study.root / "results/prompts.parquet", Prompt):
            item, reports = by_id[prompt.item_id], reading.read(prompt.decoded()).reports
            report_of = dict(zip(item.visit_ids, reports, strict=True))
            found += [(prompt.track, e, report_of[e.visit_id]) for e in decode(item.edits)]
    return found


def of_kind(shown, kind):
    found = [(edit, report) for _, edit, report in shown if edit.kind == kind]
    tracks = Counter(track for track, edit, _ in shown if edit.kind == kind)
    assert tracks["A"] == tracks["B"] == tracks["C"] > 0
    return found


def test_a_hidden_cell_is_absent_and_a_retyped_one_present_on_every_track(study, shown):
    names = study.table("facts/facts").set_index("field_id")["raw_name"]
    retyped = of_kind(shown, "retype")
    assert {edit.text is None for edit, _ in retyped} == {True, False}
    for edit, report in retyped:
        # A row with no value is read as prose.
        cells = [getattr(row, edit.cell) for row in report.find_all(names[edit.field_id], None)]
        assert cells == [edit.text] or (edit.cell, edit.text, cells) == ("value", None, [])


def test_added_rows_are_on_the_last_page_on_every_track(shown):
    for edit, report in of_kind(shown, "add_page"):
        last = max(line.page or 0 for line in report.lines)
        added = [(row.name, row.value) for row in report.rows if row.page == last]
        assert added == [row[1:3] for row in edit.rows]


def test_a_redated_report_is_moved_from_its_shifted_date(study, shown):
    links = study.table("split/aliases").merge(study.table("intake/visits"))
    for edit, report in of_kind(shown, "redate"):
        visit = links.set_index("visit_alias").loc[edit.visit_id]
        moved = timedelta(int(visit["days_shifted"]) + edit.days)
        assert date.fromisoformat(report.day) == visit["registered_at"].date() + moved


def test_every_edit_is_read_back_and_every_edited_page_is_on_the_contact_sheet(study):
    check, sheet = ((study.root / name).read_text(encoding="utf-8") for name in CHECKED)
    images = list((study.root / "results/shown/edited").rglob("*.jpg"))
    expected = {"pages": len(images), "unverified_pages": 0, "unverified_items": []}
    assert json.loads(check)["edits"] == expected
    assert {image.parent.name for image in images} == {
        "scenarios",
        *study.table("split/aliases")["patient_alias"],
    }
    assert [image.name for image in images if image.name not in sheet] == []


def test_pinned_readings_refill_the_store(study, tmp_path):
    copy = study.copy(tmp_path / "study")
    shutil.rmtree(copy.root / ".lumesage/store")
    said = copy.run("snakemake", *CHECKED, "--forcerun", "edit", "draw_scenarios")
    assert said.count("not read back as meant; OCR read 0\n") == 2
