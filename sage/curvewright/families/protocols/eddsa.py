"""The signatures of [RFC8032], on a x^2 + y^2 = 1 + d x^2 y^2."""

from collections.abc import Iterable
from functools import cached_property
from itertools import chain

from curvewright.model import EDWARDS, Case, Curve
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.eddsa import Eddsa, eddsa_signing_cases, searched_signing_cases
from curvewright.suites.eddsa_variants import prehash_cases, variant_cases
from curvewright.suites.eddsa_verification import eddsa_cases, key_length_cases, random_eddsa_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.edwards.law import EdwardsLaw
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols.eddsa import EddsaSigning, EddsaVerification
from curvewright_codegen.protocols.protocol import Protocol

from .counterparts import has_own_form, in_usable_form
from .protocol import CurveProtocol


class Rfc8032(CurveProtocol[Curve]):
    parts = EddsaSigning.part, EddsaVerification.part
    limit = "needs a curve in Montgomery or Edwards form, with a cofactor below 2^32"

    @property
    def is_usual(self) -> bool:
        return has_own_form(self.curve, EDWARDS)

    def suits(self) -> bool:
        return in_usable_form(self.curve, EDWARDS) is not None

    @property
    def edwards(self) -> Curve:
        """The curve itself, or its counterpart in this form."""
        curve = in_usable_form(self.curve, EDWARDS)
        assert curve
        return curve

    @cached_property
    def answers(self) -> Eddsa:
        return Eddsa(self.edwards)

    def law(self, of_model: GroupLaw) -> EdwardsLaw:
        assert self.edwards.form
        return EdwardsLaw(of_model.options, of_model.field, self.edwards, self.edwards.form)

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        edwards = self.law(law)
        return [kind(law.options, edwards, self.answers.rules) for kind in (EddsaSigning, EddsaVerification)]

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        e = self.answers
        stream = Stream(seed, "eddsa")
        own = chain(searched_signing_cases(e, stream), eddsa_signing_cases(e, stream), key_length_cases(e, stream))
        own = chain(own, variant_cases(e, Stream(seed, "variants")))
        suites = {"eddsa": distinct("EdDSA", eddsa_cases(e, stream)), "edwards": distinct("EdDSA signing", own)}
        # A file in Wycheproof's format would name the kit's curve, so a counterpart's cases all take our own.
        return suites if self.is_usual else {"edwards": suites["eddsa"] + suites["edwards"]}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        e = self.answers
        return chain(
            random_eddsa_cases(e, stream), eddsa_signing_cases(e, stream, (32,) * 10), prehash_cases(e, stream)
        )

    def is_comparable(self, hash_name: str, case: Case) -> bool:
        """Whether a secret is refused is no secret."""
        if not case.operation.startswith("eddsa"):
            return True
        return self.answers.eddsa_public_key(case.inputs[0]) is not None
