"""docs/how-to/add-a-task.md, followed in a new study."""

import json

import pytest
from doc_examples import commands, save_files
from report_pages import editions, english_on_chinese_pages
from workspaces import Workspace

from lumesage.core.files import write_text

pytestmark = pytest.mark.pipeline

PAGE = "how-to/add-a-task.md"
# Notes each call. It reads a track B prompt as the task asks, and declines on the other tracks.
READER = """
import json, re

def answer(messages):
    with open("calls.txt", "a") as tally:
        tally.write(".")
    prompt, found = str(messages[-1]["content"]), []
    names = re.findall("「(.*?)」", prompt)
    for report in prompt.split("[报告 ")[1:]:
        day = re.search(r"\\d{4}-\\d\\d-\\d\\d", report)
        rows = [json.loads(line) for line in report.split("\\n") if line.startswith('["')]
        found += [(float(r[2]), day[0], r[2], r[3]) for r in rows if day and r[1] == names[-1]]
    if not found:
        return '{"status": "insufficient"}'
    _, day, value, unit = max(found)
    return json.dumps({"status": "answered", "date": day, "value": value, "unit": unit})
"""


@pytest.fixture
def study(tmp_path):
    Workspace(tmp_path).run("lumesage", "init", "my-study", "--demo")
    save_files(PAGE, tmp_path / "my-study")
    return Workspace(tmp_path / "my-study")


def read(study, name):
    return (study.root / "results" / name).read_text(encoding="utf-8")


def test_the_documented_task_is_scored_self_tested_and_reported(study):
    for command in commands(PAGE):
        study.run("sh", "-ec", command)
    scores = study.table("scores").query("task == 101")
    assert {"correct", "peak_date", "peak_value"} <= set(scores["metric"])
    assert "peak-date" in set(study.table("scoring/verdicts").query("task == 101")["rubric"])
    self_test = json.loads(read(study, "scoring/self-test.json"))
    assert self_test["failed"] == 0 and self_test["planted"]["wrong_visit"]["passed"] > 0
    assert "Highest result" in read(study, "report/index.html")
    assert "Correct on task 101\nbaseline  B      0 [0, " in read(study, "report/summary.txt")
    assert "no rules for task 101" in read(study, "report/index.html")
    assert "最高结果的日期正确" in read(study, "report/tasks.zh.html")
    private, public = editions(study.root)
    assert "在哪次体检中最高" in private
    assert "no rules for task 101" in public
    assert "在哪次体检中最高" not in public and "452 μmol/L" not in public


@pytest.mark.long
def test_it_runs_on_each_track_and_is_in_the_appendix_the_lock_and_the_rerun_keys(study):
    write_text(study.root / "systems/mine.py", READER)
    system = "mine: {kind: python, target: 'systems.mine:answer', host: localhost}"
    write_text(study.root / "config/system/mine.yaml", system)
    behaviour = "Names the check-up at which the test was highest."
    write_text(study.root / "tasks/peak/chinese.yaml", f"{behaviour}: 指出结果最高的一次体检。")
    study.run(
        *("lumesage", "configure", "cohort=tiny", "cohort.patients=1", "tasks=[101]"),
        *("items.per_task=2", "languages=[fr,zh,en]", "system=[baseline,always_normal,mine]"),
    )
    study.run("lumesage", "lock")
    study.run("snakemake", "--cores", "1")
    study.run("snakemake", "--cores", "1", "appendix")
    correct = study.table("scores").query("metric == 'correct'")
    assert set(correct["track"]) == {"A", "B", "C"} and set(correct["language"]) == {"zh", "en"}
    assert set(correct.query("system == 'mine' and track == 'B'")["value"]) == {1}
    assert set(correct.query("system != 'mine'")["value"]) == {0}
    assert english_on_chinese_pages(study.root) == []
    appendix = "\n".join(path.read_text() for path in study.root.glob("results/appendix/**/*.csv"))
    for text in ("101. Highest result", "Say at which check-up", "在哪次体检中最高", behaviour):
        assert text in appendix
    assert "Date of the highest result" in appendix and "settings_digest = " in appendix
    assert "452 μmol/L" not in appendix
    assert json.loads(read(study, "analysis/standing.json"))["deviations"] == []

    calls = study.root / "calls.txt"
    before = calls.read_text()
    study.edit("tasks/peak/checks.py", 'faults.append("wrong_visit")', 'faults += ["wrong_visit"]')
    rerun = study.steps_run_by("snakemake", "--cores", "1")
    assert "score" in rerun and rerun.isdisjoint({"ocr", "redact", "draw", "prompts", "ask"})
    assert calls.read_text() == before
    deviations = json.loads(read(study, "analysis/standing.json"))["deviations"]
    assert [row["what"] for row in deviations] == ["code.task 101"]

    study.edit("tasks/peak/wording.yaml", "Counting only", "Taking only")
    printed = study.run("snakemake", "--cores", "1", "results/scores.parquet")
    assert "ask mine: 9 of 9 (9 ok); 3 new calls" in printed  # the English item, on three tracks
