"""The item viewer in Chromium, opened from a file, and the addresses of a run's figures."""

import re
from contextlib import contextmanager
from urllib.parse import urlencode

import cv2
import numpy as np
import pytest
from playwright.sync_api import sync_playwright
from report_pages import CHROMIUM

from lumesage.core.records.scores import HEADLINES

needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")

_SHOWN = """(hash) => new Promise((done) => {
    document.getElementById("view").addEventListener("shown", done, {once: true});
    if (location.hash === hash) dispatchEvent(new Event("hashchange"));
    else location.hash = hash;
})"""
_COUNTED = """async (hashes) => {
    const found = [];
    for (const hash of hashes) found.push((await select(readAddress(hash))).length);
    return found;
}"""


def address(**keys):
    return "#" + urlencode({key: value for key, value in keys.items() if value is not None})


class Viewer:
    def __init__(self, page, path):
        self.page, self.complaints, self.requests = page, [], []
        page.on("pageerror", self.complaints.append)
        page.on("console", lambda message: self.complaints.append(message.text))
        page.on("request", lambda request: self.requests.append(request.url))
        self.open(path)

    def open(self, path, **keys):
        self.page.goto("about:blank")
        self.requests.clear()
        self.page.goto(path.as_uri() + address(**keys))
        self.page.wait_for_selector("#view[aria-busy=false]")

    def show(self, **keys):
        self.page.evaluate(_SHOWN, address(**keys))

    def texts(self, selector):
        return self.page.locator(selector).all_text_contents()

    def miscounts(self, expected):
        """Of addresses, each with the number of rows that it should list, or None for any."""
        listed = self.page.evaluate(_COUNTED, [link for link, _ in expected])
        pairs = zip(expected, listed, strict=True)
        return [(link, wanted, n) for (link, wanted), n in pairs if wanted not in (n, None)]


@contextmanager
def viewer_of(path):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield Viewer(browser.new_page(viewport={"width": 1366, "height": 768}), path)


def texts_in(corners, reading):
    """Those whose middles lie in the outline."""
    outline = np.int32(corners).reshape(-1, 2)
    middles = np.reshape(reading.quads, (-1, 4, 2)).mean(axis=1).tolist()
    pairs = zip(reading.texts, middles, strict=True)
    return [text for text, middle in pairs if cv2.pointPolygonTest(outline, middle, False) > 0]


def rate_links(row, is_error, **more):
    """Of an `Estimate` or a `PatientResult`, whose `passed` counts errors in a rate of errors."""
    keys = {key: getattr(row, key) for key in ("system", "track", "task", "metric")} | more
    yield address(**keys), row.items
    yield address(**keys, outcome="passed"), row.items - row.passed if is_error else row.passed


def estimate_links(estimates, patients):
    is_error = {(row.task, row.metric): row.is_error for row in estimates}
    for row in estimates:
        yield from rate_links(row, row.is_error, language=row.language)
        keys = {key: getattr(row, key) for key in ("system", "track", "task", "metric", "language")}
        yield address(**keys, outcome="ungraded"), row.unjudged
    for row in patients:
        yield from rate_links(row, is_error[row.task, row.metric], patient=row.patient_id)


def severe_links(counts):
    for row in counts:
        keys = {"system": row.system, "track": row.track, "metric": f"severe_{row.error}"}
        keys["task"] = 7 if row.in_scenarios else None
        yield address(**keys), row.opportunities
        yield address(**keys, outcome="failed"), row.found
        yield address(**keys, outcome="ungraded"), row.ungraded


def rubric_links(estimates):
    for row in estimates:
        yield (
            address(system=row.system, track=row.track, task=row.task, metric="rubric_score"),
            row.items,
        )


def difference_links(differences):
    for row in differences:
        task, metric = HEADLINES.get(row.endpoint, (None, row.endpoint))
        sides = {"system": row.first_system, "track": row.first_track}
        sides["versus"] = f"{row.second_system}:{row.second_track}"
        yield address(**sides, task=task, metric=metric), row.items


def promised_by(link, text):
    """What a link's own words say that it lists. One on "3 of 8" may lead to the other 5."""
    if counted := re.fullmatch(r"(\d+) of (\d+)(?: items)?", text):
        whole = re.sub(r"&outcome=\w+|outcome=\w+&", "", link)
        yield whole, int(counted[2])
        if "severe_" in link:
            yield f"{whole}&outcome=failed", int(counted[1])
        elif "refusal" not in link:
            yield f"{whole}&outcome=passed", int(counted[1])
    is_count = "fault=" in link or text.endswith(" ungraded")
    yield link, int(text.split()[0]) if is_count else None
