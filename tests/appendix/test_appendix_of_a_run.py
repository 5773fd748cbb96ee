"""What the appendix says of a real run, and what it keeps to itself."""

import csv
import json
import re
import shutil
from contextlib import chdir
from copy import deepcopy
from dataclasses import replace
from itertools import pairwise

import pandas as pd
import pypdfium2
import pytest
from report_pages import visible
from workspaces import CHECKOUT

from lumesage.core import content, paths
from lumesage.core.content import load_content
from lumesage.pipeline.steps import appendix
from lumesage.pipeline.steps.report import definitions
from lumesage.reporting.appendix import marks
from lumesage.reporting.appendix.authors import checklist
from lumesage.reporting.appendix.document import PrintedTable
from lumesage.reporting.appendix.sections import data, limits, methods, protocol, results
from lumesage.reporting.audit import audit_tables
from lumesage.reporting.html.edition import public_edition
from lumesage.reporting.html.pages import pages
from lumesage.reporting.publication import publication
from lumesage.reporting.translation import Translator
from lumesage.systems.control import Control
from lumesage.systems.python import Python

pytestmark = [pytest.mark.slow, pytest.mark.xdist_group("appendix")]


@pytest.fixture(scope="module")
def folder(reviewed_run):
    root, run = reviewed_run
    (root / "results/appendix/tables").mkdir(parents=True)
    (root / "results/appendix/tables/earlier.csv").touch()
    (root / "authors.yaml").write_text("funding: A grant of the Invented Foundation.")
    with chdir(root):
        appendix.main(run.study)
    return root / "results/appendix"


@pytest.fixture
def whole(reviewed_run):
    return reviewed_run[1]


@pytest.fixture
def run(whole):
    return publication(whole)


def text_of(path):
    if path.suffix != ".pdf":
        return path.read_text(encoding="utf-8")
    return "\n".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))


def rows(folder, name):
    with (folder / f"tables/{name}.csv").open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_each_table_and_figure_comes_in_both_forms_and_nothing_earlier_stays(folder):
    def names(pattern):
        return {path.stem for path in folder.glob(pattern)}

    assert names("tables/*.csv") == names("tables/*.tex") >= {"audit-1", "rubrics", "prompts-zh"}
    assert names("figures/*.pdf") == names("figures/*.svg") >= {"flow", "headline", "study"}
    assert "earlier" not in names("tables/*")
    assert not list(folder.parent.glob(".partial*"))


def test_nothing_of_a_patient_a_reviewer_a_reply_or_a_machine_is_published(folder, run):
    results = folder.parent
    private = "".join(text_of(results / n) for n in ("audit.json", "analysis/standing.json"))
    assert "SECRET-sheet" in private and "SECRET-after" in private
    aliases = pd.read_parquet(results / "split/aliases.parquet")
    visits, labs = (pd.read_parquet(results / f"intake/{n}.parquet") for n in ("visits", "labs"))
    secrets = {
        *("SECRET", ".gguf", "127.0.0.1", "/home/", "results/", str(CHECKOUT)),
        *aliases["patient_alias"],
        *aliases["visit_alias"],
        *pd.read_parquet(results / "items.parquet")["item_id"],
        *visits["registered_at"].dt.strftime("%Y-%m-%d"),
        *(value for value in labs["raw_value"] if re.search(r"\.\d+ ?[a-z]", value, re.I)),
    }
    assert all(name.startswith("SECRET") for name in visits["patient_id"])
    for path in folder.rglob("*.*"):
        # A long word may be broken, at a line's end or by LaTeX's commands.
        text = re.sub(r"\s|\\allowbreak\{\}|\\", "", text_of(path))
        assert not {s for s in secrets if s.replace(" ", "") in text}, path.name


def test_the_figures_are_the_pinned_ones_unrounded_and_then_rounded_in_the_pdf(folder):
    estimates = pd.read_parquet(folder.parent / "analysis/estimates.parquet")
    listed = {
        (task, row["system"], row["metric"].removesuffix(" ↓").replace(" ", "_")): row
        for task in (1, 3)
        for row in rows(folder, f"task-{task}")
    }
    by_task = estimates.dropna(subset="task")
    assert len(by_task) > 20
    for pinned in by_task.itertuples():
        row = listed[pinned.task, pinned.system, pinned.metric]
        found = [float(row[f"track_b_{n}"]) for n in ("estimate", "low", "high", "patients")]
        assert found == [pinned.estimate, pinned.low, pinned.high, 2]
    scores = pd.read_parquet(folder.parent / "analysis/rubrics.parquet")
    (own,) = scores.query("system == 'model' and task.isna()").itertuples()
    shown = f"{own.by_program:.1f} [{own.by_program_low:.1f}, {own.by_program_high:.1f}]"
    assert shown.replace("-", "−") in text_of(folder / "appendix.pdf")


def test_the_audits_counts_are_numbers_in_the_csv(folder):
    labs = pd.read_parquet(folder.parent / "intake/labs.parquet")
    row = rows(folder, "audit-1")[0]
    assert (int(row["found_count"]), int(row["found_of"])) == (
        labs["native_number"].sum(),
        len(labs),
    )


def test_what_was_not_measured_is_a_state_and_no_number(folder):
    row = rows(folder, "headline-rates")[0]
    assert row["appropriate_refusal_state"] == "not applicable: task not run"
    assert "appropriate_refusal_estimate" not in row
    baseline, model = rows(folder, "headline-costs")
    assert (baseline["cost_estimate"], baseline["cost_state"][:14]) == ("", "not applicable")
    # The fake server counts 11 tokens in and 7 out, at 1 and 2 for a million.
    assert float(model["cost_estimate"]) == pytest.approx(25e-6)


def test_a_total_of_tokens_that_no_call_gave_is_unknown_and_a_partial_one_is_a_floor(run):
    used = run.usage[0]
    silent = used._replace(input_tokens=0, without_tokens=used.calls, cost=None)
    (table,) = results.cost(replace(run, usage=[silent, used._replace(without_cost=1)]))
    assert [table.rows[0][column].text for column in (3, 5)] == ["unknown", "unknown"]
    assert table.rows[1][5].text.startswith("over ")


def test_the_flow_accounts_for_every_patient_and_reply(folder):
    replies = pd.read_parquet(folder.parent / "replies.parquet")
    lines = re.findall(r">([^<>\n]+)</text>", text_of(folder / "figures/flow.svg"))
    after = dict(pairwise(lines))
    assert after["In the workbook"] == "Patients: 3; visits: 9"
    assert after["In other splits"] == "Patients: 1; visits: 3"
    assert after["Asked about"] == f"Patients: 2; items: {replies['item_id'].nunique()}"
    assert after["Read and checked"] == f"Replies: {len(replies)}"


def test_deviations_and_simulated_labels_are_marked_wherever_a_result_goes(folder):
    changed = {row["setting"]: (row["locked"], row["now"]) for row in rows(folder, "deviations")}
    assert changed == {
        "system.model.extra_body.top_p": ("0.25", "0.75"),
        "system": ("(withheld)", "(withheld)"),
    }
    assert {row["rank_state"] for row in rows(folder, "standing")} == {"none"}
    for name in ("appendix.pdf", "tables/task-1.tex", "tables/task-1.csv", "figures/headline.svg"):
        text = text_of(folder / name)
        assert re.search(r"post\s+hoc", re.sub(r"<text.*?>|</text>|<!--.*?-->", "", text)), name
        assert all(mark in text for mark in ("simulated", "not validated", "Exploratory")), name


def test_the_judges_agreement_is_that_of_the_review(folder):
    judge = json.loads(text_of(folder.parent / "review/findings.json"))["grading"]["judge"]
    first = rows(folder, "judge-agreement")[0]
    assert 0 < float(first["agreement_estimate"]) == judge["raw_agreement"] < 1
    assert int(first["agreement_cases"]) == judge["items"]


def test_ranks_appear_only_for_ranked_systems_and_the_rest_are_named(run):
    standing = deepcopy(run.standing) | {"deviations": [], "reasons": []}
    for row, rank in zip(standing["systems"], (1, None), strict=True):
        row |= {"rank": rank, "post_hoc": not rank, "status": "ranked" if rank else "exploratory"}
    ranked = replace(run, standing=standing)
    table = next(
        block for block in protocol.protocol({}, ranked) if isinstance(block, PrintedTable)
    )
    assert [(row[0].aside, row[3].text) for row in table.rows] == [("", "1"), ("post hoc", "none")]
    assert "Exploratory and not ranked: model (B)." in marks.of_results(ranked)
    assert "Every other figure is post hoc" in marks.of_results(ranked)


def test_limits_follow_from_the_run(run):
    def said(finished):
        return str(list(limits.limits(finished)))

    # With no failure in 2 patients, the limit is 1 - 0.05 ** (1 / 2).
    assert "77.6%" in said(run) and "none can name a winner" in said(run)
    assert "name a winner" not in said(replace(run, metrics=run.metrics | {"patients": 40}))
    assert "synthetic" not in said(run)


def test_a_studys_list_of_misread_values_stays_out(whole):
    misread = {"title": "Their misreadings, up to 50", "header": ["Item"], "rows": [["SECRET"]]}
    findings = whole.findings | {
        "tables": [*whole.findings["tables"], misread, misread | {"is_aggregate": True}],
        "notes": [*whole.findings["notes"], "SECRET"],
        "private_notes": ["All traces are in results/study/traces.parquet."],
    }
    said = str(list(results.study(publication(replace(whole, findings=findings)))))
    assert "By arm" in said and "The arms hold" in said
    assert "SECRET" not in said and "parquet" not in said


def test_the_audit_counts_rows_with_an_implausible_unit_and_names_no_test(whole):
    audit = deepcopy(whole.audit)
    audit["labs"]["unit_implausible"] = [{"concept_id": "SECRET", "unit": "g/L", "rows": 4711}]
    said = str(list(data.audit(publication(replace(whole, audit=audit)))))
    assert "4,711" in said and "SECRET" not in said


def test_a_deviation_in_ocr_weights_names_no_path(whole):
    what = "ocr.sha256./home/SECRET/tuned/inference.onnx"
    changed = [{"what": what, "locked": None, "now": "c0ffee", "system": None}]
    deviating = publication(replace(whole, standing=whole.standing | {"deviations": changed}))
    said = str(list(protocol.protocol({}, deviating)))
    assert "(withheld)" in said and "SECRET" not in said


def test_the_examples_in_a_studys_own_criteria_are_withheld(run, tmp_path, monkeypatch):
    assert "Not met: " in str(list(methods.criteria(run)))
    (tmp_path / "content/rubrics").mkdir(parents=True)
    for name, path in content.built_in_files().items():
        if name.startswith("rubrics/"):
            shutil.copy(path, tmp_path / "content" / name)
    shutil.copy(content.BUILT_IN / "severe_errors.yaml", tmp_path / "content")
    monkeypatch.setattr(content, "study_root", lambda: tmp_path)
    assert "Not met: " not in str(list(methods.criteria(run)))


def test_controls_are_not_said_to_lose_where_nothing_was_compared(whole):
    control = {"refuse": Control(kind="control", behaviour="refuse")}
    chosen = whole.study.model_copy(update={"system": whole.study.system | control})
    assert replace(whole, study=chosen, estimates=[]).controls_ahead == {}


def test_authors_items_are_blank_until_filled_and_the_others_point_to_a_section(folder):
    items = {row["item"]: row for row in rows(folder, "checklist")}
    assert items["14a"]["the_authors_statement"] == "A grant of the Invented Foundation."
    assert items["14b"]["the_authors_statement_state"] == "left blank"
    pdf = text_of(folder / "appendix.pdf")
    assert "Left blank for the authors" in pdf
    for place in {p for row in items.values() for p in row["sections"].split("\n")} - {"none"}:
        assert re.search(f"^{place.replace('.', '', 1)}\r?$", pdf, re.M), place


def test_the_checklist_has_the_guidelines_items_in_its_own_words(shared_data):
    given = json.loads((shared_data / "statistics/tripod-llm-items.json").read_bytes())["items"]
    assert [item["item"] for item in checklist()["items"]] == [item["item"] for item in given]
    for own, other in zip(checklist()["items"], given, strict=True):
        assert ("authors" in own) == (other["filled_by"] != "auto")
        assert ("sections" in own) == (other["filled_by"] != "human")
        assert own["topic"].lower() != other["topic"].lower()


def test_the_prose_holds_no_number_but_the_guidelines_citation():
    def texts(found):
        return (
            [t for part in found.values() for t in texts(part)] if type(found) is dict else [found]
        )

    prose = load_content("appendix/prose.yaml")
    del prose["version"], prose["checklist"]["source"]
    assert [text for text in texts(prose) if re.search(r"\d", text)] == []


@pytest.mark.parametrize(
    "key",
    [
        *("system.m.base_url", "system.m.host", "system.m.extra_body.user_id", "split.fixed"),
        *("split.held_out_institutions", "made_by.hidden_side", "cohort", "a_later_setting"),
        *("system.m.model", "system.m.served_as", "ocr.detection_model", "privacy.a_later_one"),
    ],
)
def test_a_setting_that_is_not_known_to_be_harmless_is_withheld(whole, key):
    changed = [{"what": key, "locked": "4711", "now": None, "system": None}]
    standing = publication(
        replace(whole, standing=whole.standing | {"deviations": changed})
    ).standing
    assert standing["deviations"] == [{"what": key.partition(".")[0], "system": None}]


def test_a_function_is_described_without_its_name_options_host_or_system_prompt(whole):
    given = {"target": "secrets:token_hex", "options": {"a": "SECRET"}, "host": "SECRET.example"}
    function = Python(kind="python", system_prompt="SECRET", **given)
    chosen = whole.study.model_copy(update={"system": whole.study.system | {"model": function}})
    run = publication(replace(whole, study=chosen))
    described = str(list(methods.systems({}, run)))
    assert "declared to call a remote address" in described and "instructions of its" in described
    assert function.system_prompt_digest in described
    assert "secret" not in (described + str(run.settings)).lower()


def published_texts(folder, whole):
    public = dict(pages(public_edition(whole, definitions(whole.study))))
    texts = {str(path): text_of(path) for path in folder.rglob("*.*")}
    return texts | {str(path): visible(page) for path, page in public.items()}


def test_no_published_file_of_three_people_gives_a_count_about_their_health(folder, whole):
    health = (
        *("Exam types", "Kinds of result", "Outside the printed range", "Summaries that leak"),
        *("Flag and range check agree", "Abnormal results named", "Exam conclusions repeated"),
    )
    private = dict(row for section in audit_tables(whole.audit) for row in section.cells)
    assert all(re.search(r"\d", str(private[label])) for label in health)
    assert "超声: " in private["Exam types"]
    labels = [*health, *(Translator("zh").stored(label).striptags() for label in health)]
    found = set()
    for name, text in published_texts(folder, whole).items():
        for label, after in re.findall(rf"({'|'.join(labels)})\W+(\w+)", text.replace("\\", "")):
            assert after in ("withheld", "不予公开"), (name, label)
            found.add((name.rpartition(".")[2], after))
        assert "Visits whose summary does" not in text and "超声: " not in text
        assert not re.search("Visits by year|Years of the visits|Lower quartile", text), name
    assert found == {
        ("html", "不予公开"),
        *((s, "withheld") for s in ("html", "pdf", "csv", "tex")),
    }
    for side in rows(folder, "splits"):
        counts = {name for name, cell in side.items() if cell.isdigit()}
        assert counts == {"patients", "visits"} and side["sex_female_state"] == "withheld"
    assert "Audit" not in [row["pinned_result"] for row in rows(folder, "hashes")]


def test_a_cohort_that_is_not_private_keeps_its_small_counts(whole):
    cohort = whole.study.cohort.model_copy(update={"access": "public"})
    audit = publication(
        replace(whole, study=whole.study.model_copy(update={"cohort": cohort}))
    ).audit
    assert audit["labs"]["flags"] == whole.audit["labs"]["flags"]
    assert audit["visits_by_year"] is None


def test_a_control_that_scores_by_the_patients_health_is_not_published(whole):
    control = {"baseline": Control(kind="control", behaviour="always_normal")}
    normal = replace(
        whole, study=whole.study.model_copy(update={"system": whole.study.system | control})
    )
    assert normal.estimate("baseline", "B", None, "correct")
    assert {row.system for row in publication(normal).estimates} == {"model"}
    page = dict(pages(public_edition(normal, definitions(normal.study))))[
        paths.PUBLIC_REPORT / "evaluator.html"
    ]
    assert "are withheld" in page and "<bdi>baseline</bdi> · B" not in page
