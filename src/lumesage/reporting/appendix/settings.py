"""Settings as the rows of a table."""

from collections.abc import Iterator, Mapping
from typing import Any


def flat(value: Any, path: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, Mapping):
        for key, part in value.items():
            yield from flat(part, f"{path}.{key}" if path else str(key))
    else:
        yield path, value


def written(value: Any) -> str:
    if isinstance(value, list):
        return ", ".join(map(written, value)) or "none"
    return str(value).lower() if isinstance(value, bool) else str(value)


def setting_rows(settings: Mapping[str, Any], *sections: str) -> list[list[str]]:
    chosen = {name: part for name, part in settings.items() if name in sections}
    return [[key, written(value)] for key, value in flat(chosen)]
