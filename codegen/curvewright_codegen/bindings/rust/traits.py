"""The constants with which a kit's scalars and elements implement the traits of the crates ff and group."""

from dataclasses import dataclass

from curvewright_codegen.ir.words.program import to_words, words_for
from curvewright_codegen.protocols.group import GroupFunctions


@dataclass(frozen=True)
class Traits:
    """``generator`` generates the multiplicative group modulo n. ``version`` is the minor version of the two crates."""

    group: GroupFunctions
    generator: int
    version: int = 0

    @property
    def n(self) -> int:
        return self.group.scalars.p

    @property
    def two_adicity(self) -> int:
        """The S for which n - 1 = 2^S t, with t odd."""
        return ((self.n - 1) & (1 - self.n)).bit_length() - 1

    @property
    def _odd_part(self) -> int:
        return (self.n - 1) >> self.two_adicity

    @property
    def constants(self) -> dict[str, int]:
        """Those of the trait PrimeField, by their names there."""
        root_of_unity = pow(self.generator, self._odd_part, self.n)
        return {
            "TWO_INV": pow(2, -1, self.n),
            "MULTIPLICATIVE_GENERATOR": self.generator,
            "ROOT_OF_UNITY": root_of_unity,
            "ROOT_OF_UNITY_INV": pow(root_of_unity, -1, self.n),
            "DELTA": pow(self.generator, 1 << self.two_adicity, self.n),
        }

    def scalar(self, value: int) -> str:
        """Return the Rust for a constant scalar."""
        words = to_words(value, self.group.width, self.group.scalars.limbs)
        return f"Scalar([{', '.join(map(hex, words))}])"

    @property
    def root_exponent(self) -> str:
        """The (t - 1)/2 of Tonelli and Shanks, in the words that ff takes."""
        return ", ".join(map(hex, to_words(self._odd_part // 2, 64, words_for(self.n, 64))))

    @property
    def order_bytes(self) -> bytes:
        """The order, with its lowest byte first."""
        return self.n.to_bytes(self.group.scalars.bytes, "little")
