"""Stops the run, before any system is asked, if a prompt shows what it must not."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, groupby

from lumesage.privacy.identifiers import Known
from lumesage.records import layout
from lumesage.records.cohort import Cohort, Visit
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.errors import UserError
from lumesage.records.facts import Fact
from lumesage.records.files import write_json, write_text
from lumesage.records.items import DIALOGUE, Item, Prompt
from lumesage.records.shown import Alias, ShownPage
from lumesage.records.tables import count_rows, read_table, stream_table
from lumesage.settings.study import Study
from lumesage.splitting.cutoff import visible
from lumesage.steps.identities import aliases, known_identifiers, workbook_identifiers
from lumesage.steps.participants import edited_pages, evaluated_visits
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.steps.view_files import subject_of
from lumesage.tracks.leakage import Everyone, Hit, Subject, Watch
from lumesage.tracks.planting import planted_by, secrets_of
from lumesage.tracks.seen import PromptReader
from lumesage.tracks.views import wanted_views

_HITS = layout.LOGS / "leaks.txt"


def _by_patient(cohort: Cohort) -> dict[str | None, Cohort]:
    own: dict[str | None, Cohort] = defaultdict(lambda: Cohort([], [], []))
    for visit in cohort.visits:
        own[visit.patient_id].visits.append(visit)
    for lab in cohort.labs:
        own[lab.patient_id].labs.append(lab)
    for exam in cohort.exams:
        own[exam.patient_id].exams.append(exam)
    return own


def _hits(
    study: Study, items: dict[str, Item], edited: list[ShownPage]
) -> Iterator[tuple[Prompt, Hit, str | None]]:
    cohort, facts = load_cohort(layout.INTAKE), defaultdict(list)
    for fact in stream_table(layout.FACTS, Fact):
        facts[fact.patient_id].append(fact)
    everyone = Everyone(
        ((v.patient_id, text) for v in cohort.visits for text in workbook_identifiers(v)),
        (fact for own in facts.values() for fact in own),
    )
    whole = _by_patient(cohort)
    in_time = _by_patient(visible(cohort, evaluated_visits(), study.cutoff))
    real = {(a.patient_alias, a.visit_alias): a for a in stream_table(layout.ALIASES, Alias)}
    patient_called = {alias: row.patient_id for (alias, _), row in real.items()}
    reader, edited_images = PromptReader(page_reader(study.ocr).read), defaultdict(set)
    for page in edited:
        edited_images[page.visit_id].add(page.sha256)

    def patient(alias: str) -> Subject:
        patient_id, index = patient_called[alias], layout.shown_index(layout.shard_name(alias))
        images = {p.sha256 for p in read_table(index, ShownPage)} if study.shows_pages else set()
        images |= {page.sha256 for page in edited if page.patient_id == alias}
        known = known_identifiers(whole[patient_id].visits, study.needs_ocr)
        return Subject(whole[patient_id], in_time[patient_id], facts[patient_id], known, images)

    def scenario(own: list[Item]) -> Subject:
        blank = Cohort([Visit(own[0].patient_id, "", None, "", 0)], [], [])
        images = {image for view in wanted_views(own) for image in edited_images[view]}
        return Subject(blank, blank, [], Known(), images)

    # Graders' and the judge's evidence leaves the machine too.
    prompts = chain(*(stream_table(path, Prompt) for path in (layout.PROMPTS, layout.EVIDENCE)))
    for (alias, is_scenario), group in groupby(prompts, lambda p: subject_of(items[p.item_id])):
        posed = [(prompt, items[prompt.item_id]) for prompt in group]
        subject = scenario([item for _, item in posed]) if is_scenario else patient(alias)
        watch = Watch(subject, everyone, study.hides_summary)
        by_id = {fact.field_id: fact for fact in subject.facts}
        secrets = secrets_of(item for _, item in posed)
        for prompt, item in posed:
            shown = [] if is_scenario else [real[alias, visit].visit_id for visit in item.visit_ids]
            blocks, planted = reader.blocks(prompt), planted_by(item, by_id, secrets)
            for hit, image in watch.check(blocks, shown, prompt.track == "B", planted):
                yield prompt, hit, image


def _edits_checked(items: Iterable[Item], edited: list[ShownPage]) -> dict[str, object]:
    doubted = {page.visit_id for page in edited if page.unverified}
    return {
        "pages": len({page.sha256 for page in edited if page.edits}),
        "unverified_pages": len({page.sha256 for page in edited if page.unverified}),
        "unverified_items": [i.item_id for i in items if not doubted.isdisjoint(wanted_views([i]))],
    }


def main(study: Study) -> None:
    found: dict[str, tuple[Hit, str]] = {}
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    names, has_scenarios = aliases(study.pseudonyms, study.privacy), DIALOGUE in study.tasks
    edited = list(edited_pages(names, has_scenarios)) if study.shows_pages else []
    for prompt, hit, image in _hits(study, items, edited):
        place = image or f"item {prompt.item_id} on track {prompt.track}"
        found.setdefault(hit.key(prompt.patient_id), (hit, place))
    leaks = {key: leak for key, leak in found.items() if key not in study.accepted_leaks}
    _HITS.unlink(missing_ok=True)
    if leaks:
        lines = (f"{k}  {h.kind} ({h.detail}) in {at}: {h.text}\n" for k, (h, at) in leaks.items())
        write_text(_HITS, "".join(lines))
        counts = Counter(hit.kind for hit, _ in leaks.values())
        raise UserError(
            f"Prompts show what they must not ({', '.join(f'{k}: {n}' for k, n in counts.items())})"
            f", so no system was asked. {_HITS} lists each hit. Remove it from the data or, if a "
            "person finds it harmless, add its key to accepted_leaks."
        )
    prompts = count_rows(layout.PROMPTS) + count_rows(layout.EVIDENCE)
    checked = {"format": 1, "prompts": prompts, "accepted": sorted(found)}
    write_json(layout.LEAKAGE_CHECK, checked | {"edits": _edits_checked(items.values(), edited)})
    say(f"check_prompts: no leak in {prompts} prompts, apart from {len(found)} accepted")


if __name__ == "__main__":
    run(main)
