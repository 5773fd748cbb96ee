"""Small text PDFs, written by hand with a standard Chinese font that needs no embedding."""

from pages.simulated_boxes import typed

SIZE = 10
_FONT = (
    "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts["
    "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/DW 1000/W[1 95 500]"
    "/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 2>>"
    "/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6"
    "/FontBBox[0 -200 1000 900]/Ascent 880/Descent -120>>>>]>>"
)
_LATIN = "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>"


def latin(text, x, y, size=SIZE):
    """In a font that pdfium can draw on any machine."""
    return f"BT /H {size} Tf {x} {y} Td ({text}) Tj ET\n"


def stream(commands, entries=""):
    return f"<<{entries}/Length {len(commands)}>>\nstream\n{commands}\nendstream"


def shown(text, x, y, size=SIZE, mode=0):
    return f"BT /F {size} Tf {mode} Tr {x} {y} Td <{text.encode('utf-16-be').hex()}> Tj ET\n"


def drawing(text, mode=0):
    """The commands that draw a page typed in columns. Mode 3 is invisible."""
    return "".join(shown(t, 40 + x * SIZE, 780 - y * SIZE, mode=mode) for x, y, t in typed(text))


def write_pdf(path, *drawings, page_entries="", resources="", catalog="", extra=()):
    """`extra` objects are numbered from the last page's on: from 6, in a file of one page."""
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(drawings)))
    objects = [
        f"<</Type/Catalog/Pages 2 0 R{catalog}>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(drawings)}>>",
        _FONT,
    ]
    for commands in drawings:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]{page_entries}"
            f"/Resources<</Font<</F 3 0 R/H{_LATIN}>>{resources}>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            stream(commands),
        ]
    objects += extra
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF\n"
    path.write_bytes((body + table + trailer).encode("ascii"))
    return path
