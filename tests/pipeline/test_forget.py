"""A patient withdraws from a private study on scans that has been locked, graded and pushed."""

import json
import shutil

import openpyxl
import pytest
from fake_endpoint import FakeEndpoint
from stored_bytes import places_of
from workspaces import Workspace

from lumesage.core.records.labels import Person, Topic
from lumesage.review.database import ReviewDatabase

pytestmark = [pytest.mark.pipeline, pytest.mark.long]

LEAVER, VALUE = "S0002", "987.654"
NOT_THE_STUDYS = ("data", ".git", "src")


def private_study(root, server):
    """Two patients with one report each. Also returns the leaver's name and visit ids."""
    study = Workspace.from_checkout(root)
    study.run("lumesage", "configure", "cohort=tiny")
    study.run("snakemake", "--cores", "1", "data", "results/truth/fields.parquet")
    made, fields = root / "results/cohort", study.table("truth/fields")
    for patient in ("S0001", LEAVER):
        (root / "data/reports" / patient).mkdir(parents=True)
        first = min((made / "reports" / patient).glob("*.pdf"))
        shutil.copy(first, root / "data/reports" / patient)
    book = openpyxl.load_workbook(made / "synthetic-workbook.xlsx")
    visits = study.table("intake/visits").set_index("patient_id")["visit_id"]
    row = study.table("intake/labs").query("patient_id == @LEAVER").iloc[-1]
    book[row["source_sheet"]].cell(row["source_row"], row["source_column"]).value = VALUE
    book.save(root / "data/workbook.xlsx")
    for folder in (*(root / "results").glob("*/"), root / ".snakemake", root / ".lumesage"):
        shutil.rmtree(folder)
    study.run(
        *("lumesage", "configure", "cohort=own", "tasks=[1,6]", "languages=[zh]"),
        *("items.per_task=2", "system=[baseline,endpoint]", "system.endpoint.model=fake"),
        *(f"system.endpoint.base_url={server.base_url}", "judge.system=endpoint"),
        "judge.also_tested=true",
    )
    study.edit("profiles/default/config.yaml", "cores: 2", "cores: 1")
    names = fields.query("patient_id == @LEAVER and role == 'id_name'")["text"]
    assert len(names)
    return study, [*set(names), *visits[LEAVER]]


def test_a_patient_who_withdraws_is_gone_for_good_and_costs_the_others_nothing(tmp_path):
    reply = '{"status": "insufficient", "met": false, "explanation": "请咨询医生。"}'
    with FakeEndpoint(lambda request: reply) as server:
        study, printed = private_study(tmp_path / "study", server)
        study.run("dvc", "remote", "add", "--default", "archive", tmp_path / "archive")
        permission = f"remote:'{tmp_path / 'archive'}',by:Board,date:2026-01-05,basis:No.1"
        study.run("lumesage", "configure", f"authorised=[{{{permission}}}]")
        study.run("dvc", "repro")
        study.run("lumesage", "lock")
        study.commit()
        study.run("dvc", "push")
        alias = study.table("split/aliases").set_index("patient_id")["patient_alias"].to_dict()
        answers = study.table("scoring/open-criteria").groupby("patient_id").first()
        ReviewDatabase(study.root).add(
            Person("Dr Grader", ("grader",)).label(
                Topic("grade", row.answer_id, row.version), "grader", "met", f"On {row.Index}"
            )
            for row in answers.itertuples()
        )
        images = [path.stem for path in study.root.glob(f"results/**/{alias[LEAVER]}/*.jpg")]
        traces = [LEAVER, alias[LEAVER], VALUE, *printed, *images]
        for trace in traces:
            assert places_of([trace], study.root / "results"), trace
        items = study.table("items").query(f"patient_id == '{alias['S0001']}'")
        paid = study.pages_read, len(server.requests)

        def is_gone():
            assert places_of(traces, study.root, NOT_THE_STUDYS) == {}
            assert (study.pages_read, len(server.requests)) == paid

        assert "'archive'" in study.run("lumesage", "forget", alias[LEAVER], "--yes")
        is_gone()
        study.run("dvc", "repro")
        is_gone()
        assert study.table("items").equals(items.reset_index(drop=True))
        assert [x.note for x in ReviewDatabase(study.root).labels()] == [f"On {alias['S0001']}"]
        standing = json.loads((study.root / "results/analysis/standing.json").read_bytes())
        assert ["withdrawals", None, 1] in [[*row.values()][:3] for row in standing["deviations"]]
        assert "未纳入：已退出研究" in (study.root / "results/report/protocol.zh.html").read_text(
            "utf-8"
        )

        study.run("git", "checkout", "dvc.lock")
        study.run("git", "clean", "--force", "-d", "protocol")
        study.run("dvc", "pull", "--force", "--allow-missing")
        assert places_of(traces, study.root / "results")
        assert "who has withdrawn" in study.run("snakemake", "results/intake/notes.json")
        is_gone()
