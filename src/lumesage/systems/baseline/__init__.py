"""A rule-based reader of the built-in prompts. It gets the prompt and nothing else."""

from typing import TYPE_CHECKING, ClassVar, Literal

from lumesage.core.settings.systems import SystemSettings

if TYPE_CHECKING:
    from lumesage.systems.calling import Caller, Context


class Baseline(SystemSettings):
    kind: Literal["baseline"]

    is_built_in: ClassVar[bool] = True
    is_baseline: ClassVar[bool] = True

    @property
    def description(self) -> str:
        return "baseline"

    def connect(self, context: "Context") -> "Caller":
        from lumesage.pages.lines.report import LineStore
        from lumesage.systems.baseline.system import BaselineSystem
        from lumesage.systems.calling import Caller

        system = BaselineSystem(context.page_reader(), LineStore(context.state).rebuild_lines)
        return Caller(system, context.store)
