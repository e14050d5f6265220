"""HMAC and HKDF, which any curve's kit may offer with its hash."""

from collections.abc import Iterable

from curvewright.model import AnyCurve, Case
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.suites.hkdf import hkdf_cases, random_hkdf_cases
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols.hkdf import Hkdf
from curvewright_codegen.protocols.protocol import Protocol

from .protocol import CurveProtocol


class Rfc5869(CurveProtocol[AnyCurve]):
    parts = (Hkdf.part,)

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        return (Hkdf(law.options),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        return {"hkdf": distinct("HKDF", hkdf_cases(hash_name, Stream(seed, "hkdf")))}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_hkdf_cases(hash_name, stream)
