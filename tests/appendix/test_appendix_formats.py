"""Text stays text and fits its page in every format, and the authors' file is checked."""

import csv
import io
import re

import pdfplumber
import pytest
from pdfminer.converter import PDFLayoutAnalyzer

from lumesage.core.content import load_content, load_folder
from lumesage.core.errors import UserError
from lumesage.reporting.appendix import files
from lumesage.reporting.appendix.authors import read_statements
from lumesage.reporting.appendix.cells import number
from lumesage.reporting.appendix.document import (
    Bullets,
    Cell,
    Document,
    PrintedTable,
    Section,
    flat,
)
from lumesage.reporting.appendix.drawing import Line, Point, interval_figures
from lumesage.reporting.appendix.files import as_csv, as_latex, printable, typeset

HOSTILE = [
    '#panic("ran") *b* _i_ @ref <label> // c',
    r"\input{x} $\frac$ & 100% ^^M ~ --",
    "[1] ]] </text><script>",
    '=HYPERLINK("x")',
]
LONG = "w" * 64


def table(*rows):
    header = [f"Column {n}" for n in range(len(rows[0]))]
    return PrintedTable("t", "A caption.", header, [[Cell(text) for text in row] for row in rows])


def document(*blocks):
    return Document("Title", "Marks", [], [Section("s", "Section", list(blocks))])


def pages(*blocks):
    """Those after the title page."""
    return pdfplumber.open(io.BytesIO(typeset(document(*blocks))[0])).pages[1:]


@pytest.mark.slow
def test_markup_in_a_name_is_printed_as_it_is_in_the_pdf_and_in_a_figure():
    lines = [Line(text, {"Panel": Point(50, 40, 60, 3)}) for text in HOSTILE]
    (figure,) = interval_figures("f", HOSTILE[0], lines, "%", HOSTILE[1])
    assert "<script>" not in figure.svg
    blocks = table(*([text] for text in HOSTILE)), Bullets(HOSTILE), *HOSTILE, figure
    printed = re.sub(r"\s", "", "".join(page.extract_text() for page in pages(*blocks)))
    for text in HOSTILE:
        assert printed.count(text.replace(" ", "")) >= 4, text


def test_latex_gets_no_command_from_a_name():
    body = as_latex(table(*([text] for text in HOSTILE))).partition(r"\endfoot")[2]
    assert body.splitlines()[1:4] == [
        r"\#panic(\textquotedbl{}ran\textquotedbl{}) {*}b{*} \_i\_ @ref "
        r"\textless{}label\textgreater{} // c \\",
        r"\textbackslash{}input\{x\} \$\textbackslash{}frac\$ \& 100\% "
        r"\textasciicircum{}\textasciicircum{}M \textasciitilde{} -\kern0pt{}- \\",
        r"{[}1{]} {]}{]} \textless{}/\allowbreak{}text\textgreater{}\textless{}script"
        r"\textgreater{} \\",
    ]


def test_a_latex_table_says_which_engine_it_needs():
    assert "LuaLaTeX" in as_latex(table(["超声"])).splitlines()[0]
    assert "LuaLaTeX" not in as_latex(table(["−1.5 é"]))


def test_a_csv_holds_no_formula_and_leaves_a_negative_number_a_number():
    texts = ["=1+1", "+1+1", "-1+1", "@SUM(1)", " =1", "超声,\n“a”"]
    rows = [[Cell(text), number(-1 / 3, ".1f")] for text in texts]
    written = as_csv(PrintedTable("t", "", ["Name", "S"], rows)).decode("utf-8-sig")
    found = list(csv.DictReader(io.StringIO(written, newline="")))
    assert [row["name"] for row in found] == [*(f"'{text}" for text in texts[:-1]), texts[-1]]
    assert {float(row["s"]) for row in found} == {-1 / 3}


@pytest.mark.slow
def test_every_character_of_every_prompt_has_a_glyph_and_any_other_is_named(monkeypatch):
    files = [*load_folder("tasks/").values(), load_content("prompt.yaml")]
    shown = (file for file in files if "zh" in file)
    texts = (v if type(v) is list else [v] for file in shown for _, v in flat(file))
    characters = "".join(sorted({c for own in texts for text in own for c in str(text)}))
    assert "<U+" not in printable(characters)
    assert printable("ก\u202e") == "<U+0E01><U+202E>"
    glyphs, render = [], PDFLayoutAnalyzer.render_char

    def recording(self, matrix, font, size, scaling, rise, glyph, *rest):
        glyphs.append(glyph)
        return render(self, matrix, font, size, scaling, rise, glyph, *rest)

    monkeypatch.setattr(PDFLayoutAnalyzer, "render_char", recording)
    assert pages(" ".join(characters + "ก"))[0].chars
    # Glyph 0 is a font's empty box.
    assert len(glyphs) > 500 and 0 not in glyphs


def test_long_names_stay_in_their_column_and_on_the_page():
    rate = Cell("100.0 [73.8, 100.0]", "1,000/1,000, 12 unjudged; n = 1,000", {"estimate": 1})
    header = ["System", *"ABCDEF"]
    (page,) = pages(PrintedTable("t", "", header, [[Cell(LONG), *[rate] * 6]] * 2))
    name = [c for c in page.chars if c["text"] == "w"]
    assert len(name) == 2 * len(LONG)
    assert max(c["x1"] for c in name) < page.search("A")[0]["x0"]
    assert max(c["x1"] for c in page.chars) < page.width - 45


def test_a_line_never_breaks_inside_a_number():
    assert printable("1,000/12,000.5;").split("\u200b") == ["1,000/", "12,000.5;"]


@pytest.mark.slow
def test_many_systems_go_on_several_figures_and_none_is_lost():
    lines = [Line(f"s{n}-{LONG}", {"Panel": Point(50, None, None, 3)}) for n in range(25)]
    figures = interval_figures("f", "Caption.", lines, "%", "Marks")
    assert [figure.name for figure in figures] == ["f-1", "f-2"]
    assert all(sum(f">s{n}-" in figure.svg for figure in figures) == 1 for n in range(25))


def test_a_failure_leaves_the_earlier_appendix_whole(tmp_path):
    files.write_appendix(document(table(["first"])), tmp_path / "appendix")
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*")}
    with pytest.raises(FileExistsError):
        files.write_appendix(document(table(["second"]), table(["third"])), tmp_path / "appendix")
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*")} == before


def test_the_authors_words_are_kept_as_typed_and_an_empty_field_stays_blank(tmp_path):
    path = tmp_path / "authors.yaml"
    assert read_statements(path) == {}
    path.write_text("conflicts_of_interest: no\nregistration: 0123\nethics:\nfunding: ' '\n")
    assert read_statements(path) == {"conflicts_of_interest": "no", "registration": "0123"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("conflict_of_interest: None", "Did you mean 'conflicts_of_interest'"),
        ("funding: A\nfunding: B", "'funding' is given twice, on lines 1 and 2"),
        ("funding: [A, B]", "must be one text"),
        ("funding: Grant #12", "cut off at the #"),
        ("funding: " + "x" * 2001, "over 2,000 characters"),
        ("None declared", "needs lines such as"),
        ("ethics: Approved: yes", "not valid UTF-8 YAML"),
    ],
)
def test_a_slip_in_the_authors_file_is_named(tmp_path, text, message):
    (tmp_path / "authors.yaml").write_text(text)
    with pytest.raises(UserError, match=message):
        read_statements(tmp_path / "authors.yaml")
