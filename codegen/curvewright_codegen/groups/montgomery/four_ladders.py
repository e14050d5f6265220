"""Four of Montgomery's ladders at once, one in each lane."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from curvewright_codegen.fields.lanes.plan import LanePlan, can_have_lanes, plan_lanes
from curvewright_codegen.ir.lanes.montgomery_ladder import four_ladders
from curvewright_codegen.kit.component import Component, Decision, Source
from curvewright_codegen.kit.options import KitOptions

from .law import MontgomeryLadder


@dataclass(frozen=True)
class FourLadders(Component):
    ladder: MontgomeryLadder
    lanes: LanePlan = field(compare=False)  # The ladder decides it.

    @property
    def stack_bytes(self) -> int:
        """It declares five quads, and the elements on their way into and out of them."""
        return self.lanes.stack_bytes(5) + 24 * self.ladder.field.element_bytes

    def needs(self) -> Iterable[Component]:
        return self.ladder, self.lanes.quads

    def sources(self) -> Iterable[Source]:
        return self.ladder.named_files(self, self.ladder.folder, "four-ladders.h", "four_ladders.c")

    def decisions(self) -> Iterable[Decision]:
        choice = "Four exchanges run at once, and share one inversion"
        yield Decision("A batch", choice, "With a ladder to each lane, no lane is idle and none waits for another")


def plan_four_ladders(options: KitOptions, ladder: MontgomeryLadder) -> FourLadders | None:
    """Return the four ladders, if the field allows lanes and they are faster than one after another."""
    if not can_have_lanes(ladder.field):
        return None
    one_alone = ladder.in_lanes.cycles if ladder.in_lanes else ladder.cycles_on_words
    lanes = plan_lanes(ladder.field, {"step": four_ladders(ladder.a24)}, 4 * one_alone)
    return FourLadders(options, ladder, lanes) if lanes else None
