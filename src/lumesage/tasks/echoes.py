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
    others = [other for other in own.facts if other.field_id != fact.field_id]
    texts = [text for exam in own.exams for text in (exam.row.finding, exam.row.conclusion)]
    texts += [other.raw_name for other in others]
    return (
        stands_alone(chart, entry, shown)
        and not (fact.concept_id and any(other.concept_id == fact.concept_id for other in others))
        and not any(name in squeeze(text or "") for text in texts)
    )
