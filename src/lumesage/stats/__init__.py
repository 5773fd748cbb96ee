"""Intervals that treat the patient as the unit."""

from lumesage.stats.intervals import Interval, rate_interval

__all__ = ["Interval", "rate_interval"]
