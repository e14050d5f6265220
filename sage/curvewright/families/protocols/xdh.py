"""The key exchange of [RFC7748], on B v^2 = u^3 + A u^2 + u."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any, cast

from curvewright.model import MONTGOMERY, Case, Curve
from curvewright.reference.fields.prime import prime_field
from curvewright.reference.protocols.xdh import xdh_scalar
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.xdh import Xdh, random_xdh_cases, xdh_cases, xdh_key_cases
from curvewright.support.errors import CouldNotFinish
from curvewright.support.sage_types import Element
from curvewright.support.seeds import Stream
from curvewright_codegen.fields.prime.fixed import FixedPrime
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.groups.montgomery.law import MontgomeryLadder
from curvewright_codegen.ir.formulas.montgomery import LADDER_STEP
from curvewright_codegen.protocols.protocol import Protocol
from curvewright_codegen.protocols.xdh import XdhBesideEddsa, XdhExchange

from .counterparts import has_own_form, in_usable_form
from .eddsa import Rfc8032
from .protocol import CurveProtocol


class Rfc7748(CurveProtocol[Curve]):
    parts = (XdhExchange.part,)
    limit = "needs a curve in Montgomery or Edwards form, with a cofactor below 2^32"
    wants_short_products = True

    @property
    def is_usual(self) -> bool:
        return has_own_form(self.curve, MONTGOMERY)

    def suits(self) -> bool:
        return in_usable_form(self.curve, MONTGOMERY) is not None

    @property
    def montgomery(self) -> Curve:
        """The curve itself, or its counterpart in this form."""
        curve = in_usable_form(self.curve, MONTGOMERY)
        assert curve
        return curve

    @cached_property
    def answers(self) -> Xdh:
        return Xdh(self.montgomery)

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        assert self.montgomery.form
        ladder = MontgomeryLadder(law.options, cast(FixedPrime, law.field), self.montgomery.form)
        eddsa = Rfc8032(self.curve)
        if self.is_usual and not {*eddsa.parts} & {*self.asked}:
            return (XdhExchange(law.options, law, ladder, self.answers.rules),)
        return (XdhBesideEddsa(law.options, law, ladder, self.answers.rules, eddsa.law(law)),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        stream = Stream(seed, "xdh")
        suites = {
            "xdh": distinct("XDH", xdh_cases(self.answers, stream)),
            "montgomery": distinct("XDH key", xdh_key_cases(self.answers, stream)),
        }
        # A file in Wycheproof's format would name the kit's curve, so a counterpart's cases all take our own.
        return suites if self.is_usual else {"montgomery": suites["xdh"] + suites["montgomery"]}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_xdh_cases(self.answers, stream)

    def is_comparable(self, hash_name: str, case: Case) -> bool:
        """Whether a call is refused is no secret."""
        if not case.operation.startswith("xdh"):
            return True
        return getattr(self.answers, case.operation)(*case.inputs) is not None

    def traces(self, seed: bytes) -> dict[str, Any]:
        """Return every value of one key exchange. Before each step, the two points are exchanged if its bit is 1."""
        x = self.answers
        K = prime_field(x.p)
        formula = LADDER_STEP.formula({}, binary=False)
        secret = Stream(seed, "trace").take(x.size)
        k = xdh_scalar(self.montgomery, x.rules, secret)

        def text(value: Element) -> str:
            return int(value).to_bytes(x.size).hex()

        constants = {"D": K(x.base), "a24": K(x.group.a - 2) / 4}
        pair = [(K(1), K(0)), (constants["D"], K(1))]
        steps = []
        for position in reversed(range(k.bit_length())):
            bit = (k >> position) & 1
            inputs = dict(zip("XZUW", (*pair[bit], *pair[1 - bit]), strict=True))
            state = formula.evaluate(constants | inputs)
            pair[bit] = state["X"], state["Z"]
            pair[1 - bit] = state["U"], state["W"]
            written = {name: text(value) for name, value in inputs.items()}
            values = [text(state[step.target]) for step in formula.steps]
            steps.append({"position": position, "bit": bit, "inputs": written, "values": values})

        u = x.ladder(k, x.base)
        X, Z = pair[0]
        if Z and u * Z != X:
            raise CouldNotFinish("the ladder's formula and the reference disagree")
        about = {
            "constants": {name: text(value) for name, value in constants.items()},
            "formula": [str(step) for step in formula.steps],
        }
        return {"xdh": about | {"secret": secret.hex(), "scalar": f"{k:x}", "u": text(u), "steps": steps}}
