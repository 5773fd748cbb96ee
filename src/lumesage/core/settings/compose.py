"""Composes `config/` and the study's overrides into `params.yaml` with Hydra."""

import shlex
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from copy import deepcopy
from functools import cache
from io import StringIO
from pathlib import Path
from typing import IO, Any, NamedTuple
from unittest.mock import patch

import yaml
from hydra import initialize_config_dir
from hydra.core.global_hydra import GlobalHydra
from hydra.errors import HydraException, OverrideParseException
from hydra.types import RunMode
from omegaconf import AnyNode, DictConfig, OmegaConf, open_dict
from omegaconf.errors import MissingMandatoryValue, OmegaConfBaseException

from lumesage.core.content import read_yaml
from lumesage.core.errors import UserError
from lumesage.core.files import write_text
from lumesage.core.settings.base import validate
from lumesage.core.settings.overrides import (
    SYSTEM_PROMPT,
    Load,
    Overrides,
    choices,
    differences,
    escaped,
    lay_over,
)
from lumesage.core.settings.study import PARAMS, Study, config_digest

_HEADING = "# Composed from config/ by `lumesage configure`, with the overrides at the end.\n"
# Version 0.1.0 kept its overrides only in this first line.
_OLD_HEADING = "# Composed from config/ by: lumesage configure"
_NOT_SETTINGS = ("hydra", "overrides", "config_digest")


class Kept(NamedTuple):
    """The overrides from earlier commands, as `params.yaml` keeps them."""

    overrides: Overrides
    # The file that each config group had when the overrides were given.
    chosen: dict[str, str]


def _first_lines(error: Exception) -> str:
    """Hydra's message without its search path and its advice for Hydra's own developers."""
    text = str(error) or str(error.__cause__)
    for noise in ("Config search path", "\nSee https", "\n    full_key", "\nTo append"):
        text = text.partition(noise)[0]
    return text.strip()


@contextmanager
def _hydra_errors_explained() -> Iterator[None]:
    try:
        yield
    except OverrideParseException as error:
        raise UserError(
            f"Cannot read the override {error.override}. Write KEY=VALUE or 'KEY=[A,B]'. A value "
            "with Chinese or punctuation needs quotes of its own: \"KEY='体检.xlsx'\"."
        ) from None
    except MissingMandatoryValue as error:
        raise UserError(f"{error.full_key} has no value. Add {error.full_key}=VALUE.") from None
    except (HydraException, OmegaConfBaseException, yaml.YAMLError) as error:
        message = _first_lines(error)
        if message.startswith("Could not override"):
            message += (
                " Check the spelling, and that its file is selected, as by 'system=[endpoint]'. "
                "A key that the file lacks is added with +KEY=VALUE."
            )
        raise UserError(message) from None


_load_with_interpolation = OmegaConf.load


def _escape_system_prompts(node: yaml.MappingNode, done: set[yaml.Node]) -> None:
    for place, (key, value) in enumerate(node.value):
        if key.value == SYSTEM_PROMPT and isinstance(value, yaml.ScalarNode):
            # A new node, since another system may share this one through an alias.
            node.value[place] = key, yaml.ScalarNode(value.tag, escaped(value.value))
        elif isinstance(value, yaml.MappingNode) and value not in done:
            done.add(value)
            _escape_system_prompts(value, done)


def _load_file(file: IO[str]) -> Any:
    """`OmegaConf.load`, but a `${` in a system prompt is text."""
    document = yaml.compose(text := file.read(), yaml.SafeLoader)
    if "${" in text and SYSTEM_PROMPT in text and isinstance(document, yaml.MappingNode):
        _escape_system_prompts(document, set())
        text = yaml.serialize(document)
    return _load_with_interpolation(StringIO(text))


@cache
def _composed(digest: str, *files: str) -> DictConfig:
    """Composes `config/` with these files. Hydra is slow, so it is cached by `config/`'s digest."""
    loader = GlobalHydra.instance().config_loader()
    # Hydra has no hook between reading a file and parsing its interpolations.
    with patch.object(OmegaConf, "load", _load_file):
        config = loader.load_configuration("config", list(files), RunMode.RUN, from_shell=False)
    with open_dict(config):
        config.hydra = {"choices": dict(config.pop("hydra").runtime.choices)}
        config.config_digest = digest
    return config


def _loader(root: Path) -> Load:
    digest = config_digest(root)
    return lambda files: deepcopy(_composed(digest, *files))


def _plain(config: Any) -> dict[str, Any]:
    found: Any = OmegaConf.to_container(config) if OmegaConf.is_config(config) else config
    return {key: value for key, value in found.items() if key not in _NOT_SETTINGS}


def _likeliest_files(folder: Path, settings: dict[str, Any], load: Load) -> Overrides:
    """The choice of config files that comes closest to a `params.yaml` that lists no overrides."""
    files: list[str] = []

    def count_differences(choice: list[str]) -> int:
        return len(list(differences(_plain(load([*files, *choice])), settings)))

    def options(group: str) -> list[Path]:
        return sorted((folder / group).glob("*.yaml"))

    systems = {
        path.stem: names
        for path in options("system")
        if (names := set(read_yaml(path) or ())) <= settings.get("system", {}).keys()
    }
    candidates = [[f"{g}={path.stem}" for path in options(g)] for g in choices(load([]))]
    for lines in (*candidates, [f"system=[{','.join(systems)}]"]):
        files += min([[], *([line] for line in lines)], key=count_differences)
    return Overrides(tuple(files))


def _is_adopted(root: Path, stored: Any) -> bool:
    """Whether the experiment that wrote `params.yaml` has been committed or applied."""
    for revision in ("HEAD", "refs/exps/exec/EXEC_APPLY"):
        command = "git", "show", f"{revision}:./{PARAMS}"
        shown = subprocess.run(command, cwd=root, capture_output=True, encoding="utf-8")
        params = yaml.safe_load(shown.stdout) or {}
        if not shown.returncode and params.get("overrides") == stored:
            return True
    return False


def _kept(root: Path, load: Load, for_experiment: bool = False) -> Kept:
    """The overrides that `params.yaml` lists, plus any hand edits of its settings."""
    if not (root / PARAMS).is_file():
        return Kept(Overrides(), {})
    text = (root / PARAMS).read_text(encoding="utf-8-sig")
    params = read_yaml(root / PARAMS) or {}
    stored, heading = params.get("overrides"), text.partition("\n")[0]
    # A hand edit of params.yaml can be detected only while config/ is as it was composed.
    is_comparable = params.get("config_digest") == config_digest(root)
    if stored:
        overrides = Overrides.read(stored)
    elif heading.startswith(_OLD_HEADING):
        overrides = Overrides.typed(shlex.split(heading[len(_OLD_HEADING) :]), root / "config")
    else:
        overrides, is_comparable = _likeliest_files(root / "config", _plain(params), load), True
    edits = (
        list(differences(_plain(overrides.compose(load)), _plain(params))) if is_comparable else []
    )
    if for_experiment and stored and "before" in stored and not _is_adopted(root, stored):
        overrides = Overrides.read(stored := stored["before"])
    return Kept(overrides.plus(*edits), stored["chosen"] if stored else {})


class _Verbatim(AnyNode):
    """A text that OmegaConf never parses. An escape would not do: DVC's resolving parses twice."""

    def _set_value(self, value: Any, flags: dict[str, bool] | None = None) -> None:
        self.__dict__["_val"] = value

    def _is_interpolation(self) -> bool:
        return False

    def __deepcopy__(self, memo: dict[int, Any]) -> "_Verbatim":
        self._deepcopy_impl(copy := _Verbatim(), memo)
        return copy


def _verbatim(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _verbatim(each) for key, each in value.items()}
    return list(map(_verbatim, value)) if isinstance(value, list) else _Verbatim(value)


def _compose(
    root: Path, kept: Kept, lines: list[str], load: Load, is_experiment: bool = False
) -> DictConfig:
    overrides, config = lay_over(*kept, lines, root / "config", load)
    stored: dict[str, Any] = overrides.stored() | {"chosen": choices(config)}
    if is_experiment and lines:
        stored["before"] = kept.overrides.stored() | {"chosen": kept.chosen}
    with open_dict(config):
        config.overrides = _verbatim(stored)
        for system in (config.get("system") or {}).values():
            if isinstance(system, DictConfig) and isinstance(system.get(SYSTEM_PROMPT), str):
                system[SYSTEM_PROMPT] = _verbatim(system[SYSTEM_PROMPT])
    return config


def compose_experiment(root: Path, lines: list[str]) -> DictConfig:
    """Composes the settings for `dvc exp run`, which has already started Hydra.

    One experiment's `-S` overrides do not carry over to the next.
    """
    with _hydra_errors_explained():
        load = _loader(root)
        return _compose(root, _kept(root, load, for_experiment=True), lines, load, True)


@contextmanager
def _hydra(root: Path) -> Iterator[Load]:
    folder = str((root / "config").resolve())
    with _hydra_errors_explained(), initialize_config_dir(folder, version_base=None):
        yield _loader(root)


def kept_overrides(root: Path) -> list[str]:
    with _hydra(root) as load:
        return _kept(root, load).overrides.lines


def configure(
    root: Path, overrides: list[str], reset: bool = False, unset: Sequence[str] = ()
) -> Study:
    """Writes `params.yaml`, unless the settings are wrong: then the old file stays."""
    with _hydra(root) as load:
        kept = Kept(Overrides(), {}) if reset else _kept(root, load)
        for key in unset:
            if kept.overrides.without(key) == kept.overrides:
                raise UserError(f"{key} has no override. `lumesage configure --show` lists them.")
        kept = kept._replace(overrides=kept.overrides.without(*unset))
        composed = _compose(root, kept, overrides, load)
        with open_dict(composed):
            del composed["hydra"]
        settings = OmegaConf.to_container(composed, resolve=True, throw_on_missing=True)
    study = validate(Study, settings, "config")
    write_text(root / PARAMS, _HEADING + OmegaConf.to_yaml(composed, resolve=True))
    return study
