"""A step's own share of its rerun key: its code, and the settings that it reads."""

import ast
from functools import cache

from pydantic_core import to_jsonable_python

from lumesage.records.files import digest
from lumesage.records.fingerprint import SOURCE, fingerprint
from lumesage.settings.study import Study


@cache
def settings_read_by(step: str) -> frozenset[str]:
    """Found in the step's source, so that none can be forgotten."""
    nodes = list(ast.walk(ast.parse((SOURCE / "lumesage" / "steps" / f"{step}.py").read_bytes())))
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == "study"]
    read = [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.value in uses]
    # A function of the same module is searched too, if it takes the study first and by that name.
    searched = {
        node.name
        for node in nodes
        if isinstance(node, ast.FunctionDef) and [a.arg for a in node.args.args[:1]] == ["study"]
    }
    handed_on = [
        node
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func) in searched
        if node.args and node.args[0] in uses
    ]
    if len(read) + len(handed_on) < len(uses):  # the study is passed on whole
        return frozenset(Study.model_fields) - {"config_digest", "overrides"}
    return frozenset(read)


def step_key(step: str, study: Study) -> str:
    settings = {name: to_jsonable_python(getattr(study, name)) for name in settings_read_by(step)}
    return digest(fingerprint(f"lumesage.steps.{step}"), settings)
