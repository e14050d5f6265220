"""Bitcoin's Schnorr signatures [BIP340]."""

from collections.abc import Iterable

from curvewright.formats import standard
from curvewright.model import Case, Curve
from curvewright.suites.bip340 import Bip340, bip340_cases, random_bip340_cases
from curvewright.suites.collect import STANDARD_SEED, Suites, distinct
from curvewright.support.seeds import Stream
from curvewright_codegen.groups.law import GroupLaw
from curvewright_codegen.protocols import bip340
from curvewright_codegen.protocols.protocol import Protocol

from .protocol import CurveProtocol


class BitcoinSchnorr(CurveProtocol[Curve]):
    """The specification warns that its nonces would be biased on another curve."""

    parts = (bip340.Bip340.part,)
    limit = "is defined only for secp256k1"

    def suits(self) -> bool:
        secp256k1 = standard.named("secp256k1")
        return secp256k1 is not None and self.curve.parameters == secp256k1.parameters

    def plans(self, law: GroupLaw) -> Iterable[Protocol]:
        return (bip340.Bip340(law.options, law),)

    def suites(self, hash_name: str = "", seed: bytes = STANDARD_SEED) -> Suites:
        return {"bip340": distinct("BIP-340", bip340_cases(Bip340(self.curve), Stream(seed, "bip340")))}

    def random_cases(self, hash_name: str, stream: Stream) -> Iterable[Case]:
        return random_bip340_cases(Bip340(self.curve), stream)
