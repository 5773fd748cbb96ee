"""The audit in words, for the screen and for the report alike."""

from collections.abc import Mapping
from typing import Any, NamedTuple

# Stands for a count that is null, as a publication leaves one that it may not show.
WITHHELD = "withheld"


class Section(NamedTuple):
    title: str
    rows: list[tuple[str, str]]


def _count(count: int | None) -> str:
    return WITHHELD if count is None else f"{count:,}"


def _listed(counts: Mapping[str, int | None]) -> str:
    if list(counts.values()) == [None]:
        return WITHHELD
    named = (f"{name.replace('_', ' ')}: {_count(n)}" for name, n in counts.items() if n != 0)
    return ", ".join(named) or "none"


def _share(count: int | None, total: int | None) -> str:
    if count is None or total is None:
        return WITHHELD
    return f"{count:,} of {total:,} ({count / total:.1%})" if total else "no rows"


def _lag(table: dict[str, Any]) -> str:
    if table["max_lag_days"] is None:
        return "no dates to compare"
    bands = _listed(table["lag"] | {"not known": table["lag_unknown"]})
    return f"{bands}; longest {table['max_lag_days']} days"


def _duplicates(table: dict[str, Any]) -> str:
    kinds = f" ({_listed(by_type)})" if (by_type := table.get("duplicates_by_type")) else ""
    return (
        f"exact duplicates: {table['exact_duplicates']:,}{kinds}; "
        f"de-duplicated rows: {table['rows_deduplicated']:,}; "
        f"repeats that differ: {table['repeats']:,}"
    )


def _reports(documents: dict[str, Any] | None) -> list[tuple[str, str]]:
    if documents is None:
        return [("Reports", "none given")]
    if not documents["files"]:
        return [("Reports", "none found")]
    each = f"{documents['fewest_pages']} to {documents['most_pages']} pages each"
    return [
        ("Reports", f"{documents['files']:,} reports, {documents['pages']:,} pages, {each}"),
        ("Pages with a text layer", _share(documents["pages_with_text"], documents["pages"])),
        ("Matched to a visit by", _listed(documents["matched_by"])),
        ("Reports without a visit", f"{documents['without_visit']:,}"),
        ("Visits without a report", f"{documents['visits_without_report']:,}"),
        ("Reports filed under two patients", f"{documents['shared_between_patients']:,}"),
    ]


def _contents(audit: dict[str, Any]) -> Section:
    labs, exams, years = audit["labs"], audit["exams"], audit["visits_by_year"]
    per_patient = ", ".join(
        f"{patients:,} {'patient' if patients == 1 else 'patients'} with {visits}"
        for visits, patients in audit["patients_by_visits"].items()
    )
    rows = [
        ("Patients", f"{audit['patients']:,}"),
        ("Visits", f"{audit['visits']:,} ({per_patient})"),
        *([] if years is None else [("Visits by year", _listed(years))]),
        ("Lab rows", f"{labs['rows']:,}"),
        ("Exam rows", f"{exams['rows']:,}"),
        ("Exam types", _listed(exams["types"])),
        (
            "Rows without a visit",
            _listed({"lab": labs["without_visit"], "exam": exams["without_visit"]}),
        ),
        ("Results filed under two patients", f"{labs['visits_shared_between_patients']:,} visits"),
        *_reports(audit["documents"]),
    ]
    return Section("Contents", rows)


def _implausible(found: list[dict[str, Any]] | int) -> str:
    """A publication has only their number, since a test's name may tell of an illness."""
    if not isinstance(found, list):
        return _count(found)
    tests = (
        f"{each['concept_id'] or 'an unresolved name'} in {each['unit']}: {each['rows']:,}"
        for each in found
    )
    return ", ".join(tests) or "none"


def _results(labs: dict[str, Any]) -> Section:
    rows = [
        ("Stored as numbers", _share(labs["native_numeric"], labs["rows"])),
        ("Stored as text", _share(labs["text"], labs["rows"])),
        ("Unit inside the result", _share(labs["unit_in_result"], labs["rows"])),
        ("Kinds of result", _listed(labs["result_types"])),
        ("Rows with an unknown unit", f"{labs['unit_unrecognised']:,}"),
        ("Unit implausible for its values", _implausible(labs["unit_implausible"])),
    ]
    return Section("1. Results and their units", rows)


def _empties(labs: dict[str, Any]) -> Section:
    flags = labs["flags"]
    unchecked = flags["normal_without_range"]
    rows = [
        ("Empty unit", _share(labs["unit_empty"], labs["rows"])),
        ("Why the unit is empty", _listed(labs["unit_empty_reasons"])),
        ("Empty range", _share(labs["range_empty"], labs["rows"])),
        ("Why the range is empty", _listed(labs["range_empty_reasons"])),
        ("Outside the printed range", _count(flags["out_of_range"])),
        ("Flag and range check agree", _count(flags["agree"])),
        ("Flagged normal, but out of range", _count(flags["missed_by_source"])),
        ("Flagged abnormal, but in range", _count(flags["not_confirmed"])),
        ("Flagged in the other direction", _count(flags["opposite"])),
        ("Checked, with no flag to compare", _count(flags["no_flag"])),
        ("Range check not possible", _count(flags["undetermined"])),
        (
            "Flagged normal with no range",
            WITHHELD if unchecked is None else f"{unchecked:,} (no evidence of a normal result)",
        ),
    ]
    if flags["not_understood"]:
        rows.append(
            ("Flags not understood", f"{flags['not_understood']:,} (see cohort.flag_codes)")
        )
    return Section("2. Empty units and ranges, and the source's flag", rows)


def _repetition(audit: dict[str, Any]) -> Section:
    labs, exams = audit["labs"], audit["exams"]
    rows = [
        ("Lab rows", _duplicates(labs)),
        ("Exam rows", _duplicates(exams)),
        (
            "Empty findings",
            f"{exams['finding_empty']:,} "
            f"({exams['finding_empty_with_conclusion']:,} with a conclusion)",
        ),
        ("Missing vitals", _listed(audit["vitals_missing"])),
        (
            "Raw names",
            f"{labs['distinct_names']:,}, for {labs['distinct_concepts']:,} known concepts",
        ),
        ("Names with several concepts", f"{labs['names_with_several_concepts']:,}"),
        ("Unresolved", f"{labs['names_unresolved']:,} names, in {labs['rows_unresolved']:,} rows"),
    ]
    return Section("3. Duplicates, gaps and names", rows)


def _time(audit: dict[str, Any]) -> Section:
    meaning = audit["date_meaning"]
    said = (
        "meaning not confirmed (cohort.date_meaning)"
        if meaning == "unconfirmed"
        else f"{meaning} time"
    )
    rows = [
        ("Labs", _lag(audit["labs"])),
        ("Exams", _lag(audit["exams"])),
        ("A result's date", said),
    ]
    return Section("4. Lag from registration", rows)


def _leakage(leaks: dict[str, int | None]) -> Section:
    title = "5. Answers that the summary gives away"
    if not leaks["visits_with_summary"]:
        return Section(title, [("Summaries", "none")])
    rows = [
        ("Summaries that leak", _share(leaks["visits_leaking"], leaks["visits_with_summary"])),
        (
            "Abnormal results named",
            _share(leaks["abnormal_results_named"], leaks["abnormal_results"]),
        ),
        ("Values quoted", _count(leaks["values_quoted"])),
        ("Exam conclusions repeated", _count(leaks["exam_conclusions_repeated"])),
    ]
    return Section(title, rows)


def _support(audit: dict[str, Any]) -> Section:
    support = audit["support"]
    bound = (
        f"the failure rate may still be {support['zero_failure_upper_bound']:.1%} (one-sided 95%)"
    )
    smallest = support["smallest_p_value"]
    verdict = "can never name a winner at 0.05" if smallest > 0.05 else "can reach 0.05"
    rows = [
        ("Independent units", f"{audit['patients']:,} patients, however many rows or items"),
        ("If no patient shows a failure", bound),
        ("To bound it under 5%", f"{support['patients_for_5_percent_bound']} patients"),
        ("Comparing two systems", f"an exact paired test {verdict}"),
    ]
    if support["prototype_only"]:
        rows.append(("Fit for", "a prototype, with per-patient, exploratory results"))
    return Section("6. What this many patients can support", rows)


def audit_sections(audit: dict[str, Any]) -> list[Section]:
    sections = [
        _contents(audit),
        _results(audit["labs"]),
        _empties(audit["labs"]),
        _repetition(audit),
        _time(audit),
        _leakage(audit["summary_leakage"]),
        _support(audit),
    ]
    if audit["notes"]:
        sections.append(
            Section("Notes from reading the files", [("Note", note) for note in audit["notes"]])
        )
    return sections


def audit_text(audit: dict[str, Any]) -> str:
    sections = audit_sections(audit)
    width = max(len(label) for section in sections for label, _ in section.rows)
    lines = ["Data audit. Counts are of raw rows unless they say de-duplicated."]
    for title, rows in sections:
        lines += ["", title, *(f"  {label:<{width}}  {value}" for label, value in rows)]
    return "\n".join(lines)
