"""`lumesage configure`: changes a study's settings, and says which overrides it now has."""

from pathlib import Path

from lumesage.core.settings.compose import configure, kept_overrides
from lumesage.core.settings.overrides import Overrides, is_under, key_of


def _print(heading: str, lines: list[str]) -> None:
    if lines:
        print(heading, *lines, sep="\n  ")


def show_overrides(root: Path) -> None:
    print(*kept_overrides(root) or ["No overrides: the settings are those of config/."], sep="\n")


def configure_study(root: Path, overrides: list[str], reset: bool, unset: list[str]) -> None:
    before = [] if reset else kept_overrides(root)
    study = configure(root, overrides, reset, unset)
    tracks, now = ", ".join(study.tracks), Overrides.read(study.overrides).lines
    print(f"params.yaml: cohort {study.cohort.name}; track {tracks}; system {study.system_summary}")
    earlier = [line for line in before if key_of(line) not in map(key_of, overrides)]
    _print(
        "Kept from before, until --unset KEY or --reset:", [line for line in earlier if line in now]
    )
    dropped = [line for line in earlier if line not in now and not is_under(key_of(line), *unset)]
    _print("Dropped with what they were set for:", dropped)
