"""Writes the prompts that a closed product has not answered yet."""

import json
import shutil
from collections import Counter
from pathlib import Path
from typing import Any

from lumesage.core import paths
from lumesage.core.errors import UserError
from lumesage.core.files import atomic
from lumesage.core.records.calls import status_of
from lumesage.core.records.items import ChatMessage, Part
from lumesage.core.settings.study import Study
from lumesage.core.settings.systems import SystemSettings
from lumesage.pipeline.jobs.asking import ask_through, simulated_user
from lumesage.pipeline.jobs.calls import Connections
from lumesage.pipeline.jobs.process import run, say
from lumesage.systems.calling import User


def _export(name: str, system: SystemSettings, connections: Connections, user: User) -> None:
    folder = paths.EXPORTS / name
    lines: dict[str, str] = {}
    images: dict[str, Path] = {}

    def content(part: Part) -> dict[str, Any]:
        if "text" in part:
            return {"type": "text", "text": part["text"]}
        # Its own path would tell whose page it is, and whether it was edited.
        images[path := f"pages/{part['sha256'][:24]}.jpg"] = Path(part["image"])
        return {"type": "image", "path": path}

    def add(exchange: str, messages: list[ChatMessage]) -> None:
        chat = [{"role": m["role"], "content": list(map(content, m["parts"]))} for m in messages]
        lines[exchange] = json.dumps({"id": exchange, "messages": chat}, ensure_ascii=False)

    caller = connections.connect(system, connections.context(name)._replace(on_unanswered=add))
    statuses = Counter(map(status_of, ask_through(caller, name, system, user)))
    shutil.rmtree(folder / "pages", ignore_errors=True)
    for path, source in images.items():
        with atomic(folder / path) as scratch:
            shutil.copyfile(source, scratch)
    with atomic(folder / "prompts.jsonl") as scratch, scratch.open("w", encoding="utf-8") as file:
        # In the order of their ids, so that twins and perturbations do not stand together.
        file.writelines(f"{lines[exchange]}\n" for exchange in sorted(lines))
    say(
        f"export {name}: {len(lines)} prompts to answer and {len(images)} images in {folder}. "
        f"Put the replies in {system.replies_path}, and export again for any further turns."
        if lines
        else f"export {name}: no prompt is left to answer. Run `snakemake` to score the replies."
    )
    if stuck := statuses["user_failed"]:
        say(
            f"export {name}: {stuck} dialogues wait on the simulated user's model, which failed. "
            "Export again to ask it once more."
        )


def main(study: Study) -> None:
    products = {name: each for name, each in study.tested.items() if each.replies_path}
    if not products:
        raise UserError("No selected system is of the kind `imported`, as `system=[vendor]` is.")
    connections, role = Connections(study.call_settings), study.simulated_user
    with connections.exclusive(
        filter(None, [role.system]), lambda: say("export: waiting for another job")
    ):
        user = simulated_user(role, connections)
        for name, system in products.items():
            _export(name, system, connections, user)


if __name__ == "__main__":
    run(main)
