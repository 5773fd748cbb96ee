"""Study 1: how errors of reading become errors of answering."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import product
from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.core.records.items import Arm, Trace
from lumesage.core.settings.method import Experiment
from lumesage.protocol.studies.arms import noise_arms
from lumesage.protocol.studies.findings import (
    StudyChart,
    StudyReply,
    StudyResult,
    StudyTable,
    by_item,
    contrast,
    correct,
    grouped,
    in_percent,
    percent,
    percent_axis,
)

_TRACES_SHOWN = 50
_NOTES = [
    Message(
        "Tracks differ in form as well as in errors, so B minus C is not the causal effect of OCR."
    ),
    Message(
        "A misreading in what was asked about is a likely cause, and no proof: see whether the "
        "same item was right on track B."
    ),
    Message(
        "Noise is injected into track B's clean facts, one kind at a time, so it never mixes with "
        "natural noise. The reference stays the true one. Touched items are those where it "
        "reached a test that was asked about or, for dates, any report."
    ),
]
_WHERE_TRACES_ARE = Message("All traces are in `results/study/traces.parquet`.")


def _trace_tables(traces: list[Trace], systems: Iterable[str]) -> list[StudyTable]:
    answers: Counter[tuple[str, str, bool]] = Counter(
        (t[0], t.outcome, t.right_on_b) for t in {t[:4]: t for t in traces}.values()
    )
    outcomes = list(product(("misread", "input_right"), (True, False)))
    counted = [
        [
            system,
            *(answers[system, *outcome] for outcome in outcomes),
            answers[system, "no_answer", True] + answers[system, "no_answer", False],
        ]
        for system in systems
    ]
    header = [
        Message("Misread; right on B"),
        Message("Misread; wrong on B"),
        Message("Input right; right on B"),
    ]
    header += [Message("Input right; wrong on B"), Message("Failed call")]
    listed = [
        [
            *(
                t.system,
                t.item_id,
                Code(t.kind),
                f"{t.report}, {t.page or '–'}",
                t.name,
                t.expected,
            ),
            *(t.read, t.box and " ".join(f"{side:.3f}" for side in t.box)),
        ]
        for t in traces
        if t.outcome == "misread"
    ]
    columns = [
        Message("System"),
        Message("Item"),
        Message("Kind"),
        Message("Report, page"),
        Message("Test"),
        Message("Printed"),
        Message("Read"),
        Message("Box"),
    ]
    return [
        StudyTable(
            Message("Natural noise: wrong answers on track C"),
            [Message("System"), *header],
            counted,
            is_aggregate=True,
        ),
        StudyTable(
            Message("Their misreadings, up to {count}", count=_TRACES_SHOWN),
            columns,
            listed[:_TRACES_SHOWN],
        ),
    ]


def error_propagation(
    rows: list[StudyReply],
    chosen: Experiment,
    arms: Mapping[tuple[str, str], Arm],
    traces: list[Trace],
) -> StudyResult:
    contrasts: list[dict[str, Any]] = []
    natural, injected, panels = [], [], {}
    for system, own in grouped(rows, lambda row: row.reply.system).items():
        by_arm = grouped(own, lambda row: row.arm)
        of_patients = (row for row in by_arm[""] if not row.item.is_scenario)
        tracks = grouped(of_patients, lambda row: row.reply.track)
        natural.append([system, *(percent(tracks[track], correct) for track in "ABC")])
        clean = by_item(tracks["B"], correct)
        for track in "AC":
            title = Message("Track {track} less B", track=Code(track))
            contrasts += contrast(system, title, by_item(tracks[track], correct), clean)
        series: dict[str, list[tuple[Any, float | None]]] = {}
        for name, kind, rate in noise_arms(chosen):
            noisy = by_arm[name]
            asked = {row.item.item_id for row in noisy}
            before = percent((row for row in tracks["B"] if row.item.item_id in asked), correct)
            touched = grouped(noisy, lambda row: arms[row.item.item_id, row.arm].is_touched)
            label, level = Code(kind.replace("_", " ")), Message("{rate:g}%", rate=100 * rate)
            series.setdefault(label, [(0, before)]).append((100 * rate, percent(noisy, correct)))
            shares = (percent(part, correct) for part in (noisy, touched[True], touched[False]))
            injected.append([system, label, level, len(noisy), len(touched[True]), *shares])
            title = Message(
                "{noise} at {rate} less clean", noise=Code(label.capitalize()), rate=level
            )
            contrasts += contrast(system, title, by_item(noisy, correct), clean)
        panels[system] = series
    sizes = [
        Message("System"),
        Message("Noise"),
        Message("Rate"),
        Message("Replies"),
        Message("Touched"),
    ]
    by_track = [Message("Track {track}", track=Code(track)) for track in "ABC"]
    tables = [
        StudyTable(
            Message("Natural noise: items correct, %"),
            [Message("System"), *by_track],
            natural,
            is_aggregate=True,
        ),
        *_trace_tables(traces, panels),
        StudyTable(
            Message("Injected noise"),
            [*sizes, in_percent(Message("Correct")), Message("If touched"), Message("If not")],
            injected,
            is_aggregate=True,
        ),
    ]
    chart = StudyChart(
        percent_axis(Message("Injected noise")),
        percent_axis(Message("Items correct")),
        panels,
        is_joined=True,
    )
    return StudyResult(contrasts, tables, chart, _NOTES, (_WHERE_TRACES_ARE,))
