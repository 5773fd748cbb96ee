"""Validation that names the setting at fault."""

from difflib import get_close_matches
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator

from lumesage.core.errors import UserError

Model = TypeVar("Model", bound=BaseModel)


class Section(BaseModel):
    # YAML reads the id 17 or the code 1 as a number; where text is wanted, it is that text.
    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False)

    @model_validator(mode="before")
    @classmethod
    def _refuse_unknown_keys(cls, given: Any) -> Any:
        for key in given if isinstance(given, dict) else ():
            if key not in cls.model_fields:
                close = get_close_matches(str(key), cls.model_fields, n=1)
                known = ", ".join(cls.model_fields)
                hint = f"Did you mean '{close[0]}'?" if close else f"Known: {known}."
                raise ValueError(f"unknown setting '{key}'. {hint}")
        return given


def validate(model: type[Model], given: object, source: str) -> Model:
    try:
        return model.model_validate(given)
    except ValidationError as error:
        lines = []
        for problem in error.errors():
            # Pydantic puts a union's tag in the path, which is no key of the user's.
            where = ".".join(str(part) for part in problem["loc"] if not str(part).startswith("@"))
            message = problem["msg"].removeprefix("Value error, ")
            # Our own validators' messages are complete, and the value they refused may be a secret.
            if problem["type"] != "value_error" and isinstance(problem["input"], str | int | float):
                message += f" (got {problem['input']!r})"
            lines.append(f"{where}: {message}" if where else message)
        raise UserError(f"{source}: " + "\n  ".join(lines)) from None
