"""Whether a result could be found, or contradicted, after its own row is edited."""

from collections.abc import Sequence

from lumesage.facts.spelling import squeeze
from lumesage.tasks.chart import Chart, Entry
from lumesage.tasks.retyping import is_unflagged, stands_alone


def stands_only_in_its_row(chart: Chart, entry: Entry, shown: Sequence[str]) -> bool:
    """Errs towards no. Summaries repeat abnormal results, under any name, so none of them does."""
    fact, own = entry.fact, chart.checkups[entry.visit_id]
    if not is_unflagged(entry) or fact.range_check not in ("normal", "undetermined"):
        return False
    name = squeeze(fact.raw_name or "")
    others = (other.raw_name for other in own.facts if other.field_id != fact.field_id)
    is_in_a_name = any(name in squeeze(other or "") for other in others)
    return stands_alone(chart, entry, shown) and not is_in_a_name
