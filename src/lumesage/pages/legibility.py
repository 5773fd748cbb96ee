"""Whether a page was read well enough to be used."""

from statistics import median

from lumesage.records.pages import Page, PageText

_LEAST_USUAL_CONFIDENCE = 0.5


def problem_with(page: Page, text: PageText) -> str | None:
    if page.problem:
        return page.problem
    if not text.texts:
        return "no text was found on it"
    return "it is illegible" if median(text.confidences) < _LEAST_USUAL_CONFIDENCE else None
