"""The section on limitations: first those of this run, and then those of the method."""

from collections.abc import Iterator

from lumesage.core.records.pages import NEVER_ASKED
from lumesage.core.task_definitions import task_titles
from lumesage.reporting.appendix.document import Block, Bullets, say
from lumesage.reporting.figures import p_value, points
from lumesage.reporting.publication import Publication
from lumesage.stats.bounds import ALPHA, ENOUGH_PATIENTS, smallest_p_value, zero_failure_bound

_OF_THE_METHOD = ("validity", "sample", "guard", "rare", "content", "programs", "training")


def _of_the_cohort(run: Publication) -> Iterator[str]:
    study, patients = run.study, run.metrics["patients"]
    if study.access == "synthetic":
        yield say("limits.synthetic")
    if 0 < patients < ENOUGH_PATIENTS:
        bound = points("correct", zero_failure_bound(patients))
        yield say("limits.few_patients", patients=patients, bound=bound)
    if patients and (smallest := smallest_p_value(patients)) >= ALPHA:
        yield say("limits.no_winner", p=p_value(smallest))
    if "hidden_test" not in study.split.evaluate or len(study.split.evaluate) > 1:
        yield say("limits.not_hidden")
    if study.shows_pages and not study.scans:
        yield say("limits.printed")
    if run.transcript:
        yield f"{say('transcript.references')} {say('transcript.readings')}"
    elif study.scans:
        yield say("limits.scans")
    if run.audit["date_meaning"] == "unconfirmed":
        yield say("limits.dates")
    if doubted := sum(run.bases.get(basis, 0) for basis in (*NEVER_ASKED, "unplaced")):
        wording = "transcript.unasked" if run.transcript else "limits.unasked"
        yield say(wording, facts=doubted, of=sum(run.bases.values()))
    leaking = run.audit["summary_leakage"]["visits_leaking"]
    if leaking != 0 and not study.hides_summary:
        yield say("limits.summaries", visits=leaking) if leaking else say("limits.summaries_seen")
    if accepted := len(run.leakage_check["accepted"]):
        yield say("limits.leaks", hits=accepted)


def _of_the_design(run: Publication) -> Iterator[str]:
    study = run.study
    if changed := run.standing["deviations"]:
        shared = sum(row["system"] is None for row in changed)
        yield say("limits.deviations", deviations=len(changed), shared=shared)
    titles = {n: task_titles()[n] for n in run.known_tasks}
    if unasked := [f"{n} ({title})" for n, title in titles.items() if not run.items_by_task[n]]:
        yield say("limits.tasks", tasks=", ".join(unasked))
    if len(study.tracks) > 1:
        yield say("limits.tracks")
    if run.language_estimates:
        yield say("limits.translations")
    if not study.models:
        yield say("limits.no_model")
    elif once := [name for name in study.models if study.system[name].times_asked == 1]:
        yield say("limits.once", systems=", ".join(once))
    counts = [found for case in run.cases if (found := run.severe_count(*case))]
    if ungraded := sum(found.ungraded for found in counts):
        yield say("limits.ungraded", replies=ungraded, of=sum(c.opportunities for c in counts))
    if not study.judged:
        yield say("limits.no_judge")


def _recorded(run: Publication) -> Iterator[str]:
    for reason in (*run.metrics["reasons"], *run.warnings):
        # Skipped, as `_of_the_design` already reports the deviations in one sentence.
        if reason.startswith("Deviations from the lock"):
            continue
        yield reason.replace("`", "")


def limits(run: Publication) -> Iterator[Block]:
    if recorded := list(_recorded(run)):
        yield say("limits.recorded")
        yield Bullets(recorded)
    if derived := [*_of_the_cohort(run), *_of_the_design(run)]:
        yield say("limits.of_the_run")
        yield Bullets(derived)
    yield say("limits.of_the_method")
    yield Bullets([say(f"limits.{name}") for name in _OF_THE_METHOD])
