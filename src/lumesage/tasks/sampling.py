"""Draws a patient's items in each of the study's languages."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial

from lumesage.case.records import Case
from lumesage.core.files import digest
from lumesage.core.records.items import Item, Language, decode, encode, question_of
from lumesage.core.settings.method import Items
from lumesage.tasks.item_maker import ItemOptions
from lumesage.tasks.patient_record import patient_record_of
from lumesage.tasks.registry import TASKS


def _to_translate(items: list[Item], settings: Items) -> set[str]:
    """The questions that are also put in the other languages.

    Twins are chosen together, so that the answers stay balanced, and a perturbed item brings its
    base.
    """
    groups = {item.pair_id or question_of(item.item_id) for item in items}
    chosen = sorted(groups, key=lambda group: digest(settings.seed, group))[: settings.translated]
    own = [item for item in items if (item.pair_id or question_of(item.item_id)) in chosen]
    return {question_of(name) for item in own for name in (item.item_id, item.base_id) if name}


def in_each_language(
    make: Callable[[ItemOptions], Iterable[Item]],
    settings: Items,
    languages: Sequence[Language],
    hides_summary: bool,
) -> Iterator[Item]:
    """Every item in the first language, and then a few of the same in each of the others."""
    first, *others = (ItemOptions(settings, own, languages[0], hides_summary) for own in languages)
    items = list(make(first))
    yield from items
    wanted = _to_translate(items, settings)
    for options in others if wanted else ():
        yield from (item for item in make(options) if question_of(item.item_id) in wanted)


def _under_pseudonyms(item: Item, alias: str, visits: Mapping[str, str]) -> Item:
    """The item under pseudonyms. Its own ids are rekeyed too, as they leave with a prompt."""

    def keyed(item_id: str) -> str:
        task_and_language, _, question = item_id.rpartition("-")
        return f"{task_and_language}-{digest(alias, question)[:16]}"

    edits = (e.model_copy(update={"visit_id": visits[e.visit_id]}) for e in decode(item.edits))
    return item._replace(
        item_id=keyed(item.item_id),
        base_id=item.base_id and keyed(item.base_id),
        edits=encode(edits),
        patient_id=alias,
        visit_ids=[visits[visit_id] for visit_id in item.visit_ids],
        pair_id=item.pair_id and digest(alias, item.pair_id)[:16],
    )


def draw_items(
    case: Case,
    tasks: Iterable[int],
    settings: Items,
    languages: Sequence[Language],
    hides_summary: bool,
) -> Iterator[Item]:
    """One patient's items for each of the tasks.

    Under pseudonyms they are chosen by the case's seeds and not by its ids, so the same items are
    drawn whatever the secret key.
    """
    alias, seed = case.visits[0].patient_id, case.visits[0].patient_seed
    seeds = {visit.visit_id: visit.visit_seed or "" for visit in case.visits}
    aliases = {own: visit_id for visit_id, own in seeds.items()}
    record = patient_record_of(case.renamed(seed, seeds) if seed else case)
    for task in map(TASKS.__getitem__, tasks):
        make, worded = partial(task.make_items, record), task.languages_among(languages)
        for item in in_each_language(make, settings, worded, hides_summary):
            yield _under_pseudonyms(item, alias, aliases) if seed else item


def draw_scenario_items(
    tasks: Iterable[int], settings: Items, languages: Sequence[Language], hides_summary: bool
) -> Iterator[Item]:
    """The items of those tasks that use synthetic scenarios. They are drawn once for a study."""
    for task in map(TASKS.__getitem__, tasks):
        worded = task.languages_among(languages)
        yield from in_each_language(task.scenario_items, settings, worded, hides_summary)
