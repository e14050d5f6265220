import pytest

from curvewright import load_curve
from curvewright_codegen.field_plan import plan_field
from curvewright_codegen.group_plan import plan_group


@pytest.mark.parametrize(
    ("name", "width", "reduction"),
    [
        ("secp256k1", 64, "pseudo-Mersenne"),
        ("P-521", 64, "pseudo-Mersenne"),
        ("P-192", 64, "Solinas"),
        ("P-384", 32, "Solinas"),
        ("P-256", 64, "Montgomery-friendly"),
        ("brainpoolP256r1", 32, "general Montgomery"),
    ],
)
def test_the_reduction_follows_the_shape_of_the_prime(name, width, reduction):
    plan = plan_field(load_curve(name).field.p, width, assembly=width == 64, for_curve=False)
    assert plan.reduction.name.startswith(reduction)


def test_a_shape_is_named_from_the_prime():
    def shape(p):
        return plan_field(p, 64, assembly=False, for_curve=False).shape

    assert shape(2**255 - 19) == "is the pseudo-Mersenne prime 2^255 - 19"
    assert shape(2**224 - 2**96 + 1) == "is the Solinas prime 2^224 - 2^96 + 1"


@pytest.mark.parametrize(
    ("name", "doubling"), [("P-256", "a = -3"), ("secp256k1", "a = 0"), ("brainpoolP256r1", "a = -3")]
)
def test_the_doubling_follows_a(name, doubling):
    curve = load_curve(name)
    p = curve.field.p
    group = plan_group(curve, plan_field(p, 64, assembly=False, for_curve=True))
    assert group.doubling == doubling
    assert curve.a * (group.isomorphism or 1) ** 4 % p in (0, p - 3)
