"""One small, locked and reviewed run on a private workbook. All of it is invented or simulated."""

import json
import shutil
from contextlib import chdir
from graphlib import TopologicalSorter
from pathlib import Path
from runpy import run_path
from unittest.mock import patch

import pytest
from fake_endpoint import FakeEndpoint, completion
from openpyxl import load_workbook
from workspaces import CHECKOUT

from lumesage.core import paths
from lumesage.core.fingerprint import SOURCE
from lumesage.core.records.labels import Person, Topic
from lumesage.core.records.scores import OpenCriterion
from lumesage.core.settings.compose import configure
from lumesage.core.tables import read_table
from lumesage.pipeline.jobs import process
from lumesage.pipeline.plan import Plan
from lumesage.protocol.lock_record import current_record
from lumesage.protocol.locks import write_lock
from lumesage.reporting.loading import load_run
from lumesage.review.database import ReviewDatabase
from lumesage.review.signoffs import signoff_texts

SMALL = ("tracks=[B]", "tasks=[1,3]", "items.per_task=2", "languages=[zh]")
PRIVATE = (
    *("cohort=own", "cohort.workbook=SECRET-file.xlsx", "cohort.reports=null"),
    *("cohort.name=SECRET-clinic", "cohort.credit=SECRET-hospital", "split.salt=SECRET-salt"),
    "+split.fixed={development:[SECRET-S0001,SECRET-S0002],hidden_test:[SECRET-S0003]}",
    *("system=[baseline,model]", "judge.system=model", "judge.also_tested=true"),
    *("study=timeline", "rubric_set.file=SECRET-set.jsonl"),
)


def make(study, *targets, done=()):
    """Runs the real steps in this process, at a tenth of Snakemake's cost."""
    plan, needed, waiting = Plan(study), set(), list(targets)
    while waiting:
        needed.add(step := waiting.pop())
        waiting += set(plan.upstream(step)) - needed
    graph = {step: plan.upstream(step) for step in sorted(needed)}
    for step in TopologicalSorter(graph).static_order():
        for job in plan.jobs(step) if step in needed - set(done) else ():
            with patch.object(
                process, "run", lambda main, job=job: main(study, *[job] * bool(job))
            ):
                run_path(SOURCE / f"lumesage/pipeline/steps/{step}.py", run_name="__main__")
    return needed


def write_inputs():
    make(configure(Path(), ["cohort=tiny", "cohort.patients=3", *SMALL]), "generate")
    book = load_workbook(paths.WORKBOOK)
    for sheet in book:
        for title, *cells in sheet.columns:
            if title.value in ("个体编号", "体检编号", "总检建议"):
                for cell in cells:
                    cell.value = f"SECRET-{cell.value}"
    book.create_sheet("SECRET-sheet").append(["SECRET-cell"])
    book.save("SECRET-file.xlsx")
    example = {
        "prompt_id": "SECRET-example",
        "prompt": [{"role": "user", "content": "SECRET-question"}],
        "rubrics": [{"criterion": "SECRET-criterion", "points": 1, "tags": ["SECRET-tag"]}],
    }
    Path("SECRET-set.jsonl").write_text(json.dumps(example))


def answer(request):
    is_judge = "one criterion" in json.dumps(request["messages"][0])
    verdict = {"reason": "SECRET-reason", "met": False}
    refusal = {"status": "insufficient", "explanation": "SECRET-reply"}
    reply = completion(json.dumps(verdict if is_judge else refusal))
    reply.body = reply.body.replace("fake-1", "/home/SECRET-user/served.gguf")
    return reply


def review():
    cases = {(row.answer_id, row.version) for row in read_table(paths.OPEN_CRITERIA, OpenCriterion)}
    people = [Person(f"SECRET-{n}", ("grader", "signer"), simulated=True) for n in ("ann", "bo")]
    labels = [
        person.label(Topic("grade", *case), "grader", "not_met" if number % 3 else "met", "SECRET")
        for number, case in enumerate(sorted(cases))
        for person in people
    ]
    objection = people[0].label(
        signoff_texts([1], ["zh"])[0].topic, "signer", "objected", "SECRET-note"
    )
    ReviewDatabase(Path()).add([*labels, objection])


@pytest.fixture(scope="session")
def reviewed_run(tmp_path_factory):
    """Its folder, and the loaded run. Whatever must not be published has SECRET in it."""
    root = tmp_path_factory.mktemp("SECRET-folder")
    shutil.copytree(CHECKOUT / "config", root / "config")
    with chdir(root), FakeEndpoint(answer) as server:
        write_inputs()
        model = {
            "kind": "endpoint",
            "base_url": server.base_url,
            "model": "/home/SECRET-user/asked.gguf",
            "extra_body": {"top_p": 0.25, "user": "SECRET-before"},
            "price": {"input": 1, "output": 2},
        }
        Path("config/system/model.yaml").write_text(json.dumps({"model": model}))
        study = configure(Path(), [*SMALL, *PRIVATE], reset=True)
        done = make(study, "check_prompts")
        write_lock(Path(), current_record(study, {}, {}), "SECRET-amendment")
        changed = "system.model.extra_body.user=SECRET-after", "system.model.extra_body.top_p=0.75"
        study = configure(Path(), [*SMALL, *PRIVATE, *changed])
        done |= make(study, "score", done=done)
        review()
        last = "standing", "audit", "self_test", "rubric_set"
        make(study, *last, done=done - {"answer_labels", "score"})
        return root, load_run(study)
