"""Estimates, confidence intervals and tests. The patient is the unit of analysis throughout."""

from lumesage.stats.intervals import Interval, rate_interval

__all__ = ["Interval", "rate_interval"]
