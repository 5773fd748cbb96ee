"""Code and content that a step loads by name, and does not import, still count in its key."""

from pathlib import Path

import pytest

from lumesage.core import fingerprint
from lumesage.core.settings.base import validate
from lumesage.core.settings.study import Study
from lumesage.pipeline.plan import Plan

SETTINGS = {
    "config_digest": "",
    "cohort": {"kind": "generated", "name": "tiny", "patients": 1},
    "split": {"evaluate": ["train", "development", "public"]},
    "ocr": {"weights": "bundled"},
    "tracks": ["A", "B"],
    "tasks": [1],
    "system": {
        "baseline": {"kind": "baseline"},
        "model": {"kind": "endpoint", "base_url": "http://127.0.0.1:9/v1", "model": "m"},
    },
}
# In the order of the pipeline: an edit must change the key of one of these and all that follow.
JOBS = [
    ("intake", ""),
    ("weights", ""),
    ("draw", ""),
    ("ask", "model"),
    ("ask", "baseline"),
    ("score", ""),
    ("report", ""),
]


def forget_digests():
    for name in ("fingerprint", "imported_modules", "_read", "content_digest"):
        getattr(fingerprint, name).cache_clear()


def keys():
    forget_digests()
    plan = Plan(validate(Study, SETTINGS, "config"))
    return [plan.key(*job) for job in JOBS]


@pytest.fixture
def own_digests(study_folder):
    yield
    forget_digests()


@pytest.mark.slow
@pytest.mark.usefixtures("own_digests")
def test_an_edit_reruns_the_first_step_that_it_bears_on_and_none_before(monkeypatch):
    def changed():
        return [job for job, old, new in zip(JOBS, before, keys(), strict=True) if old != new]

    def starting_at(step, job=""):
        return JOBS[JOBS.index((step, job)) :]

    before, read_bytes = keys(), Path.read_bytes
    for file, expected in {
        "pages/ocr/tuned/reading.py": [JOBS[1], *starting_at("ask", "model")],
        "tasks/locate/items.py": starting_at("draw"),
        "systems/baseline/lab_tasks.py": starting_at("ask", "baseline"),
        "tasks/locate/checks.py": starting_at("score"),
    }.items():

        def as_edited(path, file=file):
            return read_bytes(path) + (b"EDITED = 1\n" if path.match(f"lumesage/{file}") else b"")

        with monkeypatch.context() as patched:
            patched.setattr(Path, "read_bytes", as_edited)
            assert changed() == expected, file

    rubric = min((fingerprint.SOURCE / "lumesage/tasks/locate/rubrics").glob("*.yaml"))
    for name, text, expected in [
        (f"rubrics/locate-{rubric.name}", "behaviour: Another.\n", starting_at("score")),
        ("report/zh.po", 'msgid "Track"\nmsgstr "Another"\n', starting_at("report")),
    ]:
        (own := Path("content", name)).parent.mkdir(parents=True)
        own.write_text(text, encoding="utf-8")
        assert changed() == expected, name
        own.unlink()
