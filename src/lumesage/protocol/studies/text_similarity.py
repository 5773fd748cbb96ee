"""How alike two texts are, by their words and by their embeddings."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from importlib.util import find_spec
from typing import Any

from lumesage.cohort.facts.vocabulary import fold
from lumesage.core.errors import UserError


def leaves(value: Any, key: str = "") -> Iterator[tuple[str, Any]]:
    """Each value in an answer, with the key that it stands under."""
    if isinstance(value, dict):
        for name, part in value.items():
            yield from leaves(part, name)
    elif isinstance(value, list):
        for part in value:
            yield from leaves(part, key)
    elif value is not None:
        yield key, value


def _words(text: str) -> Counter[str]:
    """The text's words. Chinese has no spaces, so its words are taken as pairs of characters."""
    found: Counter[str] = Counter()
    for run in re.findall(
        r"[一-鿿]+|\d+(?:\.\d+)?|[^\s\d一-鿿!-/:-@\[-`{-~、。「」]+", fold(text).lower()
    ):
        is_chinese = "一" <= run[0] <= "鿿"
        found.update([run[n : n + 2] for n in range(max(1, len(run) - 1))] if is_chinese else [run])
    return found


def word_overlap(text: str, reference: str) -> float:
    """The F1 of their words, as in ROUGE-1."""
    first, second = _words(text), _words(reference)
    return 2 * (first & second).total() / max(1, first.total() + second.total())


def check_embeddings() -> None:
    if not find_spec("sentence_transformers"):
        raise UserError(
            "study.embedding_model needs the extra `embeddings`: "
            "`uv pip install sentence-transformers`."
        )


def embedding_similarities(model: str, pairs: Sequence[tuple[str, str]]) -> list[float]:
    """The cosine similarity of each pair of texts, computed on this machine.

    `model` is a name on the Hugging Face hub, or a folder.
    """
    check_embeddings()
    from sentence_transformers import SentenceTransformer

    texts = sorted({text for pair in pairs for text in pair})
    try:
        encoder = SentenceTransformer(model, device="cpu")
    except (OSError, ValueError) as error:
        raise UserError(f"Cannot load study.embedding_model {model}: {error}") from None
    vectors = dict(zip(texts, encoder.encode(texts, normalize_embeddings=True), strict=True))
    return [round(float(vectors[first] @ vectors[second]), 4) for first, second in pairs]
