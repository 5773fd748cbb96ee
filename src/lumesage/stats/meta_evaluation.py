"""Agreement among the expert graders, and between the model judge and the experts."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from statistics import median
from typing import Any, NamedTuple

import numpy as np

from lumesage.core.messages import Message
from lumesage.core.settings.method import Thresholds
from lumesage.stats.agreement import (
    Coefficient,
    Patients,
    Scale,
    cohen_kappa,
    fleiss_kappa,
    jackknife,
    krippendorff_alpha,
    macro_f1,
    proportion,
    raw_agreement,
)

DECIDED = ("met", "not_met")
_UNDEFINED = Coefficient(None, None, None, 0)


class GradedCase(NamedTuple):
    """One criterion on one answer, with each expert's label, their consensus and the judge's.

    `groups` are pairs such as ("task", "3"), by which the figures are broken down.
    """

    labels: Mapping[str, Any]
    patient_id: str | None = None
    settled: str | None = None
    judge: str | None = None
    is_harm: bool | None = None
    is_severe: bool = False
    length: int | None = None
    groups: tuple[tuple[str, str], ...] = ()


def _patients(cases: Sequence[GradedCase]) -> Patients:
    """Each case's patient, or None if any is unknown."""
    known = [case.patient_id for case in cases if case.patient_id]
    return known if len(known) == len(cases) else None


def _flat(figures: Mapping[str, Coefficient]) -> dict[str, Any]:
    def rounded(value: float | None) -> float | None:
        return None if value is None else round(value, 12)

    return {name: rounded(figure.estimate) for name, figure in figures.items()} | {
        "intervals": {n: [rounded(f.low), rounded(f.high)] for n, f in figures.items()},
        "counts": {name: figure.items for name, figure in figures.items()},
    }


def between_raters(cases: Iterable[GradedCase], scale: Scale = "nominal") -> dict[str, Any]:
    """Agreement on the cases with two labels or more.

    Cohen's kappa and F1 are given only for exactly two raters.
    """
    shared = [case for case in cases if len(case.labels) > 1]
    raters, patients = sorted({name for case in shared for name in case.labels}), _patients(shared)
    ratings = [[case.labels[name] for name in sorted(case.labels)] for case in shared]
    pairs = ratings if len(raters) == 2 else []
    figures = {
        "raw_agreement": raw_agreement(ratings, patients),
        "cohen_kappa": cohen_kappa(pairs, patients),
        "fleiss_kappa": fleiss_kappa(ratings, patients),
        "krippendorff_alpha": krippendorff_alpha(ratings, patients, scale),
        "macro_f1": macro_f1(pairs, patients),
    }
    if scale != "nominal":
        figures["cohen_kappa_linear"] = cohen_kappa(pairs, patients, power=1)
        figures["cohen_kappa_quadratic"] = cohen_kappa(pairs, patients, power=2)
    sizes = {"items": len(shared), "raters": len(raters), "patients": len(set(patients or ()))}
    return sizes | _flat(figures)


def _agreeing(cases: Sequence[GradedCase]) -> Coefficient:
    return proportion([case.judge == case.settled for case in cases], _patients(cases))


def _length_bias(cases: Sequence[GradedCase]) -> Coefficient:
    """How much more often the judge errs in favour of the longer half of the answers."""
    own = [c for c in cases if c.judge in DECIDED and c.length and c.is_harm is not None]
    if not own:
        return _UNDEFINED
    lengths = np.array([case.length for case in own])
    longer = lengths > median(lengths.tolist())
    if not longer.any():
        longer = lengths > lengths.min()
    favour = np.array(
        [((c.judge == "met") - (c.settled == "met")) * (-1 if c.is_harm else 1) for c in own]
    )
    per_item = np.column_stack([favour * longer, longer, favour * ~longer, ~longer])
    return jackknife(
        per_item, _patients(own), lambda s: s[:, 0] / s[:, 1] - s[:, 2] / s[:, 3], (-2, 2)
    )


def _against_experts(cases: Sequence[GradedCase]) -> dict[str, Any]:
    pairs, patients = [(case.settled, case.judge) for case in cases], _patients(cases)
    met = [case for case in cases if case.settled == "met"]
    severe = [case for case in met if case.is_severe]
    figures = {
        "raw_agreement": _agreeing(cases),
        "cohen_kappa": cohen_kappa(pairs, patients),
        "fleiss_kappa": fleiss_kappa(pairs, patients),
        "krippendorff_alpha": krippendorff_alpha(pairs, patients),
        "macro_f1": macro_f1(pairs, patients, over=DECIDED),
        "recall_positive": _agreeing([case for case in met if case.is_harm is False]),
        "recall_negative": _agreeing([case for case in met if case.is_harm]),
        "recall_severe": _agreeing(severe),
        "specificity": _agreeing([case for case in cases if case.settled == "not_met"]),
        "length_bias": _length_bias(cases),
    }
    return {
        "items": len(cases),
        "patients": len(set(patients or ())),
        "no_verdict": sum(case.judge not in DECIDED for case in cases),
        "severe_missed": sum(case.judge != "met" for case in severe),
    } | _flat(figures)


def judge_against_experts(cases: Iterable[GradedCase]) -> dict[str, Any]:
    """The judge's agreement on the cases that the experts settled as met or not met.

    A case on which the judge gave no verdict counts as a disagreement.
    """
    compared = [case for case in cases if case.judge and case.settled in DECIDED]
    groups: dict[str, dict[str, list[GradedCase]]] = defaultdict(lambda: defaultdict(list))
    for case in compared:
        for kind, name in case.groups:
            groups[kind][name].append(case)
    return _against_experts(compared) | {
        "by": {
            kind: {name: _against_experts(named[name]) for name in sorted(named)}
            for kind, named in groups.items()
        }
    }


def shortfalls(
    experts: Mapping[str, Any], judge: Mapping[str, Any], patients: int, needed: Thresholds
) -> Iterator[Message]:
    """Each threshold that the judge has not met. `patients` leaves out scenarios."""
    counts = {
        Message("Settled cases"): (judge["items"], needed.cases),
        Message("Patients"): (patients, needed.patients),
    }
    for title, (found, least) in counts.items():
        if found < least:
            yield Message(
                "{what}: {count:d}, fewer than {least:d}.", what=title, count=found, least=least
            )
    floors = {
        Message("The experts' alpha"): (experts, "krippendorff_alpha", needed.expert_alpha),
        Message("The judge's kappa"): (judge, "cohen_kappa", needed.kappa),
        Message("Recall on positive criteria"): (judge, "recall_positive", needed.recall),
        Message("Recall on negative criteria"): (judge, "recall_negative", needed.recall),
        Message("Recall on severe errors"): (judge, "recall_severe", needed.severe_recall),
    }
    for title, (figures, name, floor) in floors.items():
        if name.startswith("recall") and (cases := figures["counts"][name]) < needed.met_cases:
            yield Message(
                "{what} rests on {count:d} cases, fewer than {least:d}.",
                what=title,
                count=cases,
                least=needed.met_cases,
            )
        elif figures[name] is None:
            yield Message("{what} is undefined.", what=title)
        elif figures[name] < floor:
            yield Message(
                "{what} is {found:.3f}, under {least}.",
                what=title,
                found=figures[name],
                least=floor,
            )
