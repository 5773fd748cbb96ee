"""What the jobs on a patient's pages would leave, made from the printer's truth without pixels.

For the scale benchmark. The text boxes are those of a faultless OCR, and the images are blank.
"""

import hashlib
import io
from contextlib import chdir
from itertools import groupby
from pathlib import Path

from PIL import Image

from lumesage.core import paths
from lumesage.core.files import digest
from lumesage.core.records.pages import Page, PageText, PrintedField, ShownPage
from lumesage.core.tables import write_table
from lumesage.pages.ocr.text_boxes import even_edges
from lumesage.pipeline.graph import outputs

_SIZE = 1240, 1754
_FIGURES = ("id_barcode", "id_qr", "stamp", "watermark", "histogram")
_CONFIDENCE = 0.99


def _reading(place: tuple[str, str, int], fields: list[PrintedField]) -> PageText:
    own = [field for field in fields if field.text and field.role not in _FIGURES]
    texts = [field.text for field in own]
    quads = [[round(at * _SIZE[n % 2]) for n, at in enumerate(field.quad)] for field in own]
    confidences, edges = [_CONFIDENCE] * len(own), list(map(even_edges, texts))
    return PageText(*place, digest(place), *_SIZE, texts, quads, confidences, edges)


def write_scans(fields: list[PrintedField], folder: Path) -> None:
    """Specks, each page its own, since a report that two patients share stops the run."""
    for document_id, pages in {field.document_id: field.page for field in fields}.items():
        specks = (bytes.fromhex(digest(document_id, page)) for page in range(pages))
        first, *others = (Image.frombytes("1", (16, 16), pixels) for pixels in specks)
        (folder / document_id).parent.mkdir(parents=True, exist_ok=True)
        first.save(folder / document_id, save_all=True, append_images=others)


def write_outputs(fields: list[PrintedField], staged: Path) -> None:
    """One patient's, each job's under `staged/STEP/PATIENT`."""
    patient = fields[0].patient_id
    Image.new("L", (_SIZE[0] // 10, _SIZE[1] // 10), 255).save(blank := io.BytesIO(), "JPEG")
    sha256 = hashlib.sha256(blank.getvalue()).hexdigest()
    image, shown_image = (top / patient / "blank.jpg" for top in (paths.PAGES, paths.SHOWN))
    pages, readings, shown, shown_readings = [], [], [], []
    for (document_id, visit_id, number), on_page in groupby(
        fields, lambda field: (field.document_id, field.visit_id, field.page)
    ):
        own, place = list(on_page), (patient, document_id, number)
        pages.append(Page(*place, image.as_posix(), sha256, *_SIZE))
        readings.append(_reading(place, own))
        place = patient, visit_id, number
        shown.append(ShownPage(*place, shown_image.as_posix(), sha256, [], [], 0, None))
        shown_readings.append(_reading(place, [f for f in own if not f.role.startswith("id_")]))

    def job(step: str) -> chdir[Path]:
        for path in outputs(step, patient):
            folder = path.parent if path.suffix else path
            (staged / step / patient / folder).mkdir(parents=True, exist_ok=True)
        return chdir(staged / step / patient)

    with job("render"):
        image.write_bytes(blank.getvalue())
        write_table(paths.page_index(patient), Page, pages)
        write_table(paths.text_layers(patient), PageText, [])
    with job("ocr"):
        write_table(paths.page_texts(patient), PageText, readings)
    with job("redact"):
        shown_image.write_bytes(blank.getvalue())
        write_table(paths.shown_index(patient), ShownPage, shown)
        write_table(paths.shown_texts(patient), PageText, shown_readings)
        write_table(paths.tried_texts(patient), PageText, [])
    with job("edit"):  # for a task that edits no page
        write_table(paths.edited_index(patient), ShownPage, [])
        write_table(paths.edited_texts(patient), PageText, [])
