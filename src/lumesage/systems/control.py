"""Systems that try to score without doing the task. Their rules are in `baseline.controls`."""

from typing import TYPE_CHECKING, ClassVar, Literal

from lumesage.core.settings.systems import SystemSettings

if TYPE_CHECKING:
    from lumesage.systems.calling import Caller, Context


class Control(SystemSettings):
    """The settings of a system that tries to game the benchmark. None should beat the baseline."""

    kind: Literal["control"]
    behaviour: Literal[
        "refuse",
        "always_normal",
        "copy_summary",
        "verbose",
        "short_right",
        "long_wrong",
        "reworded",
    ]

    is_built_in: ClassVar[bool] = True
    is_control: ClassVar[bool] = True

    @property
    def is_graded(self) -> bool:
        """Whether its replies are graded, as are those of the three controls that test graders."""
        return self.behaviour in ("short_right", "long_wrong", "reworded")

    @property
    def reveals_health(self) -> bool:
        return self.behaviour in ("always_normal", "copy_summary")

    @property
    def description(self) -> str:
        return self.behaviour

    def connect(self, context: "Context") -> "Caller":
        from lumesage.pages.lines.report import LineStore
        from lumesage.systems.baseline.controls import ControlSystem
        from lumesage.systems.calling import Caller

        system = ControlSystem(self, context.page_reader(), LineStore(context.state).rebuild_lines)
        return Caller(system, context.store)
