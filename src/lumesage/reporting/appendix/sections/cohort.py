"""The data card, the audit and the splits."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import get_args

from lumesage.core import paths
from lumesage.core.messages import Message
from lumesage.core.records.cohort import Assignment, Partition, Visit
from lumesage.core.settings.cohort import FileCohort
from lumesage.core.tables import stream_table
from lumesage.reporting.appendix.cells import WITHHELD, share
from lumesage.reporting.appendix.document import Block, Cell, Row
from lumesage.reporting.appendix.prose import say, spaced, table
from lumesage.reporting.appendix.settings import setting_rows
from lumesage.reporting.audit_sections import audit_sections
from lumesage.reporting.counting import rows
from lumesage.reporting.publication import Publication
from lumesage.reporting.run import BASES
from lumesage.stats.small_counts import Rows, too_small

# Bands, since the median or range of a few patients is somebody's own age.
_AGES = {"under 40": 40, "40 to 59": 60, "60 and over": float("inf")}
_TRAITS = {
    "Sex": ("Sex female", "Sex male", "Sex unknown"),
    "Age": tuple(f"Age {band}" for band in (*_AGES, "unknown")),
}
_COUNTED = ("Patients", "Visits", *_TRAITS["Sex"], *_TRAITS["Age"])


def _origin(run: Publication) -> Iterator[Row]:
    cohort, access = run.study.cohort, run.study.access
    yield ["Cohort", run.cohort_name or say("disclosure.withheld")]
    yield ["Nature", say(f"marks.{access}")]
    if not isinstance(cohort, FileCohort):
        twin = f" {say('data.twin')}" * (cohort.shape == "paper")
        yield ["Source", say("data.generated", shape=cohort.shape, seed=cohort.seed) + twin]
    elif run.is_private or not cohort.credit:
        yield ["Source", say("transcript.source" if run.transcript else "data.source_unsaid")]
    else:
        yield ["Source", cohort.credit]


def data_card(run: Publication) -> Iterator[Block]:
    study, found, check = run.study, run.audit, run.leakage_check
    pages = "scans" if study.scans else "printed" if study.shows_pages else "no_pages"
    identity = "shifted" if study.privacy.shift_dates else "unshifted"
    summaries = "summary_masked" if study.hides_summary else study.visibility
    card: list[Row] = [
        *_origin(run),
        ["Patients", found["patients"]],
        ["Visits", found["visits"]],
        ["Lab rows", found["labs"]["rows"]],
        ["Exam rows", found["exams"]["rows"]],
        ["Pages", say(f"data.{pages}")],
        ["Standardisation", say("data.standardised")],
        ["De-identification", say(f"data.{identity if study.pseudonyms else 'no_pseudonyms'}")],
        ["Information cut-off", say(f"data.{study.cutoff}")],
        ["Reports' summaries", say(f"data.{summaries}")],
        ["Leakage check", say("data.leaks", prompts=check["prompts"], hits=len(check["accepted"]))],
        ["Outside hosts authorised", sum(bool(each.host) for each in study.authorised)],
    ]
    yield table("data-card", ["Property", "Value"], card)


def _finding(found: int | str) -> Cell:
    """A plain count or share keeps its numbers, for the CSV."""
    if isinstance(found, int):
        return Cell(f"{found:,}", values={"count": found})
    if isinstance(found, Message) and "share" in found.args:
        return Cell(found, values={"count": found.args["count"], "of": found.args["total"]})
    return Cell(found)


def audit(run: Publication) -> Iterator[Block]:
    yield say("audit.about", notes=run.audit["notes_withheld"])
    for number, (title, found) in enumerate(audit_sections(run.audit)):
        checks = ((check, _finding(text)) for check, text in found)
        yield table(
            "audit", ["Check", "Found"], checks, str(number), title=title.lstrip("0123456789. ")
        )
    total = sum(run.bases.values())
    bases: Iterable[Row] = (
        [basis, share(count, total), BASES[basis]] for basis, count in run.bases.items()
    )
    yield table("fact-bases", ["Basis", "Facts", "Meaning"], bases)


def _age_band(age: float | None) -> str:
    return "unknown" if age is None else next(band for band, end in _AGES.items() if age < end)


def _make_up(run: Publication) -> Iterator[Row]:
    sides = {row[:2]: row.partition for row in stream_table(paths.SPLIT, Assignment)}
    columns = "patient_id", "visit_id", "registered_at", "sex", "age"
    visits = rows(paths.cohort_tables(paths.INTAKE)[0], Visit, columns)
    taking_part = sorted((row for row in visits if sides.get(row[:2])), key=lambda row: row[:3])
    counts, seen = defaultdict[str | None, Counter[str]](Counter), set()
    people = defaultdict[tuple[str | None, str], Rows](Rows)
    for patient_id, visit_id, _, sex, age in taking_part:
        own = counts[side := sides[patient_id, visit_id]]
        own["Visits"] += 1
        if (side, patient_id) not in seen:
            seen.add((side, patient_id))
            traits = {"Sex": f"Sex {sex or 'unknown'}", "Age": f"Age {_age_band(age)}"}
            own.update(["Patients", *traits.values()])
            for trait, name in traits.items():
                people[side, trait].add(patient_id, [name])
    for side in filter(counts.__contains__, get_args(Partition)):
        small = set()
        for trait, names in _TRAITS.items() if run.is_private else ():
            if withheld := too_small(names, people[side, trait]):
                # Zeros beside them would tell which groups hold the few.
                small |= {*withheld, *(name for name in names if not counts[side][name])}
        yield [spaced(side), *(WITHHELD if n in small else counts[side][n] for n in _COUNTED)]


def splits(run: Publication) -> Iterator[Block]:
    split = run.study.split
    evaluated = ", ".join(map(spaced, split.evaluate))
    yield f"{say(f'splits.{split.by}')} {say('splits.evaluated', sides=evaluated)}"
    yield table("splits", ["Split", *_COUNTED], _make_up(run))
    listed: list[Row] = [*setting_rows(run.settings, "split")]
    listed.append(["Patients placed by hand", sum(map(len, split.fixed.values()))])
    listed.append(["Institutions held out", len(split.held_out_institutions)])
    yield table("split-settings", ["Setting", "Value"], listed)
