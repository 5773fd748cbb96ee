"""What a private cohort's run prints names nobody, and leads to the full message."""

from pathlib import Path

import pytest

from lumesage.core import paths
from lumesage.core.pseudonyms import patient_shard
from lumesage.core.records.cohort import Visit
from lumesage.core.tables import write_table
from lumesage.pipeline.jobs.concealer import Concealer


@pytest.fixture
def concealer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("17/欧阳锋 2021.pdf", "zhangsan/scans/report.pdf", "Li Wei.docx"):
        (path := Path("data/reports", name)).parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    visits = [
        Visit("17", "TJ-0042", None, "visits", 2, identifiers="欧阳锋\n13800138000"),
        Visit("0007", "3", None, "visits", 3),
    ]
    write_table(paths.cohort_tables(paths.INTAKE)[0], Visit, visits)
    return Concealer("rows", "data/reports")


@pytest.mark.parametrize(
    ("message", "secrets"),
    [
        ("data/reports/17/欧阳锋 2021.pdf is encrypted.", ["17", "欧阳", "2021"]),
        ("zhangsan/scans/report.pdf, page 2, was not read", ["zhangsan"]),
        ("Li Wei.docx lies directly in data/reports", ["Li", "Wei"]),
        ("filed under patient 17 (sheet 欧阳锋的检验) and 0007", ["17", "欧阳锋", "0007"]),
        ("TJ-0042 has two dates", ["0042"]),
        ("Patient X99 is on more than one side", ["X99"]),
        ("the cohort has no patient 'wang'.", ["wang"]),
        ("Headers found: 11010119900307123X, 男", ["1990"]),
    ],
)
def test_a_name_is_taken_out_and_the_full_message_stays_in_the_study(concealer, message, secrets):
    shown = concealer.message(message)
    assert [secret for secret in secrets if secret in shown] == []
    assert shown.endswith(" (in full: .lumesage/messages/rows.txt)")
    assert Path(".lumesage/messages/rows.txt").read_text(encoding="utf-8") == message + "\n"


@pytest.mark.parametrize(
    "message",
    [
        "intake: 3 visits, 17 lab rows",
        "Sheet 'labs', row 17: see results/report/alignment.html",
        "redact P0123456789AB: 17 places on 3 pages",
    ],
)
def test_a_count_that_equals_an_id_stays(concealer, message):
    assert concealer.message(message) == message


def test_a_crash_shows_where_it_happened_but_not_what_it_quotes(concealer):
    with pytest.raises(ValueError) as crash:
        float("其子" + "李小虎")
    crash.value.__traceback__ = None
    shown = concealer.crash(crash.value)
    assert "ValueError" in shown and "李小虎" not in shown
    assert "其子李小虎" in Path(".lumesage/messages/rows.txt").read_text(encoding="utf-8")


def test_pages_that_version_0_1_0_filed_under_a_real_id_are_still_found(concealer):
    paths.PSEUDONYM_KEY.write_text("k" * 32)
    assert patient_shard("S0001").startswith("P")
    paths.PAGES.mkdir()
    paths.page_index("S0001").touch()
    assert patient_shard("S0001") == "S0001"
