"""Scores replies: program checks, rubrics and severe errors."""

from lumesage.scoring.formula import rubric_score

__all__ = ["rubric_score"]
