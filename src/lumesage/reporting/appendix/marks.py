"""The caveats ("marks") printed with tables and figures, such as synthetic or post hoc."""

from lumesage.reporting.appendix.document import say, spaced
from lumesage.reporting.publication import Publication


def of_data(run: Publication) -> str:
    """Says whether the data is synthetic, public or private, and if any label is simulated."""
    origin = say(f"marks.{run.study.access}")
    return f"{origin} {say('marks.simulated')}" if run.review["simulated"] else origin


def _is_all_post_hoc(run: Publication) -> bool:
    rows, deviations = run.standing["systems"], run.standing["deviations"]
    # Controls have no row in `systems`, so a run of only controls is judged by its deviations.
    return all(row["post_hoc"] for row in rows) if rows else bool(deviations)


def post_hoc_alone(run: Publication) -> list[str]:
    """The systems whose findings are post hoc while others' are not."""
    late = {row["system"] for row in run.standing["systems"] if row["post_hoc"]}
    return [] if _is_all_post_hoc(run) else sorted(late)


def of_findings(run: Publication) -> str:
    """The data's caveats, plus any for an unvalidated judge or exploratory or post hoc findings."""
    rows = run.standing["systems"]
    marks = [of_data(run)]
    if run.study.judged and run.review["grading"]["judge_shortfalls"]:
        marks.append(say("marks.unvalidated"))
    if not any(row["rank"] for row in rows):
        marks.append(say("marks.exploratory"))
    elif unranked := [f"{row['system']} ({row['track']})" for row in rows if not row["rank"]]:
        marks.append(say("marks.partly_exploratory", systems=", ".join(unranked)))
    if _is_all_post_hoc(run):
        marks.append(say("marks.post_hoc"))
    elif late := post_hoc_alone(run):
        marks.append(say("marks.some_post_hoc", of=", ".join(late)))
    return " ".join(marks)


def of_results(run: Publication) -> str:
    """The findings' caveats, plus which endpoints were registered, unless all are post hoc."""
    if not (locks := run.standing["locks"]):
        return f"{of_findings(run)} {say('marks.unregistered')}"
    if _is_all_post_hoc(run):
        return of_findings(run)
    record = locks[-1]["record"]
    endpoints = ", ".join(map(spaced, record["protocol.primary"] + record["protocol.secondary"]))
    return f"{of_findings(run)} {say('marks.registered', endpoints=endpoints)}"


def of_content(run: Publication) -> str:
    """Says how many of the model-written rubrics and wordings a clinician has signed off."""
    signoffs = run.review["signoffs"]
    approved = sum(row["standing"] == "approved" for row in signoffs)
    return say("marks.model_written", approved=approved, texts=len(signoffs))
