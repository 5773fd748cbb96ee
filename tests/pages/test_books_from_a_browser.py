"""Books that share no code with the printer are read whole. They are synthetic."""

import re
import shutil
import subprocess
import sys

import pytest
from report_pages import CHROMIUM
from workspaces import CHECKOUT


@pytest.mark.long
@pytest.mark.parametrize("design", ["tertiary_grid", "ruled_form", "newspaper_columns"])
def test_every_row_exam_and_vital_of_a_design_is_read_and_placed(design):
    fonts = shutil.which("fc-list") and subprocess.check_output(["fc-list"], text=True)
    if not (CHROMIUM and fonts and "Noto Sans CJK" in fonts):
        pytest.skip("needs Chromium and the Noto CJK fonts")
    script, books = CHECKOUT / "scripts/benchmark_books.py", CHECKOUT / "tests/books/open" / design
    table = subprocess.check_output([sys.executable, script, books, "--quality", "text"], text=True)
    rows, _, *others = re.findall(r"(\d+)/(\d+)", table)
    assert len(others) == 4
    assert all(int(found) == int(printed) > 0 for found, printed in (rows, *others))
