"""The data audit as tables of checks, for the terminal, the report and the appendix."""

from collections.abc import Iterable, Mapping
from typing import Any

from lumesage.core.messages import Code, Message, counted, listed
from lumesage.reporting.table import Table, from_rows

# A count, or words. A count that a publication may not show is null in the audit.
Finding = int | str
_WITHHELD, _NONE = Message("withheld"), Message("none")


def _table(title: Message, rows: Iterable[tuple[Message, Finding]]) -> Table:
    return from_rows({"check": Message("Check"), "found": Message("Found")}, rows, title)


def _count(count: int | None) -> Finding:
    return _WITHHELD if count is None else count


def _labelled(what: str, detail: Finding) -> Message:
    return Message("{what}: {detail}", what=what, detail=detail)


def _by_kind(counts: Mapping[str, int | None]) -> Message:
    if list(counts.values()) == [None]:
        return _WITHHELD
    found = [_labelled(Code(k.replace("_", " ")), _count(n)) for k, n in counts.items() if n != 0]
    return listed(found) if found else _NONE


def _share(count: int | None, total: int | None) -> Message:
    if count is None or total is None:
        return _WITHHELD
    if not total:
        return Message("no rows")
    share = count / total
    return Message("{count} of {total} ({share:.1%})", count=count, total=total, share=share)


def _lag(table: dict[str, Any]) -> Message:
    if table["max_lag_days"] is None:
        return Message("no dates to compare")
    bands = _by_kind(table["lag"] | {"not known": table["lag_unknown"]})
    return Message("{bands}; longest {days:d} days", bands=bands, days=table["max_lag_days"])


def _duplicates(table: dict[str, Any]) -> Message:
    by_type = table.get("duplicates_by_type")
    return Message(
        "exact duplicates: {count}{kinds}; de-duplicated rows: {rows}; "
        "repeats that differ: {repeats}",
        count=table["exact_duplicates"],
        kinds=Message(" ({detail})", detail=_by_kind(by_type)) if by_type else "",
        rows=table["rows_deduplicated"],
        repeats=table["repeats"],
    )


def _reports(found: dict[str, Any] | None) -> list[tuple[Message, Finding]]:
    title = Message("Reports")
    if found is None:
        return [(title, Message("none given"))]
    if not (files := found["files"]):
        return [(title, Message("none found"))]
    least, most, pages = found["fewest_pages"], found["most_pages"], found["pages"]
    each = Message("{least} to {most} pages each", least=least, most=most)
    size = Message("{files} reports, {pages} pages, {each}", files=files, pages=pages, each=each)
    return [
        (title, size),
        (Message("Pages with a text layer"), _share(found["pages_with_text"], pages)),
        (Message("Matched to a visit by"), _by_kind(found["matched_by"])),
        (Message("Reports without a visit"), found["without_visit"]),
        (Message("Visits without a report"), found["visits_without_report"]),
        (Message("Reports filed under two patients"), found["shared_between_patients"]),
    ]


def _contents(audit: dict[str, Any]) -> Table:
    labs, exams, years = audit["labs"], audit["exams"], audit["visits_by_year"]
    per_patient = listed(
        counted(
            "{count} patient with {visits}",
            "{count} patients with {visits}",
            n,
            count=n,
            visits=int(v),
        )
        for v, n in audit["patients_by_visits"].items()
    )
    visits = Message("{count} ({detail})", count=audit["visits"], detail=per_patient)
    orphans = {"lab": labs["without_visit"], "exam": exams["without_visit"]}
    shared = Message("{count} visits", count=labs["visits_shared_between_patients"])
    rows = [
        (Message("Patients"), audit["patients"]),
        (Message("Visits"), visits),
        *([] if years is None else [(Message("Visits by year"), _by_kind(years))]),
        (Message("Lab rows"), labs["rows"]),
        (Message("Exam rows"), exams["rows"]),
        (Message("Exam types"), _by_kind(exams["types"])),
        (Message("Rows without a visit"), _by_kind(orphans)),
        (Message("Results filed under two patients"), shared),
        *_reports(audit["documents"]),
    ]
    return _table(Message("Contents"), rows)


def _test_and_unit(concept_id: str | None, unit: str) -> Message:
    if concept_id:
        return Message("{test} in {unit}", test=concept_id, unit=unit)
    return Message("an unresolved name in {unit}", unit=unit)


def _implausible(found: list[dict[str, Any]] | int) -> Finding:
    """Lists the tests whose unit is implausible for their values, or gives a count of rows.

    A publication has only the count, since a test's name may reveal an illness.
    """
    if not isinstance(found, list):
        return _count(found)
    tests = [_labelled(_test_and_unit(x["concept_id"], x["unit"]), x["rows"]) for x in found]
    return listed(tests) if tests else _NONE


def _results(labs: dict[str, Any]) -> Table:
    rows = [
        (Message("Stored as numbers"), _share(labs["native_numeric"], labs["rows"])),
        (Message("Stored as text"), _share(labs["text"], labs["rows"])),
        (Message("Unit inside the result"), _share(labs["unit_in_result"], labs["rows"])),
        (Message("Kinds of result"), _by_kind(labs["result_types"])),
        (Message("Rows with an unknown unit"), labs["unit_unrecognised"]),
        (Message("Unit implausible for its values"), _implausible(labs["unit_implausible"])),
    ]
    return _table(Message("1. Results and their units"), rows)


def _empties(labs: dict[str, Any]) -> Table:
    flags = labs["flags"]
    unchecked = _WITHHELD
    if (count := flags["normal_without_range"]) is not None:
        unchecked = Message("{count} (no evidence of a normal result)", count=count)
    rows = [
        (Message("Empty unit"), _share(labs["unit_empty"], labs["rows"])),
        (Message("Why the unit is empty"), _by_kind(labs["unit_empty_reasons"])),
        (Message("Empty range"), _share(labs["range_empty"], labs["rows"])),
        (Message("Why the range is empty"), _by_kind(labs["range_empty_reasons"])),
        (Message("Outside the printed range"), _count(flags["out_of_range"])),
        (Message("Flag and range check agree"), _count(flags["agree"])),
        (Message("Flagged normal, but out of range"), _count(flags["missed_by_source"])),
        (Message("Flagged abnormal, but in range"), _count(flags["not_confirmed"])),
        (Message("Flagged in the other direction"), _count(flags["opposite"])),
        (Message("Checked, with no flag to compare"), _count(flags["no_flag"])),
        (Message("Range check not possible"), _count(flags["undetermined"])),
        (Message("Flagged normal with no range"), unchecked),
    ]
    if count := flags["not_understood"]:
        advice = Message("{count} (see cohort.flag_codes)", count=count)
        rows.append((Message("Flags not understood"), advice))
    return _table(Message("2. Empty units and ranges, and the source's flag"), rows)


def _repetition(audit: dict[str, Any]) -> Table:
    labs, exams = audit["labs"], audit["exams"]
    empty = Message(
        "{count} ({concluded} with a conclusion)",
        count=exams["finding_empty"],
        concluded=exams["finding_empty_with_conclusion"],
    )
    names = Message(
        "{names}, for {concepts} known concepts",
        names=labs["distinct_names"],
        concepts=labs["distinct_concepts"],
    )
    unresolved = Message(
        "{names} names, in {rows} rows",
        names=labs["names_unresolved"],
        rows=labs["rows_unresolved"],
    )
    rows = [
        (Message("Lab rows"), _duplicates(labs)),
        (Message("Exam rows"), _duplicates(exams)),
        (Message("Empty findings"), empty),
        (Message("Missing vitals"), _by_kind(audit["vitals_missing"])),
        (Message("Raw names"), names),
        (Message("Names with several concepts"), labs["names_with_several_concepts"]),
        (Message("Unresolved"), unresolved),
    ]
    return _table(Message("3. Duplicates, gaps and names"), rows)


def _time(audit: dict[str, Any]) -> Table:
    meaning = Message("{meaning} time", meaning=Code(audit["date_meaning"]))
    if audit["date_meaning"] == "unconfirmed":
        meaning = Message("meaning not confirmed (cohort.date_meaning)")
    rows: list[tuple[Message, Finding]] = [
        (Message("Labs"), _lag(audit["labs"])),
        (Message("Exams"), _lag(audit["exams"])),
        (Message("A result's date"), meaning),
    ]
    return _table(Message("4. Lag from registration"), rows)


def _leakage(leaks: dict[str, int | None]) -> Table:
    title = Message("5. Answers that the summary gives away")
    if not (summaries := leaks["visits_with_summary"]):
        return _table(title, [(Message("Summaries"), _NONE)])
    named = _share(leaks["abnormal_results_named"], leaks["abnormal_results"])
    rows = [
        (Message("Summaries that leak"), _share(leaks["visits_leaking"], summaries)),
        (Message("Abnormal results named"), named),
        (Message("Values quoted"), _count(leaks["values_quoted"])),
        (Message("Exam conclusions repeated"), _count(leaks["exam_conclusions_repeated"])),
    ]
    return _table(title, rows)


def _support(audit: dict[str, Any]) -> Table:
    support = audit["support"]
    units = Message("{count} patients, however many rows or items", count=audit["patients"])
    rate = support["zero_failure_upper_bound"]
    bound = Message("the failure rate may still be {rate:.1%} (one-sided 95%)", rate=rate)
    needed = Message("{count} patients", count=support["patients_for_5_percent_bound"])
    verdict = Message("can reach 0.05")
    if support["smallest_p_value"] > 0.05:
        verdict = Message("can never name a winner at 0.05")
    test = Message("an exact paired test {verdict}", verdict=verdict)
    rows: list[tuple[Message, Finding]] = [
        (Message("Independent units"), units),
        (Message("If no patient shows a failure"), bound),
        (Message("To bound it under 5%"), needed),
        (Message("Comparing two systems"), test),
    ]
    if support["prototype_only"]:
        use = Message("a prototype, with per-patient, exploratory results")
        rows.append((Message("Fit for"), use))
    return _table(Message("6. What this many patients can support"), rows)


def audit_tables(audit: dict[str, Any]) -> list[Table]:
    """The audit's tables: contents, the research protocol's six data problems, and any notes."""
    tables = [
        _contents(audit),
        _results(audit["labs"]),
        _empties(audit["labs"]),
        _repetition(audit),
        _time(audit),
        _leakage(audit["summary_leakage"]),
        _support(audit),
    ]
    if notes := [(Message("Note"), note) for note in audit["notes"]]:
        tables.append(_table(Message("Notes from reading the files"), notes))
    return tables
