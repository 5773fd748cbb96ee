"""The lock, deviations from it, and which systems may be ranked."""

from collections.abc import Iterator, Mapping
from typing import Any

from lumesage.reporting.appendix import cells
from lumesage.reporting.appendix.authors import Statements, statement
from lumesage.reporting.appendix.document import Block, Bullets, Cell, Row
from lumesage.reporting.appendix.prose import say, spaced, table
from lumesage.reporting.appendix.settings import written
from lumesage.reporting.publication import Publication


def _time(moment: str) -> str:
    return moment[:16].replace("T", " ")


def _standings(run: Publication) -> Iterator[Row]:
    for row in run.standing["systems"]:
        rank = row["rank"] or cells.state("none")
        own = " ".join(row["reasons"]) or "none"
        yield [cells.system(run, row["system"]), row["track"], row["status"], rank, own]


def _deviation(row: Mapping[str, Any]) -> Row:
    def value(side: str) -> str:
        if side not in row:
            return say("disclosure.withheld")
        return say("disclosure.unset") if row[side] is None else written(row[side])

    return [row["what"], value("locked"), value("now"), row["system"] or "all findings"]


def protocol(statements: Statements, run: Publication) -> Iterator[Block]:
    standing, chosen = run.standing, run.study.protocol
    primary, secondary = (", ".join(map(spaced, e)) for e in (chosen.primary, chosen.secondary))
    yield say("protocol.endpoints", primary=primary, secondary=secondary or "none")
    if standing["reasons"]:
        yield say("protocol.unranked")
        yield Bullets(standing["reasons"])
    header = ["System", "Track", "Status", "Rank", "Its own reasons"]
    yield table("standing", header, _standings(run), endpoint=spaced(chosen.primary[0]))
    locks = ([str(x["number"]), _time(x["locked_at"]), x["seal"]] for x in standing["locks"])
    yield table("locks", ["Lock", "Locked at, UTC", "Seal"], locks)
    if not standing["locks"]:
        return
    deviations = map(_deviation, standing["deviations"])
    yield table("deviations", ["Setting", "Locked", "Now", "Makes post hoc"], deviations)
    if standing["deviations"] or len(standing["locks"]) > 1:
        said: list[Cell | str] = ["Deviations and amendments", statement(statements, "deviations")]
        yield table("deviation-reasons", ["Subject", "The authors' statement"], [said])
    uses = (
        [_time(use["at"]), str(use["lock"]), ", ".join(use["steps"]), ", ".join(use["systems"])]
        for use in standing["hidden_uses"]
    )
    yield table("hidden-uses", ["At, UTC", "Lock", "Steps", "Systems"], uses)
