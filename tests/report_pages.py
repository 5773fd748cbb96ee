"""Reads a run's report as a visitor would."""

import html
import re
import shutil
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import sync_playwright

from lumesage.core import paths

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
PAGES = [
    path
    for page in (*paths.PRIVATE_PAGES, *paths.PUBLIC_PAGES)
    for path in paths.in_both_languages(page)
]
_NAMES = {"LumeSage", "English", "Holm", "Korn", "Graubard", "Cohen", "Fleiss", "Krippendorff"}
_SURVEY = """() => {
  document.querySelectorAll("details").forEach(fold => fold.open = true);
  const root = document.documentElement;
  return {
    excess: root.scrollWidth - root.clientWidth,
    links: [...new Set([...document.links].map(link => link.href))],
    anchors: [...document.querySelectorAll("[id]")].map(element => element.id),
  };
}"""


def visible(page):
    """Without code, and without what a user named."""
    page = re.sub(r"<(head|code|pre|bdi)\b.*?</\1>", " ", page, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]*>", " ", page)).split())


def english_in(page):
    words = set(re.findall("[A-Za-z]*[a-z]{2}[A-Za-z]*", visible(page)))
    # One rubric quotes the key `referral` of an answer.
    return sorted(words - _NAMES - {"HealthBench", "referral"})


def english_on_chinese_pages(root):
    chinese = (path for path in PAGES if path.name.endswith(".zh.html"))
    return [
        (str(p), words) for p in chinese if (words := english_in((root / p).read_text("utf-8")))
    ]


def editions(root):
    """The names and bytes of all files of the private edition, and of the public one."""
    texts = {False: [], True: []}
    for path in (root / paths.REPORT.parent).rglob("*"):
        if path.is_file():
            content = html.unescape(path.read_bytes().decode(errors="replace"))
            name = path.relative_to(root).as_posix()
            texts[path.is_relative_to(root / paths.PUBLIC_REPORT)] += [name, content]
    return "\n".join(texts[False]), "\n".join(texts[True])


def complaints_of_a_browser(root):
    complaints, found = [], {}
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        page = browser.new_page(viewport={"width": 360, "height": 740})
        page.on("console", lambda message: complaints.append(message.text))
        page.on("request", lambda r: r.is_navigation_request() or complaints.append(r.url))
        for path in PAGES:
            page.goto((root / path).as_uri())
            found[root / path] = page.evaluate(_SURVEY)
    public = root / paths.PUBLIC_REPORT
    for path, own in found.items():
        complaints += [f"{path} is too wide"] * (own["excess"] > 0)
        for link in map(urlsplit, own["links"]):
            target = Path(url2pathname(link.path))
            is_dead = link.scheme != "file" or not target.is_file()
            is_adrift = target in found and link.fragment not in ("", *found[target]["anchors"])
            leaves_public = path.is_relative_to(public) and not target.is_relative_to(public)
            complaints += [f"{path}: {link.geturl()}"] * (is_dead or is_adrift or leaves_public)
    return complaints
