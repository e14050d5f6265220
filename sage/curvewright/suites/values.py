"""Residues at which word-by-word arithmetic goes wrong."""

from ..seeds import Stream

WIDTHS = (64, 32)


def boundary_values(m: int) -> list[int]:
    top = 1 << m.bit_length() - 1
    return list(dict.fromkeys(v % m for v in (0, 1, 2, -1, -2, m // 2, m // 2 + 1, top, top - 1, 2 * top)))


def patterned(m: int, stream: Stream) -> int:
    """A residue whose limbs are 0, 1, all ones, those of m or the like, either as it stands or in Montgomery form."""
    width = stream.choice(WIDTHS)
    W, limbs = 1 << width, -(-m.bit_length() // width)
    value = 0
    for i in range(limbs):
        own = m >> width * i & W - 1
        choices = (0, 0, 1, W - 1, W - 1, W - 1, W - 2, W // 2, W // 2 - 1, own, (own - 1) % W, -own % W)
        value |= stream.choice(choices) << width * i
    value &= (1 << m.bit_length()) - 1
    if value >= m:
        value -= 1 << m.bit_length() - 1
    return value * pow(W, -limbs, m) % m if m % 2 and stream.below(2) else value
