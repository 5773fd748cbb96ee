"""Mends a test's name in which OCR, unsure, read one character that no test's name holds."""

from collections import defaultdict
from functools import cache, lru_cache

from rapidfuzz import process
from rapidfuzz.distance import Levenshtein

from lumesage.facts.dictionary import dictionary, name_key
from lumesage.pages import thresholds
from lumesage.pages.table.contents import CHINESE, is_known


@cache
def _followers() -> dict[str, set[str]]:
    """Each character of the dictionary's names, with those that ever follow it. "" is an end."""
    followers: dict[str, set[str]] = defaultdict(set)
    for name in dictionary().by_name:
        letters = [letter if CHINESE.match(letter) else "" for letter in name]
        for letter, following in zip(["", *letters], [*letters, ""], strict=True):
            followers[letter].add(following)
    return dict(followers)


@lru_cache(maxsize=4096)
def is_near_miss(name: str) -> bool:
    """Whether one character more, less or changed would make the name a known one."""
    key, known = name_key(name).strip("*★☆"), dictionary().by_name.keys()
    return bool(process.extractOne(key, known, scorer=Levenshtein.distance, score_cutoff=1))


def mended(name: str) -> str:
    """The name as it is, unless exactly one other character makes it a known one."""
    followers = _followers()
    letters = [letter if CHINESE.match(letter) else "" for letter in name]
    foreign = [place for place, letter in enumerate(letters) if letter not in followers]
    # A short name with another character is as likely another test.
    if len(foreign) != 1 or sum(map(bool, letters)) < thresholds.SHORTEST_MENDED or is_known(name):
        return name
    place = foreign[0]
    before, _, after = ["", *letters, ""][place : place + 3]
    options = [
        name[:place] + letter + name[place + 1 :]
        for letter in followers[before]
        if letter and after in followers[letter]
    ]
    known = [option for option in options if is_known(option)]
    return known[0] if len(known) == 1 else name
