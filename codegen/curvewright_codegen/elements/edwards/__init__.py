"""The elements of a twisted Edwards curve."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from curvewright_codegen.elements.elements import Elements
from curvewright_codegen.groups.edwards.law import EdwardsLaw
from curvewright_codegen.kit.component import Component


@dataclass(frozen=True)
class EdwardsElements(Elements):
    """An element is in extended coordinates. The law has no exception on points of odd order, on any curve."""

    law: EdwardsLaw
    folder = "elements/edwards"
    encoding = "elements/edwards/element_bytes.c"
    about_encoding = "elements/edwards/about.h"
    members = ("x", "y", "z", "t")
    ones = ("y", "z")
    accumulator_size = 8

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"bytes": self.law.encoded_bytes, "uncompressed": 1 + 2 * self.law.field.bytes}

    def needs_of(self, routine: str) -> Iterable[Component]:
        law = self.law
        match routine:
            case "arithmetic":
                return law.calling_formulas("prepare", "add_general")
            case "decode":
                return *law.calling_formulas("double"), *law.field.calling("sqrt")
            case "encode":
                return law.calling("encode")
            case "mul":
                return self.products.calling("point_mul")
            case "mul_generator":
                return self.products.calling("point_mul_generator")
            case "combine_var":
                return self.products.combining()
        return law.calling_formulas("add", "double", "double_projective")
