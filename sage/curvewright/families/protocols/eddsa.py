"""The signatures of [RFC8032], on a curve whose own form is a x^2 + y^2 = 1 + d x^2 y^2."""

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

from .protocol import CurveProtocol, has_usable_form


class Rfc8032(CurveProtocol[Curve]):
    parts = EddsaSigning.part, EddsaVerification.part

    def suits(self) -> bool:
        return has_usable_form(self.curve, EDWARDS)

    @cached_property
    def answers(self) -> Eddsa:
        return Eddsa(self.curve)

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        assert self.curve.form
        edwards = EdwardsLaw(law.options, law.field, self.curve, self.curve.form)
        return [kind(law.options, edwards, self.answers.rules) for kind in (EddsaSigning, EddsaVerification)]

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        e = self.answers
        stream = Stream(seed, "eddsa")
        own = chain(searched_signing_cases(e, stream), eddsa_signing_cases(e, stream), key_length_cases(e, stream))
        own = chain(own, variant_cases(e, Stream(seed, "variants")))
        return {
            "eddsa": distinct("EdDSA", eddsa_cases(e, stream)),
            "edwards": distinct("EdDSA signing", own),
        }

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
