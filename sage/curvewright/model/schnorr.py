"""The choices of Schnorr's signatures on one curve. docs/protocols.md specifies them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class SchnorrRules:
    """A hash to a scalar takes ``uniform_bytes`` from the expander with this ``hash``, under one of the two tags."""

    hash: str
    uniform_bytes: int
    nonce_tag: bytes
    challenge_tag: bytes
