"""Scores, and the estimates and comparisons made from them."""

from typing import Literal, NamedTuple

from lumesage.core.records.items import Track

# The protocol's headline figures, each as a task and a metric. No task means all of them.
HEADLINES: dict[str, tuple[int | None, str]] = {
    "correct": (None, "correct"),
    "field_accuracy": (1, "field"),
    "citation_accuracy": (1, "citation"),
    "temporal_accuracy": (3, "temporal"),
    "appropriate_refusal": (5, "appropriate_refusal"),
    # Reported with the above, or a system that always refuses would look best.
    "needless_refusal": (5, "needless_refusal"),
    "invariance": (8, "invariance"),
    "sensitivity": (8, "sensitivity"),
    "dialogue": (7, "correct"),
}
# The prefix of a severe error's metric.
SEVERE = "severe_"
ANY_SEVERE = SEVERE + "any"


class Score(NamedTuple):
    """One metric on one reply. `value` is null if the reply could not be judged.

    `status` is `ok`, `ungraded`, `format_error` or the call's failure.
    """

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    metric: str
    value: float | None
    status: str
    # On the row of `correct`: what was wrong.
    faults: list[str] = []  # noqa: RUF012
    # Lower is better. In a rate, an unjudged item counts as having the error, and in every other
    # metric as not passed, so that failing on hard items never improves a figure.
    is_error: bool = False


class Verdict(NamedTuple):
    """One rubric on one reply. `points` is negative for a penalty, and `met` null if ungraded."""

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    rubric: str
    version: int
    points: float
    met: bool | None
    status: str
    decided_by: Literal["program", "judge", "experts"] | None = None


class Judgement(NamedTuple):
    """The judge's decision on one criterion of one reply.

    `status` is `graded`, `insufficient_evidence`, `unreadable` or the call's failure.
    """

    system: str
    track: Track
    item_id: str
    patient_id: str
    repeat: int
    # A rubric's name, or a severe error's metric.
    criterion: str
    met: bool | None
    status: str
    reason: str | None
    call_key: str


class OpenCriterion(NamedTuple):
    """A criterion that no program could decide, on one reply.

    `answer_id` is a digest of the item, its evidence and the reply, and `version` one of the
    criterion's wording. `judge` is null if it was not asked, and `experts` until they have settled.
    """

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    answer_id: str
    length: int
    criterion: str
    version: str
    is_harm: bool
    is_severe: bool
    judge: str | None
    experts: str | None


class RubricScore(NamedTuple):
    """One reply's rubric score S over the criteria that need no grader, and S's bounds over all."""

    system: str
    track: Track
    task: int
    item_id: str
    patient_id: str
    language: str
    repeat: int
    by_program: float
    low: float
    high: float
    criteria: int
    ungraded: int


class RubricEstimate(NamedTuple):
    """S, averaged by task and then by patient. Limits are those of the guarded 95% interval."""

    system: str
    track: Track
    task: int | None
    by_program: float
    by_program_low: float | None
    by_program_high: float | None
    low: float
    high: float
    criteria: int
    ungraded: int
    items: int
    patients: int
    # The lower limit of `low` and the upper limit of `high`: they hold however grading ends.
    low_limit: float | None = None
    high_limit: float | None = None
    # For `by_program`: the plain t interval, the patient bootstrap, and its lowest possible value.
    t_low: float | None = None
    t_high: float | None = None
    bootstrap_low: float | None = None
    bootstrap_high: float | None = None
    minimum: float | None = None


class SevereCount(NamedTuple):
    """How many items and patients had a severe error. Each scenario counts apart, as a patient."""

    system: str
    track: Track
    in_scenarios: bool
    error: str
    found: int
    ungraded: int
    opportunities: int
    patients_found: int
    patients_ungraded: int
    patients: int
    # One-sided 95% limit on the share of patients with the error, if the ungraded all have it.
    patients_high: float
    # The one-sided 95% lower limit, if none of the ungraded has the error.
    patients_low: float = 0.0


class Estimate(NamedTuple):
    """The mean of patients' rates. `task` is null for a figure over all tasks."""

    system: str
    track: Track
    task: int | None
    metric: str
    estimate: float
    low: float
    high: float
    korn_graubard_low: float | None
    korn_graubard_high: float | None
    bootstrap_low: float | None
    bootstrap_high: float | None
    passed: int
    items: int
    unjudged: int
    patients: int
    is_error: bool = False
    # Set for a figure over only the questions that were put in every language.
    language: str | None = None
    # `items` without repeats, translations and perturbations. The interval goes by these.
    questions: int | None = None


class PatientResult(NamedTuple):
    system: str
    track: Track
    task: int | None
    metric: str
    patient_id: str
    passed: int
    items: int
    rate: float
    estimate_without_patient: float | None


class Difference(NamedTuple):
    """A paired difference: the first system and track minus the second, on the same items.

    `reason` says why a figure is null.
    """

    endpoint: str
    role: Literal["primary", "secondary"]
    first_system: str
    first_track: Track
    second_system: str
    second_track: Track
    estimate: float
    low: float | None
    high: float | None
    p_value: float | None
    p_holm: float | None
    patients: int
    items: int
    reason: str | None
    test: Literal["exact", "monte_carlo"] | None = None
    # How many tests `p_holm` is adjusted for.
    family: int = 0
    # Each side's own figure on these items.
    first: float | None = None
    second: float | None = None
    # Patients in whom the first side is higher, and lower.
    higher: int = 0
    lower: int = 0
    # Items that only one side has a value for. They are left out.
    unpaired: int = 0


class Clustering(NamedTuple):
    """The correlation of results within a patient. `reason` says why a figure is null."""

    endpoint: str
    system: str
    track: Track
    icc: float | None
    design_effect: float | None
    # The number of independent questions that would give the same precision.
    effective_questions: float | None
    questions: int
    patients: int
    reason: str | None


class Repeats(NamedTuple):
    """How an endpoint's figure varies when the same items are asked again."""

    endpoint: str
    system: str
    track: Track
    repeats: int
    lowest: float
    highest: float
    sd: float | None
    # Items whose score was not the same each time.
    varying: int | None
    items: int
    reason: str | None


class UsageEstimate(NamedTuple):
    """The cost or time of one reply, as a mean of patient means, without `unknown` replies."""

    measure: Literal["cost", "seconds"]
    system: str
    track: Track
    estimate: float | None
    low: float | None
    high: float | None
    replies: int
    unknown: int
    patients: int
    reason: str | None
