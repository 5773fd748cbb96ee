from datetime import datetime

import pytest
from cohort.pdf_samples import LOCK, pdf

from lumesage.cohort.report_files import read_documents, report_files, report_notes
from lumesage.cohort.report_matching import ReportMatcher
from lumesage.core import pdf as pdf_limits
from lumesage.core.errors import UserError
from lumesage.core.records.cohort import Visit
from lumesage.core.records.pages import Document


def visit(patient, visit_id, day, identifiers=None):
    return Visit(patient, visit_id, datetime.fromisoformat(day), "v", 2, identifiers=identifiers)


VISITS = [
    visit("P1", "TJ23001", "2023-03-25", "测试甲\n虚构有限公司"),
    visit("P1", "TJ24001", "2024-03-05"),
    visit("P1", "TJ24002", "2024-11-20"),
    visit("P10", "0010234", "2024-03-05"),
    visit("3", "V1", "2023-06-01"),
    visit("3", "V2", "2024-06-01"),
    visit("P20230101", "2023-01-01", "2023-01-01"),
    visit("P20230101", "2024-01-01", "2024-01-01"),
]


def matched(path, *page_texts):
    matcher = ReportMatcher(VISITS)
    document = Document(path, matcher.patient_of(path), None, None, 1, 0)
    return matcher.match(document, list(page_texts))


@pytest.mark.parametrize(
    ("path", "patient", "visit_id", "way"),
    [
        ("P1/TJ23001.pdf", "P1", "TJ23001", "id"),
        ("p1/体检报告tj24001 (1).PDF", "P1", "TJ24001", "id"),
        ("TJ24001.pdf", "P1", "TJ24001", "id"),
        ("TJ24001/report.pdf", "P1", "TJ24001", "id"),
        ("P10/10234.pdf", "P10", "0010234", "id"),
        ("003/3_V2.pdf", "3", "V2", "id"),
        ("P1/2024-03-05.pdf", "P1", "TJ24001", "date"),
        ("P10/20240305.pdf", "P10", "0010234", "date"),
        ("P1_测试甲/2023年3月25日体检.pdf", "P1", "TJ23001", "date"),
        ("P1_2024.11.20.pdf", "P1", "TJ24002", "date"),
        ("export/P1/20241120/scan.pdf", "P1", "TJ24002", "date"),
        ("20240305/P10.pdf", "P10", "0010234", "date"),
        ("P1/2023年度体检报告.pdf", "P1", "TJ23001", "date"),
        ("P1/2024-11.pdf", "P1", "TJ24002", "date"),
        ("2024/03/P1.pdf", "P1", "TJ24001", "date"),
        ("测试甲/2023.pdf", "P1", "TJ23001", "date"),
        ("测试甲体检报告2023.pdf", "P1", "TJ23001", "date"),
        ("P20230101/2024-01-01.pdf", "P20230101", "2024-01-01", "date"),
    ],
)
def test_a_path_gives_the_patient_and_the_visit(path, patient, visit_id, way):
    assert matched(path)[1:4] == (patient, visit_id, way)


@pytest.mark.parametrize(
    ("pages", "visit_id"),
    [
        (["封面", "体检编号：TJ24001"], "TJ24001"),
        (["体检编号 TJ24001 胆碱酯酶 10234 U/L"], "TJ24001"),
        (["2024年11月20日"], "TJ24002"),
        (["上次体检日期：2023-03-25 体检日期：2024-03-05"], "TJ24001"),
        (["体检日期：2025-03-01 指标对比 2024-11-20"], None),
        (["2025-03-01", "指标对比 2024-11-20"], None),
        (["2023-03-25 2024-03-05"], None),
    ],
)
def test_the_text_settles_a_file_whose_name_says_nothing(pages, visit_id):
    assert matched("P1/scan.pdf", *pages).visit_id == visit_id


@pytest.mark.parametrize(
    ("path", "text", "problem"),
    [
        ("P1/2024.pdf", "", "no one visit"),
        ("P1/2023-03-26.pdf", "", "no one visit"),
        ("P1/2023.pdf", "体检日期 2022-12-30", "no one visit"),
        ("P20230101/scan.pdf", "P20230101", "no one visit"),
        ("P100/2024-03-05.pdf", "", "no one patient"),
        ("misc/3.pdf", "", "no one patient"),
        ("虚构有限公司/测试乙2023.pdf", "", "no one patient"),
        ("scan.pdf", "TJ23001", "belongs in the folder P1"),
        ("P10/TJ24001.pdf", "", "another patient's"),
        ("P1/P10_2024-03-05.pdf", "", "another patient's"),
        ("P1/2024-03-05.pdf", "体检号：0010234", "another patient's"),
        ("P1/TJ23001.pdf", "TJ24001", "different visit ids"),
    ],
)
def test_a_doubtful_report_is_an_orphan_with_a_reason(path, text, problem):
    document = matched(path, text)
    assert document.visit_id is None
    assert problem in document.problem


def test_pages_and_text_layers_are_counted_and_other_files_noted(tmp_path):
    pdf(tmp_path / "P1" / "a.PDF", "", "Visit date: 2024-03-05", "")
    for name in ("P1/._a.PDF", "P1/Thumbs.db", "P1/b.docx"):
        (tmp_path / name).write_bytes(b"x")
    (document,) = read_documents(tmp_path, VISITS)
    assert document[:6] == ("P1/a.PDF", "P1", "TJ24001", "date", 3, 1)
    (note,) = report_notes(tmp_path)
    assert "1 .docx" in note


def test_a_copy_that_was_saved_again_has_the_same_content(tmp_path):
    pdf(tmp_path / "a.pdf", "ALT 20")
    pdf(tmp_path / "b.pdf", "ALT 20", trailer="/Info << /Producer (other) >>")
    pdf(tmp_path / "c.pdf", "ALT 21")
    a, b, c = (document.content_digest for document in read_documents(tmp_path, VISITS))
    assert a == b != c


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path: path.write_bytes(b""), "damaged"),
        (lambda path: path.write_bytes(b"<html>"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:200]), "damaged"),
        (lambda path: pdf(path, "x", trailer=LOCK), "encrypted"),
        (lambda path: pdf(path), "0 pages"),
        (lambda path: pdf(path, *[""] * 501), "501 pages"),
        (lambda path: path.write_bytes(bytes(10**6 + 1)), "limit of 1 MB"),
    ],
)
def test_an_unreadable_report_is_refused_by_name(tmp_path, monkeypatch, spoil, cause):
    monkeypatch.setattr(pdf_limits, "MAX_BYTES", 10**6)
    spoil(pdf(tmp_path / "P1" / "bad.pdf", "x"))
    with pytest.raises(UserError, match=rf"bad\.pdf.*{cause}"):
        read_documents(tmp_path, VISITS)


def test_a_missing_folder_is_refused(tmp_path):
    with pytest.raises(UserError, match="absent is not a folder"):
        report_files(tmp_path / "absent")
