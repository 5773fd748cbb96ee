"""A private cohort under a lock: its hidden split, its deviations and both editions of its report.

The cohort is invented here, with ids, names, values and dates that occur nowhere else.
"""

import json
import re
from contextlib import chdir
from dataclasses import replace
from types import SimpleNamespace

import pytest
from fake_endpoint import FakeEndpoint, Response, completion
from openpyxl import Workbook
from report_pages import editions, english_in, english_on_chinese_pages, visible
from workspaces import Workspace

from lumesage.core import paths
from lumesage.core.messages import Message
from lumesage.core.settings.study import load_study
from lumesage.pages.deidentify.aliases import Aliases
from lumesage.pipeline.steps.report import definitions
from lumesage.reporting.html.edition import load_patient_details, private_edition, public_edition
from lumesage.reporting.html.pages import pages
from lumesage.reporting.loading import load_run
from lumesage.reporting.tables import Absent, headline

pytestmark = [pytest.mark.pipeline, pytest.mark.long, pytest.mark.xdist_group("hidden split")]

OPEN, HIDDEN = "QZOPEN71", "QZHIDDEN83"
DAYS = ("2011-03-17", "2012-07-23", "2014-11-29")
VALUES = {OPEN: ("5.137", "5.291", "5.473"), HIDDEN: ("4.619", "5.827", "4.943")}
NAMES = {OPEN: "欧阳试甲", HIDDEN: "司马试乙"}
SERVED = "/srv/qzweights/qzserved.gguf"
SETTINGS = {
    "cohort.name": "qzhospital",
    "cohort.credit": "qzcredit",
    "cohort.workbook": "qzfolder/qzbook.xlsx",
    "split.salt": "qzsalt",
    "system.endpoint.model": "/srv/qzweights/qzmodel.gguf",
    "+system.endpoint.extra_body.qzkey": "qzsecret",
}


def write_workbook(path):
    book = Workbook()
    visits, labs = book.active, book.create_sheet("检验记录")
    visits.title = "主检报告"
    visits.append(["个体编号", "体检编号", "姓名", "登记日期", "qzcolumn"])
    labs.append(["体检编号", "检验组", "检验细项", "结果", "单位", "参考范围"])
    for patient, values in VALUES.items():
        for number, (day, value) in enumerate(zip(DAYS, values, strict=True)):
            visits.append([patient, f"{patient}V{number}", NAMES[patient], day, "x"])
            labs.append([f"{patient}V{number}", "生化", "空腹血糖", value, "mmol/L", "3.9-6.1"])
    path.parent.mkdir()
    book.save(path)


def refuse(request):
    body = json.loads(completion('{"status": "insufficient", "explanation": "qzreply"}').body)
    return Response(json.dumps(body | {"model": SERVED}))


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    study = Workspace.from_checkout(tmp_path_factory.mktemp("hidden") / "study")
    write_workbook(study.root / SETTINGS["cohort.workbook"])
    with FakeEndpoint(refuse) as server:
        study.address = server.base_url.removeprefix("http://")
        settings = (
            *("lumesage", "configure", "--reset", "cohort=own", "cohort.reports=null"),
            "tasks=[1,3]",
            *("items.per_task=2", "languages=[zh,en]", "tracks=[B]", "study=timeline"),
            *("system=[baseline,endpoint]", f"system.endpoint.base_url={server.base_url}"),
            f"+split.fixed={{development:[{OPEN}],hidden_test:[{HIDDEN}]}}",
            # So that the private edition shows the ids, and the search for them can be trusted.
            "privacy.pseudonyms=false",
            *(f"{key}={value}" for key, value in SETTINGS.items()),
        )
        study.run(*settings, "split.evaluate=[hidden_test]")
        study.unlocked = study.attempt("snakemake").stdout
        study.run(*settings)
        study.run("lumesage", "lock")
        study.calls_at_lock = list((study.root / "results/calls").iterdir())

        (study.root / "content/rubrics").mkdir(parents=True)
        (study.root / "content/rubrics/change-order.yaml").write_text("weight: 9\n")
        changed = ("scoring.require_citation=false", "+system.endpoint.extra_body.qzlate=qzadded")
        study.run(*settings, "split.evaluate=[hidden_test]", *changed)
        study.printed = study.run("snakemake")
    return study


@pytest.fixture(scope="module")
def run(study):
    with chdir(study.root):
        return load_run(load_study())


@pytest.fixture(scope="module")
def particulars(study, run):
    with chdir(study.root):
        return load_patient_details(run, Aliases())


def rendered(run, particulars):
    public = public_edition(run, definitions(run.study))
    return dict(pages(private_edition(run, definitions(run.study), particulars))), dict(
        pages(public)
    )


def test_the_hidden_split_needs_a_lock_which_asks_no_system_and_names_no_patient(study):
    assert "only under a lock" in study.unlocked and study.calls_at_lock == []
    assert "--amend" in study.attempt("lumesage", "lock").stdout
    lock = (study.root / "protocol/lock-1.json").read_text(encoding="utf-8")
    assert OPEN not in lock and HIDDEN not in lock


def test_changes_after_the_lock_are_deviations_in_both_editions(study, run):
    assert "post hoc" in study.printed
    assert {row["what"] for row in run.standing["deviations"]} == {
        "rubrics.change-order.weight",
        "scoring.require_citation",
        "system.endpoint.extra_body.qzlate",
    }
    assert [use["systems"] for use in run.standing["hidden_uses"]] == [["baseline", "endpoint"]]
    figures = run.metrics["systems"]["baseline"]["B"]
    assert (figures["status"], figures["rank"], figures["post_hoc"]) == ("exploratory", None, True)
    assert run.findings["contrasts"]
    assert all("change-order.weight" in text for text in editions(study.root))


def test_the_public_edition_holds_nothing_of_the_cohort_or_its_setup(study, run):
    private, public = editions(study.root)
    in_private = {HIDDEN, SERVED, study.address, *SETTINGS.values(), "qzkey", "qzadded", "qzcolumn"}
    in_private |= {"2011: 2", *VALUES[HIDDEN], *DAYS, "qzreply", *study.table("items")["item_id"]}
    assert [secret for secret in in_private if secret not in private] == []
    # Not even the private edition shows these.
    secrets = {*in_private, OPEN, *VALUES[OPEN], *NAMES.values(), str(study.root)}
    assert [secret for secret in secrets if secret in public] == []
    # No template could show them, either.
    given = repr(public_edition(run, definitions(run.study)))
    assert [secret for secret in (*secrets, "qz") if secret in given] == []


def test_reviewers_failures_and_traces_stay_private_and_stay_text(run, particulars):
    def planted(name):
        return f"<script>qz{name}</script>"

    signoff = {"signers": [planted("signer")], "objections": [planted("objection")]}
    failure = {"item_id": planted("item"), "trial": "unit", "reply": planted("answer")}
    traces = {
        "title": "Their misreadings, up to 50",
        "header": ["Read"],
        "rows": [[planted("read")]],
    }
    own_judge = Message("The judge, {model}, grades its own replies.", model=planted("judge"))
    reasons = [own_judge, planted("reason")]
    tainted = replace(
        run,
        metrics=run.metrics | {"reasons": reasons},
        review=run.review | {"signoffs": [run.review["signoffs"][0] | signoff]},
        self_test=run.self_test | {"failures": [failure]},
        findings=run.findings | {"tables": [traces]},
        standing=run.standing | {"locks": [run.standing["locks"][0] | {"note": planted("note")}]},
    )
    private, public = ("".join(own.values()) for own in rendered(tainted, particulars))
    assert set(re.findall(r"&lt;script&gt;qz(\w+)", private)) == {
        *("signer", "objection", "item", "answer", "read", "judge", "reason", "note")
    }
    assert "<script" not in private and "qz" not in public


def test_the_chinese_pages_are_chinese_throughout_and_say_who_wrote_them(study):
    assert english_on_chinese_pages(study.root) == []
    assert "由模型撰写" in (study.root / "results/report/public/index.zh.html").read_text("utf-8")
    assert "accuracy" in english_in((study.root / paths.REPORT).read_text("utf-8"))


def figures_of(run, system, track):
    (row,) = headline(run).where(system=system, track=track).rows
    return SimpleNamespace(**row)


def test_a_figure_that_does_not_exist_is_a_state_and_never_zero(run):
    baseline, endpoint = (figures_of(run, name, "B") for name in ("baseline", "endpoint"))
    assert baseline.appropriate_refusal == Absent("task_not_run")
    assert (baseline.cost.state, endpoint.cost.state) == ("not_applicable", "unknown")
    assert endpoint.latency.estimate > 0
    assert (baseline.temporal_accuracy.estimate, endpoint.temporal_accuracy.estimate) == (1, 0)


def test_a_track_that_a_system_cannot_take_is_not_applicable_on_every_page(run, particulars):
    unposed = {"A": {"replies": {"not_applicable": 4}}}
    systems = {name: own | unposed for name, own in run.metrics["systems"].items()}
    blind = replace(
        run,
        study=run.study.model_copy(update={"tracks": ["A", "B"]}),
        metrics=run.metrics | {"systems": systems},
    )
    assert figures_of(blind, "endpoint", "A").cost == Absent("not_posed")
    private = private_edition(blind, definitions(blind.study), particulars)
    rows = re.findall('<tr class="track-A">(.*?)</tr>', dict(pages(private))[paths.REPORT], re.S)
    assert [visible(row).lower().count("not applicable") for row in rows] == [7, 7, 2, 2]
    assert "%" not in visible("".join(rows))


def test_the_counts_are_those_of_the_tables(study, run):
    correct = study.table("scores").query("metric == 'correct' and system == 'endpoint'")
    counted = {fault: own["endpoint", "B"] for fault, own in run.faults.items()}
    assert counted and counted == correct["faults"].explode().value_counts().to_dict()
    figure = figures_of(run, "endpoint", "B").graders
    assert figure.score.ungraded and (figure.judge, figure.experts) == (0, 0)
    assert figure.program + figure.score.ungraded == figure.score.criteria


def test_only_a_ranked_system_shows_a_rank(study, run):
    assert "Rank 1" not in visible((study.root / paths.REPORT).read_text("utf-8"))
    first, second = run.standing["systems"]
    ranked = replace(
        run,
        metrics=run.metrics | {"status": "ranked"},
        standing=run.standing | {"systems": [first | {"rank": 1}, second]},
    )
    page = dict(pages(public_edition(ranked, definitions(ranked.study))))[paths.PUBLIC_PAGES[0]]
    rows = map(
        visible, re.findall('<tr class="track-B"><th scope="row">(.*?)</th>', page, re.S)[:2]
    )
    assert [("Rank 1" in row, "Exploratory" in row) for row in rows] == [
        (True, False),
        (False, True),
    ]


def test_a_figure_links_to_its_items_in_the_page_s_language(study):
    for name in ("index.html", "index.zh.html"):
        page = (study.root / "results/report" / name).read_text("utf-8").replace("&amp;", "&")
        items = name.replace("index", "items")
        assert f'"{items}#system=endpoint&track=B&task=3&metric=temporal&outcome=failed"' in page
        assert f'"{items}#system=baseline&track=B&patient={HIDDEN}"' in page
        assert "metric=correct&versus=endpoint%3AB&outcome=differs" in page
