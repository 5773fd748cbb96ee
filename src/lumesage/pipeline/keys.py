"""The parts of a rerun key: a step's code and settings, and digests of the user's own files."""

import ast
import json
import time
from functools import cache
from pathlib import Path

from pydantic_core import to_jsonable_python

from lumesage.core.errors import UserError
from lumesage.core.files import digest, file_digest, write_json
from lumesage.core.fingerprint import SOURCE, fingerprint, imported_modules
from lumesage.core.settings.study import Study
from lumesage.tasks.digests import items_digest, whole_digest


@cache
def settings_read_by(step: str) -> frozenset[str]:
    """The settings that a step's source reads as `study.<name>`, or all if it passes `study` on."""
    nodes = list(ast.walk(ast.parse((SOURCE / f"lumesage/pipeline/steps/{step}.py").read_bytes())))
    uses = [node for node in nodes if isinstance(node, ast.Name) and node.id == "study"]
    read = [node.attr for node in nodes if isinstance(node, ast.Attribute) and node.value in uses]
    # A function of the same module is searched too, if it takes the study first and by that name.
    searched = {
        node.name
        for node in nodes
        if isinstance(node, ast.FunctionDef) and [a.arg for a in node.args.args[:1]] == ["study"]
    }
    # So is another step, whose function this one imports.
    borrowed = {
        name.name: node.module.rpartition(".")[2]
        for node in nodes
        if isinstance(node, ast.ImportFrom) and node.module
        if node.module.startswith("lumesage.pipeline.steps.")
        for name in node.names
    }
    handed_on = [
        node
        for node in nodes
        if isinstance(node, ast.Call) and ast.unparse(node.func) in {*searched, *borrowed}
        if node.args and node.args[0] in uses
    ]
    if len(read) + len(handed_on) < len(uses):  # the study is passed on whole
        return frozenset(Study.model_fields) - {"config_digest", "overrides"}
    return frozenset(read).union(*map(settings_read_by, borrowed.values()))


def _tasks_used_by(step: str, study: Study) -> str | None:
    """A digest of the tasks' folders, for a step that loads them through the registry."""
    if step == "draw":  # so that a change to a task's checks leaves the items and prompts alone
        return items_digest(study.tasks)
    uses_tasks = "lumesage.tasks.registry" in imported_modules(f"lumesage.pipeline.steps.{step}")
    return whole_digest(study.tasks) if uses_tasks else None


def step_key(step: str, study: Study) -> str:
    settings = {name: to_jsonable_python(getattr(study, name)) for name in settings_read_by(step)}
    return digest(
        fingerprint(f"lumesage.pipeline.steps.{step}"), settings, _tasks_used_by(step, study)
    )


# A new file's digest is not cached, since it may change again with the same timestamps.
_SETTLED_AFTER_NS = 3 * 10**9


class RawFiles:
    """Digests of the user's files, cached in the file `memory` by size, mtime, ctime and inode.

    Size and mtime would not be enough, since a copy of another file can keep both.
    """

    def __init__(self, memory: Path) -> None:
        self._memory = memory
        self._known = json.loads(memory.read_bytes()) if memory.is_file() else {}
        self._learnt = False

    def digest(self, path: Path, setting: str) -> str:
        try:
            stat = path.stat()
            identity = [stat.st_size, stat.st_mtime_ns, stat.st_ctime_ns, stat.st_ino]
            # By the path's digest, because a path may hold a patient's name.
            known = self._known.get(name := digest(str(path)))
            if known and known[0] == identity:
                return str(known[1])
            found = file_digest(path)
        except OSError as error:
            raise UserError(f"{path} cannot be read: {error.strerror} ({setting}).") from None
        if time.time_ns() - stat.st_ctime_ns > _SETTLED_AFTER_NS:
            self._known[name] = [identity, found]
            self._learnt = True
        return found

    def remember(self) -> None:
        if self._learnt:
            write_json(self._memory, self._known)
