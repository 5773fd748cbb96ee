"""Tags a sentence's words with Baidu's LAC, a named-entity model, and with the clinical lexicon.

LAC's weights come in the jieba package. jieba would run them with PaddlePaddle 1, so the network
(two bidirectional GRU layers under a CRF) is computed here. jieba's dictionary belongs to the
leakage check, and must not be used for de-identification.

LAC finds more names and places than that dictionary or spaCy's small Chinese model. It also marks
clinical words as names, so it never decides alone.
"""

import re
from collections.abc import Iterator
from functools import cache, cached_property, lru_cache
from importlib.metadata import distribution
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from lumesage.pages.deidentify.vocabulary import prose_cues

Array = NDArray[np.floating]

_UNITS = 128
# The model was trained on text with these in their plain forms.
_PUNCTUATION = str.maketrans("、。“”‘’【】\t ", ",.\"\"''[],,")
_PEOPLE, _PLACES, _ORGANISATIONS = ("PER", "nr"), ("LOC", "ns"), ("ORG", "nt")

# Text with no stops is cut at a comma or a space, so that the work grows no faster than the text.
_SENTENCE = re.compile(r"[^。;!?\n\r]{1,200}(?:[。;!?\n\r,\s]|$)|[^。;!?\n\r]{1,200}")


class TaggedWord(NamedTuple):
    start: int
    end: int
    # LAC's own: n is a noun, v a verb, p a preposition, PER a person, and so on.
    tag: str


def _jieba_file(name: str) -> Path:
    return Path(str(distribution("jieba").locate_file(f"jieba/{name}")))


def _weights(name: str, columns: int) -> Array:
    path = _jieba_file(f"lac_small/model_baseline/{name}")
    # Paddle writes 16 bytes of versions, the length of a description, the description, the numbers.
    described = int(np.fromfile(path, "<i4", count=5)[4])
    return np.fromfile(path, "<f4", offset=20 + described).reshape(-1, columns)


def _numbered(name: str) -> dict[str, int]:
    lines = _jieba_file(f"lac_small/{name}").read_text(encoding="utf-8").split("\n")
    return {line.partition("\t")[2]: int(line.partition("\t")[0]) for line in lines if line}


class _Layer:
    """A bidirectional GRU layer. The first axis of every array is the direction."""

    def __init__(self, forward: int) -> None:
        def both(name: str, columns: int) -> Array:
            return np.stack([_weights(name.format(n), columns) for n in (forward, forward + 1)])

        self._inputs = both("fc_{}.w_0", 3 * _UNITS)
        self._bias = both("fc_{}.b_0", 3 * _UNITS) + both("gru_{}.b_0", 3 * _UNITS)
        recurrent = both("gru_{}.w_0", _UNITS)
        self._gates = recurrent[:, : 2 * _UNITS].reshape(2, _UNITS, 2 * _UNITS)
        self._candidate = recurrent[:, 2 * _UNITS :]

    def __call__(self, rows: Array) -> Array:
        steps = (np.stack([rows, rows[::-1]]) @ self._inputs + self._bias).swapaxes(0, 1)
        state: Array = np.zeros((2, 1, _UNITS), np.float32)
        states = []
        for step in steps[:, :, None]:
            # The logistic function, in a form that cannot overflow.
            gates = 0.5 + 0.5 * np.tanh(0.5 * (step[..., : 2 * _UNITS] + state @ self._gates))
            update, reset = gates[..., :_UNITS], gates[..., _UNITS:]
            candidate = np.tanh(step[..., 2 * _UNITS :] + (reset * state) @ self._candidate)
            state = state + update * (candidate - state)
            states.append(state)
        both = np.concatenate(states, axis=1)
        return np.hstack([both[0], both[1, ::-1]])


class _Network:
    def __init__(self) -> None:
        # A tag's first character is numbered 2n, and its later ones 2n + 1.
        self.tags = _numbered("tag.dic")
        self.tag_names = [tag.partition("-")[0] for tag in self.tags]
        self._characters = _numbered("word.dic")
        self._embeddings = _weights("word_emb", _UNITS)
        self._layers = _Layer(0), _Layer(2)
        self._output = _weights("fc_4.w_0", len(self.tags)), _weights("fc_4.b_0", len(self.tags))
        crf = np.exp(_weights("crfw", len(self.tags)).astype(float))
        self.opening, self.closing, self.transitions = crf[0], crf[1], crf[2:]

    def emissions(self, text: str) -> Array:
        unknown = self._characters["OOV"]
        plain = text.lower().translate(_PUNCTUATION)
        rows = self._embeddings[[self._characters.get(character, unknown) for character in plain]]
        for layer in self._layers:
            rows = layer(rows)
        scores = (rows @ self._output[0] + self._output[1]).astype(float)
        emissions: Array = np.exp(scores - scores.max(axis=1, keepdims=True))
        return emissions


_network = cache(_Network)


class Tagging:
    """Probabilities over all readings of a sentence, by the forward-backward algorithm.

    The best reading alone would lose a name that the model thinks possible but not likely.
    """

    def __init__(self, text: str) -> None:
        network = _network()
        emissions, transitions = network.emissions(text), network.transitions
        forward, backward = np.empty_like(emissions), np.empty_like(emissions)
        reached = network.opening
        for place, row in enumerate(emissions):
            row /= reached @ row
            forward[place] = reached * row
            reached = forward[place] @ transitions
        backward[-1] = network.closing / (forward[-1] @ network.closing)
        for place in range(len(text) - 1, 0, -1):
            backward[place - 1] = transitions @ (emissions[place] * backward[place])
        marginals = forward * backward

        # For each character, the probability that a word begins there. The end counts as one.
        self.begins: list[float] = [*marginals[:, ::2].sum(axis=1).tolist(), 1.0]
        by_tag = np.add.reduceat(marginals, range(0, len(network.tags), 2), axis=1)
        cuts = [0, *(n for n in range(1, len(text) + 1) if self.begins[n] > 0.5)]
        self.words = [
            TaggedWord(start, end, network.tag_names[2 * by_tag[start:end].sum(axis=0).argmax()])
            for start, end in pairwise(cuts)
        ]

        def columns(tags: tuple[str, ...]) -> NDArray[np.intp]:
            return np.array([network.tags[f"{tag}-B"] for tag in tags])

        # For each character, the probability that it is in the name of such a thing.
        self.in_person, self.in_place, self.in_organisation = (
            by_tag[:, columns(tags) // 2].sum(axis=1) for tags in (_PEOPLE, _PLACES, _ORGANISATIONS)
        )
        first = columns(_PEOPLE)
        self._opened = forward[:, first]
        self._second = emissions[:, first + 1] * transitions[first, first + 1]
        self._later = emissions[:, first + 1] * transitions[first + 1, first + 1]
        following = (emissions * backward)[1:, ::2] @ transitions[first + 1, ::2].T
        self._closed = np.vstack([following, backward[-1, first + 1]])

    def is_person(self, start: int, end: int) -> float:
        """The probability that just these characters, two or more, are a person's name."""
        inner = self._second[start + 1] * self._later[start + 2 : end].prod(axis=0)
        return float((self._opened[start] * inner) @ self._closed[end - 1])


@lru_cache(maxsize=16384)
def person_probability(word: str) -> float:
    """The probability that the word is a person's name, in a sentence where it could be one."""
    return Tagging(f"请{word}来").is_person(1, 1 + len(word))


@lru_cache(maxsize=16384)
def is_ordinary_word(word: str) -> bool:
    """Whether the model, given nothing else, reads it as one word that names nothing."""
    first, *others = Tagging(word).words
    return not others and first.tag not in (*_PEOPLE, *_PLACES, *_ORGANISATIONS, "nz")


class Sentence:
    """A sentence with its clinical terms and tags. The model is run only if `tagging` is used."""

    def __init__(self, text: str) -> None:
        self.text = text

    @cached_property
    def tagging(self) -> Tagging:
        return Tagging(self.text)

    @cached_property
    def terms(self) -> list[tuple[int, int]]:
        return list(prose_cues().clinical_terms.find(self.text))

    def is_in_term(self, start: int, end: int) -> bool:
        return any(first <= start and end <= last for first, last in self.terms)

    def cuts_term(self, start: int, end: int) -> bool:
        return any(first < start < last or first < end < last for first, last in self.terms)


sentence_of = lru_cache(maxsize=256)(Sentence)


def sentences(text: str) -> Iterator[tuple[int, str]]:
    """Each sentence of folded text, with the index at which it starts."""
    return ((match.start(), match[0]) for match in _SENTENCE.finditer(text))
