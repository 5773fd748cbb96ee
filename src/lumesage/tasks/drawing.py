"""Draws a patient's items in each of the study's languages."""

from collections.abc import Callable, Iterable, Iterator, Sequence

from lumesage.records.files import digest
from lumesage.records.items import Item, Language, question_of
from lumesage.settings.method import Items
from lumesage.tasks.posing import Posing


def _to_translate(items: list[Item], settings: Items) -> set[str]:
    """Twins go together, so that answers stay balanced, and a perturbed item with its base."""
    groups = {item.pair_id or question_of(item.item_id) for item in items}
    chosen = sorted(groups, key=lambda group: digest(settings.seed, group))[: settings.translated]
    own = [item for item in items if (item.pair_id or question_of(item.item_id)) in chosen]
    return {question_of(name) for item in own for name in (item.item_id, item.base_id) if name}


def in_each_language(
    make: Callable[[Posing], Iterable[Item]],
    settings: Items,
    languages: Sequence[Language],
    hides_summary: bool,
) -> Iterator[Item]:
    first, *others = (Posing(settings, own, languages[0], hides_summary) for own in languages)
    items = list(make(first))
    yield from items
    wanted = _to_translate(items, settings)
    for posing in others if wanted else ():
        yield from (item for item in make(posing) if question_of(item.item_id) in wanted)
