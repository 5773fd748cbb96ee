"""Writes the prompt of every item on every track."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import groupby

from lumesage.case.records import Case, read_cases
from lumesage.core import paths
from lumesage.core.fingerprint import load_parse_cache
from lumesage.core.records.items import Item, Prompt
from lumesage.core.records.pages import Ground, on_track_c
from lumesage.core.settings.study import Study, workspace
from lumesage.core.tables import count_rows, patients_in, rows_by_patient, table_writer
from lumesage.pages.lines.report import LineStore, Rebuild
from lumesage.pipeline.jobs.process import run, say
from lumesage.pipeline.jobs.shown_pages import edited_shard, read_own_texts, read_views, subject_of
from lumesage.tracks.evidence import Evidence, OwnText, ShownReport, evidence_of, grounds_in
from lumesage.tracks.prompts import pose, reports_of


def _evidence(study: Study, case: Case, rebuild: Rebuild) -> dict[str, Evidence]:
    evidence = evidence_of(case)
    if not (evidence and study.shows_pages):
        return evidence
    shard = paths.shard_name(case.visits[0].patient_id)
    shown = read_views(paths.shown_index(shard), paths.shown_texts(shard), rebuild)
    return {
        v: seen.with_pages(shown[v], bool(study.privacy.shift_dates))
        for v, seen in evidence.items()
    }


def _groups(
    study: Study, rebuild: Rebuild
) -> Iterator[tuple[str, bool, list[Item], dict[str, Evidence], OwnText | None]]:
    """Each patient or scenario, with whether it is a scenario, its items, and what they show."""
    # Scoring takes the grounds one patient at a time.
    subjects = sorted(patients_in(paths.ITEMS, Item))
    every = rows_by_patient(paths.ITEMS, Item, subjects)
    own_texts: Iterable[OwnText | None] = [None] * len(subjects)
    if study.own_ocr:
        own_texts = read_own_texts(subjects, bool(study.own_ocr.texts), rebuild)
    for items, case, own_text in zip(every, read_cases(subjects), own_texts, strict=True):
        for (alias, is_scenario), own in groupby(sorted(items, key=subject_of), subject_of):
            evidence = {} if is_scenario else _evidence(study, case, rebuild)
            yield alias, is_scenario, list(own), evidence, own_text


def _grounds(alias: str, shown: dict[str, Evidence], own_text: OwnText | None) -> Iterator[Ground]:
    for view, report in shown.items():
        yield from grounds_in(alias, view, report)
        if own_text:
            # Kept apart, so that the study's own OCR cannot change a score on track A or B.
            as_read = report._replace(lines=own_text.lines.get(view, []))
            yield from grounds_in(alias, on_track_c(view), as_read)


def main(study: Study) -> None:
    load_parse_cache(state := workspace() / paths.STATE)
    rebuild = LineStore(state).rebuild_lines

    @lru_cache(maxsize=1)
    def views_of(shard: str) -> dict[str, ShownReport]:
        files = paths.edited_index(shard), paths.edited_texts(shard)
        return read_views(*files, rebuild) if study.shows_pages else {}

    with (
        table_writer(paths.PROMPTS, Prompt, rows_per_group=250) as add_prompts,
        table_writer(paths.EVIDENCE, Prompt, rows_per_group=250) as add_evidence,
        table_writer(paths.GROUNDS, Ground) as add_grounds,
    ):
        for alias, is_scenario, asked, evidence, own_text in _groups(study, rebuild):
            views = views_of(edited_shard(alias, is_scenario))
            for track in study.tracks:
                add_prompts(
                    pose(item, track, evidence, study.visibility, views, own_text) for item in asked
                )
            if "B" not in study.tracks:
                add_evidence(pose(item, "B", evidence, study.visibility, views) for item in asked)
            shown = dict(each for item in asked for each in reports_of(item, evidence, views))
            add_grounds(_grounds(alias, shown, own_text))
    tracks = ", ".join(study.tracks)
    say(f"prompts: {count_rows(paths.ITEMS)} items, scenarios included, on track {tracks}")


if __name__ == "__main__":
    run(main)
