"""Decide whether some formulas should run in lanes, and with how many limbs."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from math import ceil, log2

from curvewright_codegen.backends.lanes.printer import LaneAssembly, assemble
from curvewright_codegen.backends.lanes.scheduler import estimated_cycles
from curvewright_codegen.backends.lanes.selection import select
from curvewright_codegen.fields.prime.fixed import FixedPrime
from curvewright_codegen.ir.formulas.formula import Formula
from curvewright_codegen.ir.lanes.folded import Folded
from curvewright_codegen.ir.lanes.formula import LaneFormula
from curvewright_codegen.ir.lanes.lowering import lower
from curvewright_codegen.ir.lanes.montgomery import HEADROOM, Montgomery
from curvewright_codegen.ir.lanes.program import LaneProgram
from curvewright_codegen.ir.lanes.prover import prove
from curvewright_codegen.ir.lanes.representation import Representation
from curvewright_codegen.ir.words.prover import ProofFailed

from .quads import Quads

_LEAST_BITS = 65  # A field of one word is faster as it is.
_MOST_LIMBS = 12  # With more, the estimate favours the assembly on words. No loop above ten limbs has been timed.
_WIDEST_LIMB = 48  # No proof succeeds with a wider one. A fold by c takes a further log2(c) bits of the 53.
_LARGEST_FOLD = 2**14  # Beyond this, Montgomery's method takes fewer products than the narrow limbs of a fold.
_INSTRUCTIONS_PER_CYCLE = 2.2  # Of the assembly on words.
_MARGIN = 0.85  # Lanes must promise this fraction of the time on words, since both estimates are rough.


@dataclass(frozen=True)
class LanePlan:
    """Proved and validated ``loops``, by their names, on one type of ``quads``.

    ``cycles`` is the estimate for one turn of each, added up.
    """

    quads: Quads
    formulas: Mapping[str, LaneFormula]
    loops: Mapping[str, LaneAssembly]
    cycles: float

    def stack_bytes(self, quads: int) -> int:
        """Return the stack for so many quads, with the deepest spills and the copy that a conversion makes."""
        return (quads + 1) * self.quads.bytes + max(loop.spill_bytes for loop in self.loops.values())


def representations(p: int) -> list[Representation]:
    """Return those that are worth a try, with the fewest limbs first."""
    bits = p.bit_length()
    c = 2**bits - p
    if c < _LARGEST_FOLD:
        least = ceil(bits / (_WIDEST_LIMB - log2(c)))
        return [Folded(p, count) for count in range(least, _MOST_LIMBS + 1)]
    least = ceil((bits + HEADROOM) / _WIDEST_LIMB)
    return [Montgomery(p, count) for count in range(least, _MOST_LIMBS + 1)]


def scalar_cycles(field: FixedPrime, formula: Formula) -> float:
    """Estimate the time of a formula in the field's assembly on words."""
    assert field.modular.assembly
    length = field.modular.assembly.length
    return sum(length(step.op) for step in formula.steps if step.op != "copy") / _INSTRUCTIONS_PER_CYCLE


def can_have_lanes(field: FixedPrime) -> bool:
    return field.options.has_tiers and field.is_fast and field.bits >= _LEAST_BITS


def plan_lanes(field: FixedPrime, formulas: Mapping[str, LaneFormula], cycles_to_beat: float) -> LanePlan | None:
    """Return the plan with the fewest limbs that can be proved, if one turn of each formula is faster in all."""
    found = _first_proved(field.p, tuple(formulas.values()), cycles_to_beat * _MARGIN)
    if not found:
        return None
    representation, loops, cycles = found
    quads = Quads(field.options, field, representation)
    return LanePlan(quads, formulas, dict(zip(formulas, loops, strict=True)), cycles)


@lru_cache(maxsize=16)
def _first_proved(
    p: int, formulas: tuple[LaneFormula, ...], most_cycles: float
) -> tuple[Representation, list[LaneAssembly], float] | None:
    for representation in representations(p):
        programs = [lower(formula, representation) for formula in formulas]
        cycles = sum(estimated_cycles(select(program)) for program in programs)
        if cycles > most_cycles:
            return None
        if all(map(_is_proved, programs)):
            return representation, [assemble(program) for program in programs], cycles
    return None


def _is_proved(program: LaneProgram) -> bool:
    try:
        prove(program)
    except ProofFailed:
        return False
    return True
