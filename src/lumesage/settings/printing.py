"""How reports are printed for a cohort that has no scans."""

from typing import Literal

from lumesage.settings.base import Section


class Printing(Section):
    layout: str = "house"
    quality: Literal["clean", "mild_scan", "scanned", "photographed"] = "mild_scan"
    # Only a generated cohort gets them: an invented name must never stand beside real values.
    identifiers: bool = True
    recaps: bool = False
