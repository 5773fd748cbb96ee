"""What the report's statistics page shows."""

from collections import defaultdict
from typing import Any

from markupsafe import Markup

from lumesage.records import layout
from lumesage.records.inference import Clustering, Difference, Repeats, UsageEstimate
from lumesage.records.scores import (
    ANY_SEVERE,
    SEVERE,
    Estimate,
    PatientResult,
    RubricEstimate,
    SevereCount,
)
from lumesage.records.tables import read_table, stream_table
from lumesage.reporting import figures
from lumesage.reporting.forest import contrast, forest
from lumesage.stats.bounds import ALPHA, ENOUGH_PATIENTS, smallest_p_value


def statistics_context() -> dict[str, Any]:
    differences: dict[str, list[Difference]] = defaultdict(list)
    for row in read_table(layout.DIFFERENCES, Difference):
        differences[row.endpoint].append(row)
    by_patient: dict[tuple[str, str], dict[str, PatientResult]] = defaultdict(dict)
    for result in stream_table(layout.PATIENT_RESULTS, PatientResult):
        if result.task is None:
            by_patient[result.system, result.track][result.patient_id] = result
    patients = sorted({patient for own in by_patient.values() for patient in own})
    overall = (row for row in stream_table(layout.ESTIMATES, Estimate) if row.task is None)
    return {
        "figures": figures,
        "contrast": contrast,
        "alpha": ALPHA,
        "patients": patients,
        "few_patients": len(patients) < ENOUGH_PATIENTS,
        "smallest_p": smallest_p_value(len(patients)),
        "by_patient": dict(by_patient),
        "differences": dict(differences),
        # Safe as markup: they hold only fixed words and system names, which are validated.
        "forests": {
            endpoint: Markup(forest(rows))
            for endpoint, rows in differences.items()
            if rows[0].role == "primary"
        },
        "overall": list(overall),
        "rubrics": [r for r in read_table(layout.RUBRIC_ESTIMATES, RubricEstimate) if not r.task],
        "severe": [
            row
            for row in read_table(layout.SEVERE_COUNTS, SevereCount)
            if SEVERE + row.error == ANY_SEVERE and not row.in_scenarios
        ],
        "clustering": read_table(layout.CLUSTERING, Clustering),
        "repeats": [row for row in read_table(layout.REPEATS, Repeats) if row.repeats > 1],
        "usage": read_table(layout.USAGE_ESTIMATES, UsageEstimate),
    }
