"""Finds, in the source, every text that the report can be asked to show."""

import ast
import re

from jinja2 import Environment, nodes

from lumesage.core.content import BUILT_IN
from lumesage.reporting.charts import study_chart
from lumesage.reporting.html import TEMPLATES
from lumesage.reporting.wording import catalogue

SOURCE = BUILT_IN.parent
# The modules whose sentences and titles are stored for the report, or are made for it.
SPEAKERS = (
    *(
        "protocol/ranking",
        "pipeline/steps/standing",
        "pipeline/steps/meta_evaluate",
        "review/findings",
    ),
    *("stats/meta_evaluation", "stats/paired", "stats/variation", "stats/usage"),
    *(
        "protocol/studies/citing",
        "protocol/studies/timeline",
        "protocol/studies/propagation",
        "protocol/studies/similarity",
    ),
    *("protocol/studies/languages", "cohort/splits", "audit/summary", "pages/lines/report"),
    *("pages/rendering", "reporting/run", "reporting/loading", "reporting/particulars"),
    *(
        "reporting/publication",
        "reporting/figures",
        "reporting/audit_sections",
        "reporting/agreement",
    ),
)
# Functions that write for a terminal alone.
_NOT_SHOWN = {"audit_text", "agreement_text"}


def template_phrases():
    trees = (Environment().parse((BUILT_IN / name).read_text("utf-8")) for name in TEMPLATES)
    calls = (call for tree in trees for call in tree.find_all(nodes.Call))
    return {call.args[0].value for call in calls if getattr(call.node, "name", "") == "_"}


def _is_never_shown(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    is_regex = isinstance(node, ast.Call) and ast.unparse(node.func) == "re.compile"
    return (
        is_docstring
        or is_regex
        or isinstance(node, ast.Raise)
        or getattr(node, "name", "") in _NOT_SHOWN
    )


def texts_in(node):
    """With 1 in each blank."""
    if isinstance(node, ast.JoinedStr):
        yield "".join(p.value if isinstance(p, ast.Constant) else "1" for p in node.values)
        for part in node.values:
            yield from texts_in(part.value) if isinstance(part, ast.FormattedValue) else ()
    elif isinstance(node, ast.Constant):
        yield from [node.value] * isinstance(node.value, str)
    elif not _is_never_shown(node):
        annotations = getattr(node, "returns", None), getattr(node, "annotation", None)
        for child in ast.iter_child_nodes(node):
            yield from () if child in annotations else texts_in(child)


def parsed(pattern):
    return [ast.parse(path.read_bytes()) for path in sorted(SOURCE.glob(f"{pattern}.py"))]


def stored_sentences():
    """Prose has a space or a capital. A code has neither, and is tested from its own list."""
    texts = {text for name in SPEAKERS for text in texts_in(*parsed(name))}
    return {text for text in texts if re.search("[a-z]", text) and re.search(" |^[A-Z]", text)}


def intake_notes():
    calls = (n for tree in parsed("intake/*") for n in ast.walk(tree) if isinstance(n, ast.Call))
    return {
        text
        for call in calls
        if re.search(r"(\.note|notes\.append|_note_unknown)$", ast.unparse(call.func))
        for text in [next(texts_in(call.args[-1]))]
    }


def untranslated_in_study(found):
    """Of its titles, labels and notes. Systems' names and the cells of data are not words."""
    systems = {row[0] for table in found["tables"][:1] for row in table["rows"]}
    chart = study_chart(found["chart"])
    texts = {found["chart"]["x_label"], found["chart"]["y_label"], *found["notes"], *chart.legend}
    texts |= {text for panel in chart.panels for text in (panel.title, *panel.categories)}
    texts |= {row[key] or "" for row in found["contrasts"] for key in ("label", "reason")}
    for table in found["tables"]:
        texts |= {table["title"], *table["header"]}
        if "Item" not in table["header"]:
            texts |= {cell for row in table["rows"] for cell in row if isinstance(cell, str)}
    return sorted(text for text in texts - systems if catalogue().chinese(text) is None)
