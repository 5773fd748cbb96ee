"""Task 6."""

from functools import cache
from typing import Any

from lumesage.core.content import load_content
from lumesage.systems.baseline.integration import standing_of
from lumesage.systems.baseline.reading import Asked


@cache
def _sentences() -> Any:
    return load_content("baseline_readers.yaml")


def solve(asked: Asked) -> dict[str, Any] | None:
    if not asked.wants("lay", "professional"):
        return None
    words = _sentences()[asked.language]
    results, lay, professional = [], [], []
    for name, panel in asked.tests:
        for day in sorted(asked.days):
            if not (row := asked.report_on(day).find(name, panel)):
                return {"status": "insufficient"}
            standing = standing_of(row)
            result = {"test": name, "date": day, "value": row.value, "standing": standing}
            blanks = result | {"standing": words["standings"][standing or "unknown"]}
            results.append(result)
            lay.append(words["lay"].format(**blanks))
            cited = words["professional"].format(**blanks, unit=row.unit or "", page=row.page)
            professional.append(cited)
    return {
        "status": "answered",
        "results": results,
        "lay": " ".join([*lay, words["closing"]]),
        "professional": "\n".join(professional),
    }
