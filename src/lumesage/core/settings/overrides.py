"""The overrides of `config/` that a study keeps, and how new ones are laid over them."""

import re
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self
from urllib.parse import urlsplit

import yaml
from hydra._internal.config_loader_impl import ConfigLoaderImpl
from hydra.core.override_parser.overrides_parser import OverridesParser
from hydra.core.override_parser.types import Override, Quote, QuotedString
from omegaconf import DictConfig, OmegaConf, open_dict

from lumesage.core.settings.ocr import Ocr
from lumesage.core.settings.systems import KINDS, kind_named

# Composes `config/` with these choices of files. `hydra.choices` then has each group's.
Load = Callable[[list[str]], DictConfig]
_ABSENT = object()
# Settings that name one cohort's patients, and so are dropped when the cohort changes.
_OF_A_COHORT = ("split.fixed", "accepted_leaks", "verified_facts")
_NAMING_SYSTEMS = ("judge.system", "judge.grades", "simulated_user.system")
_WHOLE: tuple[list[str], ...] = [], ["kind"]
# Each key is a permission for the data or host that its sibling settings name. If one of those
# changes, the permission is dropped.
_GRANTED_FOR = {
    "access": ("workbook", "reports"),
    "api_key_env": ("base_url",),
    "host": ("target", "engine", "texts"),
}
# Prose, in which neither Hydra's punctuation nor OmegaConf's `${...}` means anything.
SYSTEM_PROMPT = "system_prompt"
_SETS_SYSTEM_PROMPT = re.compile(rf"(\+*system\.[^.=]+\.{SYSTEM_PROMPT})=(.*)", re.S)
_QUOTED = re.compile(r"""(['"])(\\.|(?!\1)[^\\])*\1""", re.S)


def escaped(text: str) -> str:
    """Escapes each `${`, so that OmegaConf takes the text literally."""
    return re.sub(r"(\\*)\$\{", lambda found: 2 * found[1] + r"\${", text)


def _with_prose_escaped(key: str, value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_prose_escaped(f"{key}.{name}", each) for name, each in value.items()}
    is_prose = isinstance(value, str) and _SETS_SYSTEM_PROMPT.fullmatch(f"{key}=")
    return escaped(value) if is_prose else value


def _with_prose_quoted(line: str) -> str:
    """Quotes a system prompt in an override, so it needs no quotes of its own when typed."""
    found = _SETS_SYSTEM_PROMPT.fullmatch(line)
    if not found or found[2] == "null" or _QUOTED.fullmatch(found[2]):
        return line
    return f"{found[1]}={QuotedString(found[2], Quote.single).with_quotes()}"


def is_under(key: str, *parents: str) -> bool:
    return any(f"{key}.".startswith(f"{parent}.") for parent in parents)


class Change(NamedTuple):
    """One setting's value, or its removal. A dictionary is merged into what is there."""

    key: str
    value: Any = _ABSENT

    @classmethod
    def read(cls, text: str) -> Self:
        key, _, value = text.partition("=")
        return cls(key[1:]) if key.startswith("~") else cls(key, yaml.safe_load(value))

    @classmethod
    def of(cls, override: Override) -> Self:
        return cls(override.key_or_group, _ABSENT if override.is_delete() else override.value())

    def __str__(self) -> str:
        if self.value is _ABSENT:
            return f"~{self.key}"
        # In a list, since YAML would end a lone value with a line of dots.
        listed = yaml.safe_dump(
            [self.value], default_flow_style=True, allow_unicode=True, sort_keys=False, width=10**6
        )
        return f"{self.key}={listed.strip()[1:-1]}"

    def apply(self, config: DictConfig) -> None:
        parent, _, name = self.key.rpartition(".")
        if self.value is not _ABSENT:
            value = _with_prose_escaped(self.key, self.value)
            OmegaConf.update(config, self.key, value, force_add=True)
        elif isinstance(section := OmegaConf.select(config, parent), DictConfig):
            with open_dict(section):
                section.pop(name, None)


class Overrides(NamedTuple):
    # Choices of files, such as `cohort=own`, as they were typed.
    files: tuple[str, ...] = ()
    changes: tuple[Change, ...] = ()

    @classmethod
    def read(cls, kept: Mapping[str, list[str]]) -> Self:
        return cls(tuple(kept["files"]), tuple(map(Change.read, kept["values"])))

    @classmethod
    def typed(cls, lines: list[str], folder: Path) -> Self:
        files, values = _parse(lines, folder)
        return cls(tuple(files), tuple(map(Change.of, values)))

    def stored(self) -> dict[str, list[str]]:
        return {"files": list(self.files), "values": list(map(str, self.changes))}

    @property
    def lines(self) -> list[str]:
        return [*self.files, *map(str, self.changes)]

    def without(self, *keys: str) -> "Overrides":
        files = tuple(line for line in self.files if key_of(line) not in keys)
        return Overrides(files, tuple(c for c in self.changes if not is_under(c.key, *keys)))

    def plus(self, *changes: Change) -> "Overrides":
        keys = [change.key for change in changes]
        kept = (change for change in self.changes if not is_under(change.key, *keys))
        return self._replace(changes=(*kept, *changes))

    def compose(self, load: Load) -> DictConfig:
        config = load(list(self.files))
        for change in self.changes:
            change.apply(config)
        return config


def key_of(line: str) -> str:
    return line.lstrip("+~").partition("=")[0]


def _parse(lines: list[str], folder: Path) -> tuple[list[str], list[Override]]:
    """The choices of files, and the overrides of values."""
    files, values = [], []
    for override in OverridesParser.create().parse_overrides(list(map(_with_prose_quoted, lines))):
        if (folder / override.key_or_group).is_dir() and not isinstance(override.value(), dict):
            files.append(str(override.input_line))
        else:
            values.append(override)
    return files, values


def choices(config: DictConfig) -> dict[str, str]:
    """The file chosen for each config group, except `system`, which takes several."""
    chosen = config.hydra.choices.items()
    return {group: name for group, name in chosen if not group.startswith(("hydra/", "system"))}


def differences(composed: Mapping[Any, Any], actual: Mapping[Any, Any]) -> Iterator[Change]:
    """The changes that turn `composed` into `actual`. Values from `${...}` are not compared."""
    for key in composed.keys() - actual.keys():
        yield Change(key)
    for key, value in actual.items():
        given = composed.get(key, _ABSENT)
        if given == value or (isinstance(given, str) and "${" in given):
            continue
        are_sections = isinstance(given, dict) and isinstance(value, dict)
        if are_sections and all(str(name).isidentifier() for name in (*given, *value)):
            for change in differences(given, value):
                yield change._replace(key=f"{key}.{change.key}")
            continue
        if are_sections:
            yield Change(key)
        yield Change(key, value)


def _is_granted_for_another(change: Change, before: Overrides, new: list[Change]) -> bool:
    def subject(value: object) -> object:
        return urlsplit(str(value)).hostname or value

    parent, _, name = change.key.rpartition(".")
    keys = [f"{parent}.{other}" for other in _GRANTED_FOR.get(name, ())]
    old = {c.key: subject(c.value) for c in before.changes if c.key in keys}
    return any(c.key in old and c.value and subject(c.value) != old[c.key] for c in new)


def _still_applicable(
    kept: Overrides, base: DictConfig, switched: set[str], new: list[Change]
) -> Overrides:
    """The kept overrides, less those for a file, system or host that is no longer selected."""
    made = (c.key.split(".") for c in (*new, *(() if "system" in switched else kept.changes)))
    # An override may also make a system from nothing.
    selected = {key[1] for key in made if key[0] == "system" and key[1:] and key[2:] in _WHOLE}
    selected.update(base.get("system") or ())

    def applies(change: Change) -> bool:
        group, _, rest = change.key.partition(".")
        if _is_granted_for_another(change, kept, new):
            return False
        if group == "system" and rest:
            is_undone = group in switched and change.value is _ABSENT and "." not in rest
            return rest.partition(".")[0] in selected and not is_undone
        if change.key in _NAMING_SYSTEMS and isinstance(change.value, str | list):
            named = [change.value] if isinstance(change.value, str) else change.value
            return selected.issuperset(named)
        is_waiver = group == "privacy" and change.value is False
        if "cohort" in switched and (is_waiver or is_under(change.key, *_OF_A_COHORT)):
            return False
        return group not in switched

    return kept._replace(changes=tuple(filter(applies, kept.changes)))


def _is_setting_of_a_system(key: str, config: DictConfig, new: list[Change]) -> bool:
    """Whether `key` is a setting of a system, which can be set without Hydra's `+`.

    A system's file need not list every setting, nor even exist.
    """
    group, name, setting, *_ = *key.split("."), "", ""
    if group != "system":
        return False
    kinds = [change.value for change in new if change.key == f"system.{name}.kind"]
    if not (kind := kinds[-1] if kinds else OmegaConf.select(config, f"system.{name}.kind")):
        return False
    # The settings of a study's own kind are checked once it is loaded.
    return kind not in KINDS or any(setting in kind_named(each).model_fields for each in KINDS)


def lay_over(
    kept: Overrides, chosen: Mapping[str, str], lines: list[str], folder: Path, load: Load
) -> tuple[Overrides, DictConfig]:
    """Adds `lines` to the kept overrides, and returns them with the config that they compose.

    `chosen` is the file that each group had when `kept` were given. Kept overrides that no longer
    apply are dropped.
    """
    files, values = _parse(lines, folder)
    replaced = {key_of(line) for line in files if not line.startswith("+")}
    earlier = (line for line in kept.files if key_of(line) not in replaced and line not in files)
    kept = kept._replace(files=(*earlier, *files))
    config, new = load(list(kept.files)), list(map(Change.of, values))
    switched = {group for group, name in choices(config).items() if chosen.get(group, name) != name}
    kept = _still_applicable(kept, config, switched | (replaced & {"system"}), new)
    for change in kept.changes:
        change.apply(config)
    # Only so that Hydra checks the spelling. It would refuse to add or remove a key a second time.
    known = {change.key for change in kept.changes}
    # A study's own copy of config/ may be older than some OCR settings.
    known |= {f"ocr.{name}" for name in Ocr.model_fields}
    known |= {change.key for change in new if is_under(change.key, "ocr.options")}
    for override, change in zip(values, new, strict=True):
        if change.key not in known and not _is_setting_of_a_system(change.key, config, new):
            ConfigLoaderImpl._apply_overrides_to_config([override], config)
    kept = kept.plus(*new)
    return kept, kept.compose(load)
