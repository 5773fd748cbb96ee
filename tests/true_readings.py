"""What a faultless OCR would read on printed pages."""

from lumesage.core.records.pages import PageText
from lumesage.pages.ocr.text_boxes import even_edges

_FIGURES = ("id_barcode", "id_qr", "stamp", "watermark", "histogram")


def true_reading(printed, page, size=(1240, 1754), document_id="report.pdf"):
    """With the role of each text box."""
    own = [t for t in printed if t.page == page and t.text and t.role not in _FIGURES]
    quads = [[round(at * size[n % 2]) for n, at in enumerate(text.quad)] for text in own]
    texts = [text.text for text in own]
    edges = list(map(even_edges, texts))
    reading = PageText("P1", document_id, page, "", *size, texts, quads, [1.0] * len(own), edges)
    return reading, [text.role for text in own]
