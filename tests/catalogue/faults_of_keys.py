"""Faults in reading and writing points, in the group law, and in ECDH."""

from contextlib import suppress

from catalogue.faults import fault
from catalogue.textbook_groups import BinaryCurve, double_and_add
from catalogue.textbook_sec1 import Refused, Sec1, require

READERS = "ecdh verify point_validate"


def has_cofactor(sound):
    return sound.h > 1


def has_a_key_whose_x_is_0(sound):
    y = sound.curve.ordinate(0)
    return y is not None and sound.has_order_n((0, y))


# The equation.


def has_a_sibling(sound):
    """Tell whether a curve with another b and a point of order n can be had, so that the check of the order passes.

    Frobenius fixes a Koblitz curve, and its class number is 1. So any sibling lies at an isogeny of large degree.
    """
    return not (isinstance(sound.curve, BinaryCurve) and sound.curve.b == 1)


@fault(READERS, "InvalidPoint", "eclipse-tinydtls/tinydtls#274", where=has_a_sibling)
class NoEquation(Sec1):
    """A point is not checked to be on the curve"""

    def is_on_curve(self, point):
        return True


@fault(READERS, "InvalidPoint", like="cryptocoinjs/secp256k1-node#186", where=has_a_sibling)
class OrderInPlaceOfEquation(Sec1):
    """Only the order of a point is checked, by formulas that ignore b"""

    def is_on_curve(self, point):
        return self.multiply(self.n, point) is None


@fault(READERS, "NearMiss", like="lurk-lab/bellpepper-gadgets#26", where=lambda sound: sound.h == 1)
class EquationInLowWord(Sec1):
    """The sides of the equation are compared in their lowest word alone"""

    def is_on_curve(self, point):
        left, right = self.curve.sides(point)
        return left % 2**32 == right % 2**32


@fault("point_validate", "NearMiss", like="lurk-lab/bellpepper-gadgets#26", where=lambda sound: sound.h == 1)
class EquationWithoutOneByte(Sec1):
    """The comparison of the equation's sides skips a middle byte"""

    def is_on_curve(self, point):
        left, right = self.curve.sides(point)
        return (left ^ right) & ~(0xFF << 40) == 0


@fault(READERS, "InvalidPoint", "aws/aws-encryption-sdk-python#113", where=lambda s: s.curve.q % 4 == 3 and s.h == 1)
class UncheckedRoot(Sec1):
    """Decompression does not check its square root, so it gives a point of the twist"""

    def root(self, x):
        return pow(self.curve.sides((x, 0))[1], (self.curve.q + 1) // 4, self.curve.q)


@fault(READERS, "InvalidPoint", like="bsv-blockchain/ts-sdk#448", where=has_a_sibling)
class HybridWithoutEquation(Sec1):
    """A point in the hybrid form is not checked to be on the curve"""

    def hybrid(self, parity, body):
        x, y = self.halves(body)
        point = self.abscissa(x), self.ordinate(y)
        require(self.curve.parity(point) == parity)
        return point


# The identity.


@fault("verify point_validate", "InvalidPoint", "indutny/elliptic#352")
class OriginIsIdentity(Sec1):
    """The key (0, 0) is accepted, and acts as the identity"""

    def key(self, string):
        return None if string == b"\4" + bytes(2 * self.size) else super().key(string)


@fault("verify point_validate", "BadEncoding", "petertodd/python-bitcoinlib#324")
class IdentityIsKey(Sec1):
    """SEC 1's encoding of the identity is accepted as a key"""

    def key(self, string):
        return None if string == b"\0" else super().key(string)


@fault("verify", "BadEncoding", "petertodd/python-bitcoinlib#324")
class LostError(Sec1):
    """A key that cannot be read leaves the identity, and the error is lost"""

    def key(self, string):
        with suppress(Refused):
            return super().key(string)
        return None


@fault("ecdh public_key", "InvalidScalar", "randombit/botan#4794")
class ZeroSecret(Sec1):
    """The secret 0 is accepted, and the identity is written as zeros"""

    def secret(self, string):
        return super().secret(string) if any(string) else 0

    def multiply(self, k, P):
        return super().multiply(k, P) if k else (0, 0)


# The subgroup.


@fault(READERS, "WrongOrder", "odoo/odoo#252360", where=has_cofactor)
class NoOrder(Sec1):
    """The order of a key is not checked"""

    def has_order_n(self, point):
        return True


@fault(READERS, "WrongOrder", "stegos/stegos#807", where=has_cofactor)
class OnlySmallOrders(Sec1):
    """Keys of small order are refused, but not those with a part of small order"""

    def has_order_n(self, point):
        return self.multiply(self.h, point) is not None


@fault(READERS, "WrongOrder", like="stegos/stegos#807", where=has_cofactor)
class OrderTwoPassesAsIdentity(Sec1):
    """The check of the order takes a point of order 2 for the identity"""

    def has_order_n(self, point):
        return self.multiply(2, self.multiply(self.n, point)) is None


@fault(READERS, "WrongOrder", like="stegos/stegos#807", where=has_cofactor)
class CompressedWithoutOrder(Sec1):
    """The order of a compressed key is not checked"""

    def key(self, string):
        return self.curve_point(string) if string[:1] in (b"\2", b"\3") else super().key(string)


# The range of coordinates.


@fault(READERS, "NotReduced", "bsv-blockchain/ts-sdk#448")
class ReducedX(Sec1):
    """An x that is not below p is reduced"""

    def abscissa(self, string):
        return self.curve.reduce(int.from_bytes(string))


@fault(READERS, "NotReduced", like="bsv-blockchain/ts-sdk#448")
class ReducedY(Sec1):
    """A y that is not below p is reduced"""

    def ordinate(self, string):
        return self.curve.reduce(int.from_bytes(string))


@fault(READERS, "NotReduced", like="bsv-blockchain/ts-sdk#448", where=has_a_key_whose_x_is_0)
class XMayBeP(Sec1):
    """The bound on x is off by one, so p passes as 0"""

    def abscissa(self, string):
        return 0 if int.from_bytes(string) == self.curve.q else super().abscissa(string)


@fault("ecdh verify", "Boundary", like="tarassh/eos-ledger#2", where=lambda s: not s.curve.is_binary and s.h <= 64)
class BoundInTopBytes(Sec1):
    """An x is compared with p in all but the last two bytes, so the largest are refused"""

    def abscissa(self, string):
        require(int.from_bytes(string) >> 16 < self.curve.q >> 16)
        return int.from_bytes(string)


# Encodings.


@fault(READERS, "BadEncoding", "cosmos/cosmos-sdk#20406")
class AnyCompressedTag(Sec1):
    """Any first byte passes on a compressed point"""

    def curve_point(self, string):
        is_short = len(string) == 1 + self.size
        return self.compressed(string[0] % 2, string[1:]) if is_short else super().curve_point(string)


@fault(READERS, "BadEncoding", "Yubico/Yubico.NET.SDK#611")
class AnyWholeTag(Sec1):
    """Any first byte passes on a whole point"""

    def curve_point(self, string):
        return self.whole(string[1:]) if len(string) == 1 + 2 * self.size else super().curve_point(string)


@fault(READERS, "BadEncoding", like="cosmos/cosmos-sdk#20406")
class AnyHybridParity(Sec1):
    """The parity in a hybrid point's first byte is ignored"""

    def hybrid(self, parity, body):
        return self.whole(body)


@fault(READERS, "BadEncoding", "Yubico/Yubico.NET.SDK#611")
class BytesAfterPoint(Sec1):
    """Bytes after a point are ignored"""

    def halves(self, body):
        return super().halves(body[: 2 * self.size])


@fault(READERS, "BadEncoding", "trezor/trezor-crypto#24")
class ShortPointIsPadded(Sec1):
    """A point that is too short is read from a buffer of zeros"""

    def halves(self, body):
        return super().halves(body.ljust(2 * self.size, b"\0"))


@fault(READERS, "BadEncoding", like="Yubico/Yubico.NET.SDK#611")
class PointIsHalved(Sec1):
    """A point of any even length is cut in the middle"""

    def halves(self, body):
        require(len(body) % 2 == 0)
        return body[: len(body) // 2], body[len(body) // 2 :]


@fault("point_decompress", "CompressedPoint", "westerndigitalcorporation/sweet-b#20")
class OtherParity(Sec1):
    """Decompression takes the other root"""

    def compressed(self, parity, body):
        return super().compressed(1 - parity, body)


# Results.


@fault("ecdh", "LeadingZeros", "GridPlus/gridplus-sdk#82")
class ShortSharedSecret(Sec1):
    """A shared secret loses its leading zero bytes"""

    def shared_bytes(self, point):
        return super().shared_bytes(point).lstrip(b"\0")


@fault("public_key", "LeadingZeros", "breard-r/acmed#70")
class ShortCoordinate(Sec1):
    """A public key's coordinates lose their leading zero bytes"""

    def element_bytes(self, value):
        return super().element_bytes(value).lstrip(b"\0")


@fault("ecdh", "Boundary", "kazu-yamamoto/crypton#84", where=has_a_key_whose_x_is_0)
class ZeroIsNoSharedSecret(Sec1):
    """A shared point whose x is 0 is taken for the identity"""

    def shared_bytes(self, point):
        require(point and point[0])
        return super().shared_bytes(point)


@fault("ecdh", "Boundary", "westerndigitalcorporation/sweet-b#20", where=has_a_key_whose_x_is_0)
class PInPlaceOfZero(Sec1):
    """The result 0 is written as p"""

    def element_bytes(self, value):
        return super().element_bytes(value or self.curve.q)


@fault("ecdh verify", "Boundary", "westerndigitalcorporation/sweet-b#20", where=has_a_key_whose_x_is_0)
class LadderDividesByX(Sec1):
    """A multiplication fails on a point whose x is 0"""

    def multiply(self, k, P):
        return super().multiply(k, P) if P[0] else (0, 0)


# The group law.


def has_a_last_doubling(sound):
    """Say whether some k = n + 2d below n has d as its last digit."""
    return any((sound.n + 2 * d) % 32 - 16 == d for d in range(-15, 0, 2))


@fault("ecdh public_key", "EdgeScalar", like="iceland2k14/bsgs#27", where=has_a_last_doubling)
class SignedWindowsWithoutDoubling(Sec1):
    """The last addition of a multiplication by signed windows cannot double"""

    def multiply(self, k, P):
        if k % 2 == 0:
            return self.curve.negate(self.multiply(self.n - k, P))
        if k == self.n:
            return super().multiply(k, P)
        digit = k % 32 - 16
        last = double_and_add(self.add, abs(digit), P if digit > 0 else self.curve.negate(P))
        rest = super().multiply(k - digit, P)
        return self.curve.chord(rest, last) if rest else last
