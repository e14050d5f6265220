"""A curve as a Sage or a GP script that defines E, G, n and h."""

import re

from ..model import Curve, PrimeField


def _title(curve: Curve) -> str:
    """The name, such that it cannot leave its comment."""
    safe = re.sub(r"[^A-Za-z0-9 ._+(),^-]", lambda match: f"<U+{ord(match[0]):04X}>", curve.name)
    return f"The curve {safe}, exported by Curvewright."


def _modulus(exponents: tuple[int, ...]) -> str:
    return " + ".join(f"t^{e}" for e in exponents)


def sage_script(curve: Curve) -> str:
    if isinstance(curve.field, PrimeField):
        lines = [f"p = {curve.field.p:#x}", "K = GF(p)"]
        element, coefficients = "K({:#x})", "[a, b]"
    else:
        modulus = _modulus(curve.field.exponents).replace("^", "**")
        lines = ['t = GF(2)["t"].gen()', f'K = GF(2**{curve.field.bits}, "z", modulus={modulus})']
        element, coefficients = "K.from_integer({:#x})", "[1, a, 0, 0, b]"
    x, y = map(element.format, curve.generator)
    lines += [f"a = {element.format(curve.a)}", f"b = {element.format(curve.b)}"]
    lines += [f"E = EllipticCurve(K, {coefficients})", f"G = E({x}, {y})"]
    return "\n".join([f"# {_title(curve)}", *lines, f"n = {curve.order:#x}", f"h = {curve.cofactor}", ""])


def gp_script(curve: Curve) -> str:
    if isinstance(curve.field, PrimeField):
        lines = [f"p = {curve.field.p:#x};"]
        element, coefficients = "Mod({:#x}, p)", "[a, b]"
    else:
        lines = [f"z = ffgen(Mod(1, 2) * ({_modulus(curve.field.exponents)}), 'z);"]
        element, coefficients = "z^0 * subst(Pol(binary({:#x})), 'x, z)", "[1, a, 0, 0, b]"
    x, y = map(element.format, curve.generator)
    lines += [f"a = {element.format(curve.a)};", f"b = {element.format(curve.b)};"]
    lines += [f"E = ellinit({coefficients});", f"G = [{x}, {y}];"]
    return "\n".join([f"\\\\ {_title(curve)}", *lines, f"n = {curve.order:#x};", f"h = {curve.cofactor};", ""])
