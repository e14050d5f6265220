"""The elements of curves with a law of chords and tangents: Weierstrass, Montgomery and binary."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from curvewright.model import Form
from curvewright_codegen.elements.elements import Elements
from curvewright_codegen.kit.component import Component


@dataclass(frozen=True)
class ChordElements(Elements):
    """An element is the three coordinates of the law's accumulator. It is encoded as in [SEC1]."""

    folder = "elements/chord"
    about_encoding = "elements/chord/about.h"
    members = ("x", "y", "z")
    accumulator_size = 6
    ordinate = "y"  # What the header calls the second coordinate.

    @property
    def lengths(self) -> Mapping[str, int]:
        return {"bytes": 1 + 2 * self.law.field.bytes, "compressed": 1 + self.law.field.bytes}

    def routines(self) -> Mapping[str, Iterable[Component]]:
        return {**super().routines(), "mul_by_constant": (), "to_affine": self.law.calling("point_normalize")}

    def needs_of(self, routine: str) -> Iterable[Component]:
        law = self.law
        match routine:
            case "arithmetic":
                return *law.calling_formulas("add_general"), *law.calling("point_double")
            case "decode":
                return *law.calling("point_decode_var"), *self.calling(*["mul_by_constant"] * self.has_cofactor)
            case "encode":
                return self.calling("to_affine")
            case "mul":
                return *law.calling("point_normalize"), *self.products.calling("point_mul")
            case "mul_generator":
                return self.products.calling("point_mul_generator")
            case "combine_var":
                return *law.calling("point_normalize"), *self.calling("mul_generator"), *self.products.combining()
        return *law.calling_formulas("rescale"), *law.calling("point_add_var", "point_double_and_add_var")


class WeierstrassElements(ChordElements):
    encoding = "elements/chord/weierstrass_bytes.c"


@dataclass(frozen=True)
class MontgomeryElements(ChordElements):
    """They are added on the Weierstrass model, and written in the coordinates (u, v) of the ``form``."""

    form: Form
    encoding = "elements/chord/montgomery_bytes.c"
    ordinate = "v"

    @property
    def constants(self) -> Mapping[str, int]:
        field = self.law.field
        A, B = map(field.to_sage, (self.form.first, self.form.second))
        values = {"OWN_THIRD_OF_A": A / 3, "OWN_B": B, "OWN_INVERSE_OF_B": 1 / B}
        return {name: field.from_sage(value) for name, value in values.items()}


class BinaryElements(ChordElements):
    encoding = "elements/chord/binary_bytes.c"
    ordinate = "y/x"

    def needs_of(self, routine: str) -> Iterable[Component]:
        parity = self.law.calling("point_decode_var", "point_parity") if routine == "encode" else ()
        return *super().needs_of(routine), *parity
