"""Runs through a real Slurm: `scripts/one_node_slurm.sh pytest tests/pipeline/test_slurm.py`."""

import os
import signal
import subprocess
from importlib.util import find_spec

import pandas as pd
import pytest
from calling_jobs import check_jobs_share
from fake_endpoint import FakeEndpoint
from held_steps import WORKBOOK, HeldStudy, has_ended, wait_until

pytestmark = [
    pytest.mark.pipeline,
    pytest.mark.long,
    pytest.mark.xdist_group("slurm"),
    pytest.mark.skipif("ONE_NODE_SLURM" not in os.environ, reason="no Slurm of the tests' own"),
    pytest.mark.skipif(not find_spec("snakemake_executor_plugin_slurm"), reason="no slurm extra"),
]

ON_SLURM = ("snakemake", "--profile=profiles/slurm", "--slurm-init-seconds-before-status-checks=3")
VISITS = "results/truth/visits.parquet"
KEY = "made-up-key-0123456789"


def slurm(*command):
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


def wait_for_empty_queue():
    wait_until(lambda: not slurm("squeue", "--noheader"))


def submitted(study):
    """The id, comment, state and memory of each job that the study has sent."""
    fields = "--format=workdir,jobid,comment,state,reqmem"
    rows = (row.split("|") for row in slurm("sacct", "-X", "--parsable2", fields).splitlines())
    return [row for folder, *row in rows if folder == str(study.root)]


def patients(study):
    return pd.read_parquet(study.root / VISITS)["patient_id"].nunique()


@pytest.fixture
def study(tmp_path):
    return HeldStudy.make(tmp_path / "study")


def test_calls_and_keys_stay_here_and_a_local_run_then_has_nothing_to_do(study):
    targets = "results/calls/baseline.parquet", "results/calls/endpoint.parquet"
    with FakeEndpoint() as server:
        own = {"base_url": server.base_url, "model": "fake", "api_key_env": "MY_KEY"}
        overrides = (f"system.endpoint.{name}={value}" for name, value in own.items())
        study.configure("system=[baseline,endpoint]", *overrides)
        study.run("snakemake", "results/prompts.parquet")
        environment = "env", f"MY_KEY={KEY}", "NO_SECRET=in-every-job"
        logs = "--verbose", "--slurm-keep-successful-logs"
        study.run(*environment, *ON_SLURM, *targets, *logs)
    assert {headers["authorization"] for headers in server.headers} == {f"Bearer {KEY}"}
    jobs = {comment: number for number, comment, *_ in submitted(study)}
    assert list(jobs) == ["rule_check_prompts", "rule_ask_wildcards_baseline"]
    for number in jobs.values():
        kept = "".join(slurm("sacct", "-j", number, part) for part in ("--env-vars", "-B"))
        assert "in-every-job" in kept and KEY not in kept
    assert study.attempt("grep", "-r", "in-every-job", ".snakemake").returncode == 0
    assert study.attempt("grep", "-r", KEY, ".").returncode == 1
    assert "Nothing to be done" in study.run("snakemake", *targets)

    grouped = study.attempt(*ON_SLURM, targets[1], "--force", "--groups", "ask_endpoint=away")
    assert grouped.returncode and "must run on this machine: ask endpoint" in grouped.stdout


def test_a_failed_job_gets_more_memory_and_its_message_reaches_the_user(study):
    (study.root / "fault").write_text("The seed is unlucky.")
    done = study.attempt(*ON_SLURM, WORKBOOK, "--retries=1")
    assert done.returncode and "error: The seed is unlucky." in done.stdout
    first, second = (int(memory.removesuffix("M")) for *_, memory in submitted(study))
    assert second == 2 * first


def test_ctrl_c_ends_the_jobs(study):
    running, snakemake, step = study.start_held(*ON_SLURM, WORKBOOK)
    snakemake.send_signal(signal.SIGINT)
    running.communicate()
    wait_for_empty_queue()
    assert has_ended(step) and not (study.root / WORKBOOK).exists()
    study.run("snakemake", WORKBOOK)


def test_a_result_that_a_killed_run_never_recorded_does_not_pass_for_the_one_before(study):
    study.run("snakemake", WORKBOOK)
    study.configure("cohort.patients=3")
    running, snakemake, _ = study.start_held(*ON_SLURM, WORKBOOK)
    snakemake.kill()
    running.communicate()
    study.let_go()
    wait_for_empty_queue()
    assert patients(study) == 3
    study.configure()
    study.run("snakemake", WORKBOOK)
    assert patients(study) == 2


def test_a_job_that_outlives_its_run_ends_before_the_next_run_begins(study):
    running, snakemake, step = study.start_held(*ON_SLURM, WORKBOOK)
    snakemake.kill()
    running.communicate()
    study.configure("cohort.patients=3")
    assert "Waiting for the jobs of an earlier run" in study.run("snakemake", WORKBOOK)
    assert has_ended(step)
    wait_for_empty_queue()
    assert patients(study) == 3


@pytest.fixture
def queued(study):
    """A run whose one job waits in the queue, and the way to let that start."""
    running = study.start(
        *ON_SLURM, WORKBOOK, "--retries=0", "--default-resources=slurm_extra='-H'"
    )
    number = wait_until(lambda: slurm("squeue", "--noheader", "--format=%i").strip())
    return running, lambda: slurm("scontrol", "release", number)


def test_a_job_still_queued_when_its_run_is_killed_leaves_a_newer_result_alone(study, queued):
    running, release = queued
    os.killpg(running.pid, signal.SIGKILL)
    running.communicate()
    study.run("snakemake", WORKBOOK)
    made = (study.root / VISITS).stat()
    release()
    wait_for_empty_queue()
    assert (study.root / VISITS).stat().st_mtime_ns == made.st_mtime_ns


def test_a_job_does_not_run_code_that_changed_while_it_was_queued(study, queued):
    running, release = queued
    study.edit("src/lumesage/pipeline/steps/generate.py", "0.05", "0.06")
    release()
    assert "libraries of the step `generate` are not those" in running.communicate()[0]
    assert running.returncode and not (study.root / WORKBOOK).exists()


def test_jobs_that_slurm_runs_at_once_keep_the_rate_and_pay_once(tmp_path):
    hosts = [(tmp_path, host) for host in ("first", "second", "third")]
    check_jobs_share(tmp_path, hosts, ("srun", "--oversubscribe", "--mem=500", "--unbuffered"))
