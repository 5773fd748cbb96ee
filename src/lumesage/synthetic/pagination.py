"""Spreads a report's panels and exams over a given number of pages."""

from itertools import pairwise


def page_starts(lengths: list[int], pages: int) -> set[int]:
    """The indexes of the blocks that open a page. The shortest neighbours share one.

    With fewer blocks than pages each has its own and the report is shorter: no page is blank.
    """
    edges = list(range(len(lengths) + 1))
    while len(edges) - 1 > max(pages, 1):
        filled = [sum(lengths[start:end]) for start, end in pairwise(edges)]
        joined = [first + second for first, second in pairwise(filled)]
        del edges[joined.index(min(joined)) + 1]
    return set(edges[:-1])
