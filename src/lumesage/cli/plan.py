"""`lumesage plan`: the sample size for a goal, from assumptions given as options or by a pilot."""

from collections.abc import Callable
from typing import Any, NamedTuple, get_args

from lumesage.core.errors import UserError
from lumesage.core.settings.method import Outcome
from lumesage.stats import planning
from lumesage.stats.bounds import ALPHA, ENOUGH_PATIENTS, clopper_pearson_upper
from lumesage.stats.variation import design_effect

Numbers = dict[str, Any]

# What each goal assumes, with its default if it has one.
_ASSUMES: dict[str, Numbers] = {
    "precision": {"accuracy": None, "items": None, "icc": None, "cv": 0.0},
    "effect": {"sd": None, "items": None, "icc": None, "power": 0.8, "tests": 1},
    "safety": {"events": 0},
}
_SHARE = "above 0 and below 1, such as 0.05 for 5%", lambda x: 1e-9 <= x < 1
_RANGES: dict[str, tuple[str, Callable[[float], bool]]] = {
    **dict.fromkeys(("accuracy", "safety"), _SHARE),
    "precision": ("from 0.0001 to 0.5, such as 0.05 for 5 points", lambda x: 1e-4 <= x <= 0.5),
    "power": ("from 0.5 to 0.999", lambda x: 0.5 <= x <= 0.999),
    **dict.fromkeys(("effect", "sd"), ("above 0", lambda x: 1e-9 <= x < 1e9)),
    **dict.fromkeys(("items", "tests"), ("from 1 to a million", lambda x: 1 <= x <= 1e6)),
    "icc": ("from 0 to 1", lambda x: 0 <= x <= 1),
    "cv": ("0, or from 0.01 to 3", lambda x: x == 0 or 0.01 <= x <= 3),
    "events": ("from 0 to a million", lambda x: 0 <= x <= 1e6),
}
_OTHER_ICCS = (0.05, 0.1, 0.3)
_GOALS = {
    "precision": "for a 95% interval of ±{:g}",
    "effect": "to detect a paired difference of {:g}",
    "safety": "to bound the share with a severe error at {:g}, one-sided 95%",
}


class Pilot(NamedTuple):
    name: str | None
    system: str | None
    against: str | None
    endpoint: str | None


def _rows_of(rows: Any, case: str | None, option: str) -> Any:
    names = rows["system"].astype(str) + ":" + rows["track"].astype(str)
    if not (cases := sorted(set(names))):
        raise UserError("The pilot has no result of a patient for that endpoint.")
    if (case := case or (cases[0] if len(cases) == 1 else None)) not in cases:
        raise UserError(f"{option} must be one of {', '.join(cases)}.")
    return rows[names == case]


def _from_pilot(goal: str, pilot: Pilot) -> tuple[Numbers, list[str]]:
    from lumesage.cli.run_results import RunResults
    from lumesage.core.records.scores import ANY_SEVERE
    from lumesage.stats.planning import assumptions_from
    from lumesage.stats.rubrics import severe_counts

    scored = RunResults(str(pilot.name)).scored
    if goal == "safety":
        rows = scored.scores[scored.scores["metric"] == ANY_SEVERE]
        counts = severe_counts(_rows_of(rows, pilot.system, "--system"))
        if not (count := next((row for row in counts if not row.in_scenarios), None)):
            raise UserError("The pilot has scenarios only, and they are no patients.")
        events = count.patients_found + count.patients_ungraded
        note = (
            f"Of the pilot's {count.patients} patients, {count.patients_found} had a severe error "
            f"and {count.patients_ungraded} more are ungraded, which counts the same. It bounds "
            f"the share at {clopper_pearson_upper(events, count.patients):.3f}."
        )
        return {"share": events / count.patients}, [note]
    if pilot.endpoint == "rubric_score":
        raise UserError("A pilot plans for rates. For S, give --effect, --sd, --items and --icc.")
    rows = scored.rows(pilot.endpoint or "correct")
    other = _rows_of(rows, pilot.against, "--against") if goal == "effect" else None
    found = assumptions_from(_rows_of(rows, pilot.system, "--system"), other)
    few = (patients := found.pop("patients", 0)) < ENOUGH_PATIENTS
    return found, [f"The pilot has {patients} patients, so its figures are rough."] if few else []


def _patients(goal: str, target: float, assumed: Numbers) -> int:
    if goal == "precision":
        return planning.patients_for_precision(half_width=target, **assumed)
    if goal == "effect":
        sd = planning.patient_sd(assumed["sd"], assumed["items"], assumed["icc"])
        return planning.patients_for_effect(target, sd, assumed["power"], ALPHA / assumed["tests"])
    if assumed.get("share", 0) >= target:
        raise UserError(
            f"In the pilot, {assumed['share']:.1%} of patients have a severe error or an ungraded "
            f"one. At that share no number of patients gives a bound of {target:g}."
        )
    return planning.patients_for_safety(target, **assumed)


def _goal(given: Numbers, pilot: Pilot) -> str:
    """The one goal that the options name. Options that do not suit it are refused."""
    if len(goals := [name for name in _ASSUMES if name in given]) != 1:
        raise UserError("Give exactly one of --precision, --effect and --safety.")
    (goal,) = goals
    for name, value in given.items():
        if name not in (goal, *_ASSUMES[goal]):
            raise UserError(f"--{name} has no bearing on --{goal}.")
        if not _RANGES[name][1](value):
            raise UserError(f"--{name} must be {_RANGES[name][0]}.")
    if not pilot.name and any(pilot):
        raise UserError("--system, --against and --endpoint are a pilot's, so they need --pilot.")
    if pilot.endpoint not in (None, *get_args(Outcome)):
        raise UserError(f"--endpoint must be one of {', '.join(get_args(Outcome))}.")
    if pilot.against and goal != "effect":
        raise UserError(f"--against has no bearing on --{goal}.")
    if pilot.name and goal == "effect" and given[goal] >= 1:
        raise UserError("With a pilot, --effect is a share, such as 0.05 for 5 points.")
    return goal


def sample_size(given: Numbers, pilot: Pilot) -> dict[str, Any]:
    """The number of patients and what it assumes. An option overrides the pilot's figure."""
    goal = _goal(given, pilot)
    seen, notes = _from_pilot(goal, pilot) if pilot.name else ({}, [])
    if "events" in given:
        seen.pop("share", None)
    assumed = _ASSUMES[goal] | seen | given
    target = assumed.pop(goal)
    if missing := [f"--{name}" for name, value in assumed.items() if value is None]:
        why = ": the pilot has too few patients or no variation" if pilot.name else ", or a --pilot"
        raise UserError(f"--{goal} needs {', '.join(missing)}{why}.")
    found = {"goal": goal, "target": target, "patients": _patients(goal, target, assumed)}
    found |= {"assumptions": assumed, "from_pilot": sorted(seen.keys() - given.keys())}
    if goal != "safety":
        found["design_effect"] = design_effect(
            assumed["icc"], assumed["items"], assumed.get("cv", 0)
        )
        found["by_icc"] = {
            str(icc): _patients(goal, target, assumed | {"icc": icc}) for icc in _OTHER_ICCS
        }
    if goal == "precision":
        found["patients_by_formula"] = planning.patients_by_formula(half_width=target, **assumed)
    if found["patients"] < ENOUGH_PATIENTS:
        notes.append(f"With fewer than {ENOUGH_PATIENTS} patients, results stay exploratory.")
    return found | {"notes": notes}


def sample_size_text(found: dict[str, Any]) -> str:
    assumed = ", ".join(
        f"{name} {value:.4g}" + (" (pilot)" if name in found["from_pilot"] else "")
        for name, value in found["assumptions"].items()
    )
    lines = [
        f"{found['patients']:,} patients {_GOALS[found['goal']].format(found['target'])}",
        f"Assumed: {assumed}",
    ]
    if "by_icc" in found:
        others = "; ".join(f"{count:,} at {icc}" for icc, count in found["by_icc"].items())
        lines += [f"Design effect: {found['design_effect']:.2f}", f"With another ICC: {others}"]
    if "patients_by_formula" in found:
        lines.append(f"By the normal approximation: {found['patients_by_formula']:,}")
    return "\n".join([*lines, *found["notes"]])
