"""Synthetic pages with exact truth, for measuring a page reader or a de-identifier."""

import io
import random
import re
from collections import defaultdict
from copy import copy
from datetime import datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from PIL import Image

from lumesage.core.content import load_content
from lumesage.core.records.cohort import ExamRow, LabRow, Sex, Visit
from lumesage.core.records.items import CELLS
from lumesage.synthetic import checkups
from lumesage.synthetic.checkups import INSTITUTIONS
from lumesage.synthetic.layouts import Layout, Sample, layout_named
from lumesage.synthetic.physiology import Person, Test, full_catalogue
from lumesage.synthetic.printer import Printed, captures, pictures, truth, write_pdf
from lumesage.synthetic.report_content import FLAGS, Checkup
from lumesage.synthetic.report_layout import Edition, lay_out

# People who are sent for tests are less well than those at a check-up, so slips have more flags.
_ILLNESS = 2.0
_RANGE_LEFT_BLANK = 0.03

QUALITIES = ("clean", "scanned", "photographed")


@cache
def _slip_words() -> Any:
    return load_content("synthetic/slips.yaml")


@cache
def _exams() -> Any:
    return load_content("synthetic/exams.yaml")


def _respelled(text: str | None, sample: Sample) -> str | None:
    """The text as this laboratory spells it. Chinese keys replace only whole cells."""
    if text is None or text in sample.respelled:
        return text and sample.respelled[text]
    for old, new in sample.respelled.items():
        if not re.search("[一-鿿]", old):
            text = text.replace(old, new)
    return text


def _row(visit: Visit, test: Test, name: str, value: str, sample: Sample, blank: bool) -> LabRow:
    assert visit.sex is not None
    reference = None if blank else test.range_for(visit.sex)
    dashed = reference and re.sub(r"(?<=\d)-(?=\d)", sample.dash, reference)
    return LabRow(
        *(test.id, visit.patient_id, visit.visit_id, "", 0, 0),
        raw_name=name[: sample.longest_name],
        raw_value=_respelled(value, sample),
        unit_raw=_respelled(test.unit, sample),
        range_raw=_respelled(dashed, sample),
        flag_raw=checkups.printed_flag(value, reference),
    )


def specimen_checkup(name: str, layout: Layout, seed: int) -> Checkup:
    rng, sample, words = random.Random(f"{name}/{seed}"), layout.sample, _slip_words()
    sex: Sex = "female" if rng.random() < 0.5 else "male"
    tests = [
        test.model_copy(update=words["tests"].get(test.id, {})) for test in full_catalogue().tests
    ]
    by_id, person = {test.id: test for test in tests}, Person(sex, tests, rng)
    person.traits = {trait: _ILLNESS * max(level, -2.5) for trait, level in person.traits.items()}
    panels = {panel.name: panel.tests for panel in full_catalogue().panels}
    ordered = [
        (panel, by_id[test.id], rng.choice([test.name, test.name, *test.also]))
        for panel in rng.choice(sample.panels)
        for test in panels[panel]
    ]
    moment = datetime(2021, 1, 4, 7, 30) + timedelta(rng.randrange(700), rng.randrange(7200))
    age, institution = rng.randint(24, 66), rng.choice(INSTITUTIONS)
    history: list[Checkup] = []
    for year in range(3):
        number = f"{rng.choice(('TJ', ''))}{moment:%y%m%d}{rng.randrange(10_000):04d}"
        visit = Visit(f"{name}-{seed}", number, moment, "", 0, sex, age + year)
        visit, results = visit._replace(institution=institution), person.results()
        labs = [
            _row(
                visit, test, spelling, results[test.id], sample, rng.random() < _RANGE_LEFT_BLANK
            )._replace(
                panel=panel if sample.names_panels else None,
                method=words["methods"].get(test.id) or words["methods"].get(panel),
                dated_at=moment if layout.table.title else None,
            )
            for panel, test, spelling in ordered
        ]
        codes = {test.id: test.code for _, test, _ in ordered if test.code}
        checkup = Checkup(visit, labs, [], tuple(history), codes)
        history.append(_as_whole_report(checkup, person, rng) if sample.whole_report else checkup)
        person.age_by(1)
        moment += timedelta(rng.randrange(355, 375))
    return history[-1]


def _as_whole_report(checkup: Checkup, person: Person, rng: random.Random) -> Checkup:
    """The check-up with vitals, exams and a summary added."""
    visit, content = checkup.visit, _exams()
    cases = {exam["name"]: checkups.finding_of(exam, person.traits) for exam in content["exams"]}
    exams = [
        ExamRow(visit.patient_id, visit.visit_id, "", 0, name, case["finding"], case["conclusion"])
        for name, case in cases.items()
    ]
    usual = checkups.usual_conclusions(content["exams"])
    # Weight and blood pressure stay in their usual spread.
    build = copy(person)
    build.traits = {trait: level / _ILLNESS for trait, level in person.traits.items()}
    visit = checkups.with_vitals(visit, build, checkups.adult_height(person, rng), rng)
    summary = checkups.summary(checkup.labs, exams, usual, content["summary"])
    return checkup._replace(visit=visit._replace(summary=summary), exams=exams)


class Row(NamedTuple):
    """A lab result exactly as printed. `box` goes round these five cells."""

    page: int
    name: str
    value: str
    unit: str | None
    range: str | None
    flag: str | None
    box: list[float]
    panel: str | None
    field_id: str


class Identifier(NamedTuple):
    """One line of an identifier, without its label. A symbol's `text` is what it encodes."""

    page: int
    kind: str
    text: str
    box: list[float]
    quad: list[float]


class Specimen(NamedTuple):
    pages: list[Image.Image]
    rows: list[Row]
    texts: list[Printed]
    identifiers: list[Identifier]
    dpi: int
    # Degrees clockwise, for each page.
    turns: list[int]

    def save_pdf(self, path: Path) -> None:
        write_pdf(path, self.pages, self.dpi)


def _rows(checkup: Checkup, texts: list[Printed]) -> list[Row]:
    cells = defaultdict(list)
    for text in texts:
        if text.role in CELLS:
            cells[text.field_id].append(text)
    rows = []
    for lab in checkup.labs:
        own = cells[lab.field_id]
        name, value, unit, reference, mark = (
            "".join(cell.text for cell in own if cell.role == role) for role in CELLS
        )
        lefts, tops, rights, bottoms = zip(*(cell.box for cell in own), strict=True)
        box = [min(lefts), min(tops), max(rights), max(bottoms)]
        flag = FLAGS[lab.flag_raw] if mark and lab.flag_raw else None
        printed = name, value, unit or None, reference or None, flag
        rows.append(Row(own[0].page, *printed, box, lab.panel, lab.field_id))
    return rows


def _compressed(picture: Image.Image, quality: int | None) -> Image.Image:
    if quality:
        picture.save(jpeg := io.BytesIO(), "JPEG", quality=quality)
        picture = Image.open(jpeg)
    return picture.convert("RGB")


def specimen(
    layout: str,
    quality: str = "clean",
    seed: int = 0,
    *,
    turn: int | None = None,
    recaps: bool = False,
) -> Specimen:
    """Prints one synthetic report.

    The layout and the seed decide its content. `turn` rotates every page, and without it the
    quality decides.
    """
    checkup = specimen_checkup(layout, layout_named(layout), seed)
    edition = Edition("synthetic", True, None, layout, quality, identifiers=True, recaps=recaps)
    report = lay_out(checkup, edition)
    taken = captures(checkup.document_id, report, turn)
    texts = list(truth(report, taken))
    identifiers = [
        Identifier(text.page, text.role.removeprefix("id_"), text.text, text.box, text.quad)
        for text in texts
        if text.role.startswith("id_")
    ]
    pages = [_compressed(picture, taken[0].jpeg) for picture in pictures(report, taken)]
    turns = [capture.turn for capture in taken]
    return Specimen(pages, _rows(checkup, texts), texts, identifiers, taken[0].dpi, turns)
