"""Prints the weights of privacy/people.py, fitted on passages in the form of benchmark_prose.py.

Each passage is also used with other passages' names in it, so that no context is tied to a name.
"""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from benchmark_prose import Passage, passages
from scipy.optimize import minimize
from scipy.special import expit

from lumesage.pages.deidentify.names_in_prose import candidates
from lumesage.pages.deidentify.tagger import Sentence, sentences
from lumesage.pages.deidentify.vocabulary import fold, is_han

_UNLISTED = "岫筠蘅珣棻昪沄峣翃瑢莛韫骢舸皎皑砚笙箫弦棹帧岙苇荻蒲桉楹樾潼澈浠湉恂惇"
_SWAPS = 3
_RIDGE = 1.0


def examples(passage: Passage) -> Iterator[tuple[dict[str, float], bool]]:
    """A part of an identifier is left out, since removing it does no harm."""
    for place, sentence in sentences(fold(passage.text)):
        for start, end, evidence in candidates(Sentence(sentence)):
            found = range(place + start, place + end)
            if ("name", found) in passage.identifiers:
                yield evidence, True
            elif not any(found[0] in own and found[-1] in own for _, own in passage.identifiers):
                yield evidence, False


def plain_names(passage: Passage) -> list[range]:
    return [
        places
        for kind, places in passage.identifiers
        if kind == "name" and len(places) > 1 and all(is_han(passage.text[n]) for n in places)
    ]


def with_name(passage: Passage, old: range, name: str) -> Passage:
    def moved(places: range) -> range:
        shift = len(name) - len(old)
        start, stop = (n + shift if n > old.start else n for n in (places.start, places.stop))
        return range(start, stop)

    text = passage.text[: old.start] + name + passage.text[old.stop :]
    return Passage(text, [(kind, moved(places)) for kind, places in passage.identifiers])


def fit(written: list[Passage]) -> dict[str, float]:
    draw = random.Random(0)
    names = [p.text[n.start : n.stop] for p in written for n in plain_names(p)]
    # Given names are drawn from all of the language, and not only from the listed characters.
    names += [name[:-1] + draw.choice(_UNLISTED) for name in names[::4]]
    swapped = [
        with_name(passage, draw.choice(plain_names(passage)), draw.choice(names))
        for passage in written * _SWAPS
        if plain_names(passage)
    ]
    rows = [row for passage in (*written, *swapped) for row in examples(passage)]
    # Clinical text then counts as often as the rest.
    rows += [row for p in written if not p.identifiers for row in examples(p)] * _SWAPS
    features = sorted({name for evidence, _ in rows for name in evidence})
    x = np.array([[evidence.get(name, 0) for name in features] for evidence, _ in rows])
    y = np.array([is_name for _, is_name in rows])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = x @ weights
        value = (np.logaddexp(0, odds) - y * odds).sum() + _RIDGE * weights @ weights / 2
        return value, x.T @ (expit(odds) - y) + _RIDGE * weights

    weights = minimize(loss, np.zeros(len(features)), jac=True, method="L-BFGS-B").x
    return dict(zip(features, weights.round(1).tolist(), strict=True))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+")
    written = [passage for file in parser.parse_args().files for passage in passages(file)]
    for name, weight in sorted(fit(written).items(), key=lambda item: -item[1]):
        print(f'    "{name}": {weight},')


if __name__ == "__main__":
    main()
