"""Any point under a complete law, by a fixed window of signed digits [Boo51]."""

from collections.abc import Iterable

from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.kit.component import Component, Decision, Source

from .multiplier import Multiplier


class SignedWindows(Component):
    """The header that reads a signed digit from a scalar."""

    def sources(self) -> Iterable[Source]:
        return self.files("multipliers", "signed-windows.h")


class CompleteWindow(Multiplier):
    """The law adds the identity too, so a digit may be 0, and the table may stay projective."""

    template = "multipliers/complete_window.c"
    formulas = ("double_projective", "double", "add_general", "prepare")

    @classmethod
    def suits(cls, law: GroupLaw) -> bool:
        return law.is_complete

    @property
    def bits(self) -> int:
        """The length of a digit."""
        return 2 if self.small else 4

    def needs(self) -> Iterable[Component]:
        return *super().needs(), SignedWindows(self.options)

    @property
    def stack_bytes(self) -> int:
        entries = (1 << (self.bits - 1)) + 1
        return self._stack_of(4 * entries + 32)

    def decisions(self) -> Iterable[Decision]:
        choice = f"The scalar is taken in signed windows of {self.bits} bits"
        yield Decision(f"Multiples of any point in {self.law.about}", choice, "The law needs no guard")
