"""How results vary between patients (intraclass correlation, design effect) and repeats."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from lumesage.core.messages import Message
from lumesage.core.records.scores import Clustering, Repeats
from lumesage.stats.endpoints import CASE, patient_means
from lumesage.stats.intervals import has_spread


def icc(values: np.ndarray, patients: np.ndarray) -> float | str:
    """The intraclass correlation ICC(1), by one-way analysis of variance. It may be negative.

    If it is undefined, the reason is given instead.
    """
    who = pd.factorize(patients)[0]
    sizes = np.bincount(who)
    total, count = len(values), len(sizes)
    if count < 2:
        return Message("One patient cannot be compared with others.")
    if total == count:
        return Message("No patient has two questions.")
    if not has_spread(values):
        return Message("Every question has the same score.")
    means = np.bincount(who, values) / sizes
    between = np.sum(sizes * (means - values.mean()) ** 2) / (count - 1)
    within = np.sum((values - means[who]) ** 2) / (total - count)
    typical = (total - np.sum(sizes**2) / total) / (count - 1)
    return float((between - within) / (between + (typical - 1) * within))


def design_effect(correlation: float, items: float, cv: float = 0.0) -> float:
    """Kish's design effect, with Eldridge's (2006) term for unequal cluster sizes.

    `items` is the mean cluster size, and `cv` its coefficient of variation. A negative correlation
    counts as 0.
    """
    return 1 + ((cv**2 + 1) * items - 1) * max(correlation, 0.0)


def by_question(rows: pd.DataFrame) -> "pd.Series[float]":
    """The mean of each question's repeats, translations and perturbations.

    Those agree because they are one question, which would inflate the correlation within patients.
    """
    return rows.groupby(["patient_id", "question"], observed=True)["value"].mean()


def icc_of(questions: "pd.Series[float]") -> float | str:
    return icc(questions.to_numpy(), questions.index.get_level_values("patient_id").to_numpy())


def clustering(endpoint: str, rows: pd.DataFrame) -> Iterator[Clustering]:
    """The intraclass correlation and the design effect of each system and track."""
    case: Any
    for case, own in rows.groupby(CASE, observed=True):
        values = by_question(own)
        found, asked, patients = icc_of(values), len(values), own["patient_id"].nunique()
        if isinstance(found, str):
            yield Clustering(endpoint, case[0], case[1], None, None, None, asked, patients, found)
        else:
            effect = design_effect(found, asked / patients)
            figures = found, effect, asked / effect
            yield Clustering(endpoint, case[0], case[1], *figures, asked, patients, None)


def between_repeats(endpoint: str, rows: pd.DataFrame) -> Iterator[Repeats]:
    """How far each system's figure varies when the same items are asked again."""
    case: Any
    for case, own in rows.groupby(CASE, observed=True):
        figures = [
            float(patient_means(one, endpoint).mean())
            for _, one in own.groupby("repeat", observed=True)
        ]
        items, repeated = own.groupby("item_id", observed=True)["value"], len(figures) > 1
        yield Repeats(
            endpoint,
            case[0],
            case[1],
            repeats=len(figures),
            lowest=min(figures),
            highest=max(figures),
            sd=float(np.std(figures, ddof=1)) if repeated else None,
            varying=int((items.max() > items.min()).sum()) if repeated else None,
            items=items.ngroups,
            reason=None if repeated else Message("Each item was asked once."),
        )
