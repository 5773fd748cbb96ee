"""Study 4: whether a rubric or a similarity tells better answers from worse ones."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import permutations
from statistics import fmean
from typing import Any

from lumesage.core.messages import Code, Message
from lumesage.core.records.scores import OpenCriterion, Verdict
from lumesage.protocol.studies.findings import (
    StudyChart,
    StudyReply,
    StudyResult,
    StudyTable,
    Values,
    contrast,
    correct,
    grouped,
    in_percent,
    key_of,
    patient_mean,
    percent,
)
from lumesage.protocol.studies.text_similarity import leaves, word_overlap
from lumesage.scoring.formula import rubric_score
from lumesage.tasks.answers import prose_around

# By system, item and repeat.
Whose = tuple[str, str, int]
Scores = Mapping[Whose, float]
Embedder = Callable[[Sequence[tuple[str, str]]], list[float]]

_OVERLAP, _EMBEDDING, _RUBRIC, _EXPERTS = (
    Message("Word overlap"),
    Message("Embedding"),
    Message("Rubric"),
    Message("Experts"),
)
_NOTES = [
    Message(
        "Similarity is to one reference answer that LumeSage writes from the facts. Scores are "
        "out of 100. The rubric here is the programs' and any judge's verdicts, and never the "
        "experts'."
    ),
    Message(
        "The programs that call an answer right also decide most of the rubric, so the rubric's "
        "lead over pairs that programs order is partly by construction. The experts' S shares "
        "those criteria too, and differs in the ones that need judgement."
    ),
    Message("short_right, long_wrong and reworded are the baseline's answers, altered by rule."),
    Message(
        "A reply that failed or cannot be read has no rubric score, and is left out of the scores "
        "and the pairs, so these compare measures and not systems. Correct counts it as wrong."
    ),
]


def _whose(row: StudyReply) -> Whose:
    return row.reply.system, row.item.item_id, row.reply.repeat


def _texts(row: StudyReply) -> tuple[str, str]:
    """The reply's words and the reference answer's, each as one text."""
    both = row.answer, row.right_answer
    given, reference = (" ".join(str(x) for _, x in leaves(own)) for own in both)
    return f"{prose_around(row.reply.text or '')} {given}".strip(), reference


def rubric_grades(
    verdicts: Iterable[Verdict], opened: Iterable[OpenCriterion]
) -> tuple[Scores, Scores]:
    """Each reply's rubric score S by the programs and the judge, and by the experts.

    The experts' S is given only where they have settled every criterion that needs judgement.
    """
    said = {(row.system, row.item_id, row.repeat, row.criterion): row for row in opened}
    by_reply = defaultdict(list)
    for verdict in verdicts:
        by_reply[verdict.system, verdict.item_id, verdict.repeat].append(verdict)
    automatic, expert = dict[Whose, float](), dict[Whose, float]()
    for whose, own in by_reply.items():
        rows = [said.get((*whose, verdict.rubric)) for verdict in own]
        for scores, grader in ((automatic, "judge"), (expert, "experts")):
            grades = [
                {"met": True, "not_met": False}.get(getattr(row, grader)) if row else verdict.met
                for verdict, row in zip(own, rows, strict=True)
            ]
            decided = [
                (v.points, met) for v, met in zip(own, grades, strict=True) if met is not None
            ]
            is_whole = any(rows) and all(row.experts for row in rows if row)
            if any(points > 0 for points, _ in decided) and (is_whole or grader == "judge"):
                scores[whose] = rubric_score(*zip(*decided, strict=True))
    return automatic, expert


def _concordance(rows: list[StudyReply], truth: Scores, measure: Scores) -> Values:
    """For each item, the share of pairs of answers that `measure` orders as `truth` does.

    Pairs that tie in `truth` are left out. A tie in `measure` counts as half.
    """
    found: Values = {}
    for item, own in grouped(rows, lambda row: key_of(row.item)).items():
        known = [whose for whose in map(_whose, own) if whose in truth and whose in measure]
        pairs = [(a, b) for a, b in permutations(known, 2) if truth[a] > truth[b]]
        if pairs:
            gaps = (measure[better] - measure[worse] for better, worse in pairs)
            found[item] = fmean(0.5 if gap == 0 else float(gap > 0) for gap in gaps)
    return found


def similarity(
    replies: list[StudyReply], rubric: Scores, expert: Scores, embed: Embedder | None
) -> StudyResult:
    rows = [row for row in replies if row.reply.status == "ok" and _whose(row) in rubric]
    whose, pairs = list(map(_whose, rows)), list(map(_texts, rows))
    cosines = embed(pairs) if embed and pairs else []
    measures: dict[Message, Scores] = {
        _OVERLAP: {w: 100 * word_overlap(*pair) for w, pair in zip(whose, pairs, strict=True)},
        _EMBEDDING: {w: 100 * cosine for w, cosine in zip(whose, cosines, strict=False)},
        _RUBRIC: rubric,
        _EXPERTS: {w: expert[w] for w in whose if w in expert},
    }
    absent = {_EMBEDDING: Message("no model is set"), _EXPERTS: Message("no expert labels")}
    table, series = [], defaultdict[str, list[Any]](list)
    answers = grouped(rows, lambda row: row.reply.system)
    for system, given in grouped(replies, lambda row: row.reply.system).items():
        own = answers[system]
        cells: list[Any] = []
        for name, scores in measures.items():
            mean = percent(own, lambda r: scores[_whose(r)] / 100 if _whose(r) in scores else None)  # noqa: B023
            cells.append(absent.get(name) if own and mean is None else mean)
            series[name] += [] if mean is None else [(system, mean)]
        graded = sum(_whose(row) in expert for row in own)
        length = round(fmean(len(row.reply.text or "") for row in own)) if own else None
        sizes = len(own), len(given) - len(own), length
        table.append([system, *sizes, percent(given, correct), *cells, graded])
    contrasts, ordering = [], []
    by_program = {_whose(row): correct(row) or 0 for row in rows}
    for title, truth in {"programs": by_program, "experts": measures[_EXPERTS]}.items():
        found = {name: _concordance(rows, truth, measures[name]) for name in list(measures)[:3]}
        means = {name: patient_mean(values) for name, values in found.items()}
        missing = absent[_EXPERTS] if not truth else None
        shares = [
            missing or absent.get(n) if x is None else round(100 * x, 3) for n, x in means.items()
        ]
        ordering.append([Code(title.capitalize()), len(found[_RUBRIC]), *shares])
        for name in (_OVERLAP, _EMBEDDING):
            label = Message(
                "Rubric less {measure}, on pairs that {who} order",
                measure=Code(name.lower()),
                who=Code(title),
            )
            contrasts += contrast(Message("all"), label, found[_RUBRIC], found[name])
    header = [
        Message("System"),
        Message("Answers"),
        Message("Left out"),
        Message("Characters"),
        in_percent(Message("Correct")),
        *measures,
    ]
    tables = [
        StudyTable(
            Message("Mean scores of the same answers"),
            [*header, Message("Graded by experts")],
            table,
            is_aggregate=True,
        ),
        StudyTable(
            Message("Pairs of answers to an item that are put in the same order, %"),
            [Message("Ordered by"), Message("Items"), *list(measures)[:3]],
            ordering,
            is_aggregate=True,
        ),
    ]
    shown = {name: points for name, points in series.items() if points}
    return StudyResult(
        contrasts, tables, StudyChart("", Message("Mean score"), {"": shown}), _NOTES
    )
