"""Stops the run, before any system is asked, if a prompt shows what it must not."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby

from lumesage.records import layout
from lumesage.records.cohort import Cohort
from lumesage.records.cohort_tables import load_cohort
from lumesage.records.errors import UserError
from lumesage.records.facts import Fact
from lumesage.records.files import write_json, write_text
from lumesage.records.items import Item, Prompt
from lumesage.records.shown import Alias, ShownPage
from lumesage.records.tables import count_rows, read_table, stream_table
from lumesage.settings.study import Study
from lumesage.splitting.cutoff import visible
from lumesage.steps.identities import known_identifiers, workbook_identifiers
from lumesage.steps.participants import evaluated_visits
from lumesage.steps.reader import page_reader
from lumesage.steps.running import run, say
from lumesage.tracks.leakage import Everyone, Hit, Subject, Watch
from lumesage.tracks.seen import PromptReader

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


def _hits(study: Study) -> Iterator[tuple[Prompt, Hit, str | None]]:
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
    items = {item.item_id: item for item in stream_table(layout.ITEMS, Item)}
    reader = PromptReader(page_reader(study.ocr).read)
    for alias, prompts in groupby(stream_table(layout.PROMPTS, Prompt), lambda p: p.patient_id):
        patient_id, index = patient_called[alias], layout.shown_index(layout.shard_name(alias))
        images = {p.sha256 for p in read_table(index, ShownPage)} if study.shows_pages else set()
        known = known_identifiers(whole[patient_id].visits, study.needs_ocr)
        subject = Subject(whole[patient_id], in_time[patient_id], facts[patient_id], known, images)
        watch = Watch(subject, everyone, study.hides_summary)
        for prompt in prompts:
            shown = [real[alias, visit].visit_id for visit in items[prompt.item_id].visit_ids]
            for hit, image in watch.check(reader.blocks(prompt), shown, prompt.track == "B"):
                yield prompt, hit, image


def main(study: Study) -> None:
    found: dict[str, tuple[Hit, str]] = {}
    for prompt, hit, image in _hits(study):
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
    prompts = count_rows(layout.PROMPTS)
    write_json(layout.LEAKAGE_CHECK, {"format": 1, "prompts": prompts, "accepted": sorted(found)})
    say(f"check_prompts: no leak in {prompts} prompts, apart from {len(found)} accepted")


if __name__ == "__main__":
    run(main)
