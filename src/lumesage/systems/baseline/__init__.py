"""A rule-based reader of the built-in prompts. It gets the prompt and nothing else."""

from lumesage.systems.baseline.system import BaselineSystem

__all__ = ["BaselineSystem"]
