"""Stored lines are those that rebuilding would give. The pages are invented."""

import pytest
from pages.simulated_boxes import page, typed

from lumesage.pages.lines import report as line_store
from lumesage.pages.lines.report import LineStore, rebuild_lines

pytestmark = pytest.mark.slow

TABLE = """
    {title}
    项目      结果    单位      参考范围
    血钾      {value}     mmol/L    3.5-5.3
    血钠      141     mmol/L    137-147
"""


def report(name, *pages):
    """Each page by its panel's title and its first value."""
    texts = (TABLE.format(title=title, value=value) for title, value in pages)
    return [page(typed(t), number=n)._replace(document_id=name) for n, t in enumerate(texts, 1)]


@pytest.fixture
def rebuilt(monkeypatch):
    pages, group_lines = [], line_store.group_lines
    monkeypatch.setattr(
        line_store, "group_lines", lambda own: pages.append(own) or group_lines(own)
    )
    return pages


def test_versions_of_a_report_share_their_first_pages_but_not_what_follows(tmp_path, rebuilt):
    versions = [
        *report("a", ("电解质", "4.1"), ("肾功能", "4.2")),
        *report("b", ("电解质", "4.1"), ("", "4.3")),
        *report("c", ("肝功能", "4.1"), ("", "4.3")),
    ]
    lines = list(LineStore(tmp_path).rebuild_lines(versions))
    assert len(rebuilt) == 5
    assert [line.panel for line in lines if line.value == "4.3"] == ["电解质", "肝功能"]
    assert lines == list(rebuild_lines(versions))


def test_another_step_takes_them_from_the_store_until_the_code_changes(
    tmp_path, rebuilt, monkeypatch
):
    list(LineStore(tmp_path).rebuild_lines(report("a", ("电解质", "4.1"))))
    renamed = report("b", ("电解质", "4.1"))
    lines = list(LineStore(tmp_path).rebuild_lines(renamed))
    assert len(rebuilt) == 1
    monkeypatch.setattr(line_store, "fingerprint", lambda module: "other code")
    assert list(LineStore(tmp_path).rebuild_lines(renamed)) == lines
    assert len(rebuilt) == 2
