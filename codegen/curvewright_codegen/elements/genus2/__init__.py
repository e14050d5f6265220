"""The elements of a Jacobian of genus 2."""

from collections.abc import Iterable, Mapping

from curvewright_codegen.elements.elements import Elements
from curvewright_codegen.kit.component import Component


class DivisorElements(Elements):
    """An element is a divisor in Mumford's form, and Cantor's algorithm adds any two."""

    folder = "elements/genus2"
    encoding = "elements/genus2/element_bytes.c"
    about_encoding = "elements/genus2/about.h"
    members = ("u1", "u0", "v1", "v0", "u2")
    accumulator_size = 15

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"bytes": 1 + 4 * self.law.field.bytes}

    def needs_of(self, routine: str) -> Iterable[Component]:
        match routine:
            case "arithmetic":
                return self.law.calling("affine_negate")
            case "decode":
                return self.calling("mul") if self.has_cofactor else ()
            case "encode":
                return self.law.calling("point_encode")
            case "mul":
                return self.products.calling("point_mul")
            case "mul_generator":
                return self.products.calling("point_mul_generator")
            case "combine_var":
                return self.calling("mul", "mul_generator")
        return *self.law.calling_formulas("add"), *self.law.calling("point_add_var", "point_double")
