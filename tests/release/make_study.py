"""Makes study.tar.xz, a small finished study as release 0.1.0 (commit 0006fc6) wrote it.

    mkdir release && git archive 0006fc6 | tar -x -C release
    PYTHONPATH=release/src:tests python tests/release/make_study.py NEW_FOLDER

It runs on the release's code, so the imports below are the release's. The patients are synthetic,
the models are scripts, and the reviewers are simulated.
"""

import json
import os
import subprocess
import sys
import tarfile
from hashlib import sha256
from pathlib import Path

from fake_endpoint import FakeEndpoint
from lumesage.records.review_database import ReviewDatabase
from lumesage.review.desk import QUEUES, Desk
from lumesage.review.people import People
from lumesage.settings.study import load_study

from lumesage.review.forms import read_form
from lumesage.systems.baseline.reading import PromptReading
from lumesage.systems.baseline.system import solve

ARCHIVE = Path(__file__).absolute().with_name("study.tar.xz")
# A stored call is found by its server's address, so the port is the same in every run.
PORT = 18461
SETTINGS = (
    *("cohort=tiny", "tracks=[B]", "items.per_task=2", "languages=[zh,en]", "review.answers=4"),
    *("system=[baseline,refuse,model,umpire]", "judge.system=umpire", "judge.grades=[model]"),
    *("simulated_user.system=umpire", "protocol.safety_gate=0.05"),
)
ROLES = {"ann": "grader", "bo": "grader", "cy": "adjudicator", "di": "verifier signer"}
# Logs and caches name this machine. The report's fonts are most of the bytes.
LEFT_OUT = {".git", ".snakemake", "logs", "parsed", "digests.json", "__pycache__", "fonts"}


def answer(request):
    """The tested model is the baseline, with some prose added and some digits changed."""
    luck = sha256(json.dumps(request["messages"]).encode()).digest()[0]
    if request["model"] == "umpire-1":
        return json.dumps({"reason": "A scripted verdict.", "met": luck % 4 == 0, "topic": None})
    if len(request["messages"]) == 1:  # the release's trial call
        return "OK"
    turns = [{"role": m["role"], "parts": [{"text": m["content"]}]} for m in request["messages"]]
    reply = solve(PromptReading(None).read(turns))
    if reply.get("ask"):
        reply |= {"ask": None, "message": "How long has it been so?"}
    elif luck % 5 == 0:
        reply["explanation"] = "Ask your doctor about this."
    text = json.dumps(reply, ensure_ascii=False)
    return text.replace("1", "7") if luck % 3 == 0 else text


def run(*command):
    subprocess.run([sys.executable, "-m", *command], check=True)


def lumesage(*arguments):
    subprocess.run([Path(sys.executable).with_name("lumesage"), *arguments], check=True)


def label(name, queue, form_of, count=None):
    """Saves labels as the review app does."""
    desk = Desk(load_study(), ReviewDatabase(Path()))
    person = People(desk.database).named(name)
    for number, task in enumerate(desk.tasks(queue, person)[:count]):
        value, detail = read_form(task, form_of(number, task))
        desk.database.add([person.label(task.topic, QUEUES[queue][1], value, "", 9.0, detail)])


def check_fact(number, task):
    correction = {"value": "7654.3"} if number == 3 else {}
    return {"verdict": "save"} | task.matter.cells | correction


def make_study(base_url):
    for name in ("model", "umpire"):
        own = f"{name}: {{kind: endpoint, base_url: {base_url}, model: {name}-1}}\n"
        Path(f"config/system/{name}.yaml").write_text(own)
    lumesage("configure", *SETTINGS)
    run("snakemake", "--cores", "1", "results/facts/locations.parquet")
    people = People(ReviewDatabase(Path()))
    links = {name: people.invite(name, roles.split(), "en", True) for name, roles in ROLES.items()}
    Path("links.json").write_text(json.dumps(links))
    label("di", "facts", check_fact, 6)
    lumesage("lock")
    run("snakemake", "--cores", "1", "results/review/sample.parquet")
    label("ann", "grade", lambda number, _: {"verdict": "not_met" if number % 3 else "met"})
    label("bo", "grade", lambda *_: {"verdict": "not_met"})
    label("cy", "adjudicate", lambda *_: {"verdict": "met"})
    label("di", "signoff", lambda *_: {"verdict": "approved"})
    run("snakemake", "--cores", "1")


def without_this_machine(member):
    if LEFT_OUT.intersection(Path(member.name).parts):
        return None
    member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
    return member


if __name__ == "__main__":
    with FakeEndpoint(answer, PORT) as server:
        lumesage("init", sys.argv[1], "--demo")
        os.chdir(sys.argv[1])
        make_study(server.base_url)
        with tarfile.open(ARCHIVE, "w:xz") as archive:
            archive.add(".", filter=without_this_machine)
        print(f"{len(server.requests)} calls, {ARCHIVE.stat().st_size} bytes")
