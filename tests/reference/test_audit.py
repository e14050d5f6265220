from dataclasses import replace

import pytest

import oracle
from curvewright import BadInput, Curve, PrimeField, audit, cm, load_curve
from curvewright.reference.factoring import factor
from curvewright.reference.fields import even_root

P256 = load_curve("P-256")


def statuses(curve, policy=None):
    return {check.name: check.status for check in audit(curve, policy).checks}


@pytest.mark.parametrize(
    ("changes", "name", "detail"),
    [
        ({"field": PrimeField(P256.field.p + 2)}, "field", "composite"),
        ({"b": 2}, "smooth", "singular"),
        ({"generator": (P256.generator[0], 1)}, "generator", "not on the curve"),
        ({"order": P256.order + 1}, "order", "not a prime"),
        ({"order": 0}, "order", "not a prime"),
        ({"order": load_curve("secp256k1").order}, "order", "is not n"),
        ({"cofactor": 2}, "cofactor", "wrong"),
        ({"cofactor": -1}, "cofactor", "wrong"),
    ],
)
def test_each_fault_makes_a_curve_invalid(changes, name, detail):
    report = audit(replace(P256, **changes))
    assert not report.valid and not report.ok
    assert (report.checks[-1].name, report.checks[-1].status) == (name, "fail") and detail in report.checks[-1].detail


def test_a_wrong_cofactor_inside_hasses_interval_is_found_by_counting():
    points = oracle.all_points(1009, 1, 4)
    n = next(q for q in range(2, 20) if (len(points) + 1) % q == 0)
    generator = next(P for P in points if oracle.multiply(1009, 1, n, P) is None)
    curve = Curve(PrimeField(1009), 1, 4, generator, n, (len(points) + 1) // n)
    assert audit(curve).valid
    assert statuses(replace(curve, cofactor=curve.cofactor - 1))["cofactor"] == "fail"


def test_published_strengths_come_out():
    assert set(statuses("P-256").values()) == {"pass"}
    assert statuses("secp256k1")["cm_discriminant"] == "warn"
    assert statuses("brainpoolP256t1")["twist"] == "warn"  # SafeCurves gives its twist 2^44.5.
    assert [statuses(name)["rho"] for name in ("P-192", "P-224")] == ["fail", "pass"]


def test_anomalous_supersingular_and_pairing_friendly_curves_fail():
    assert statuses(cm(prime=1009, order=1009))["anomalous"] == "fail"
    assert "supersingular" in audit(cm(prime=1019, order=1020)).checks[7].detail
    z = 4965661367192848881
    p = 36 * z**4 + 36 * z**3 + 24 * z**2 + 6 * z + 1
    report = audit(Curve(PrimeField(p), 0, 3, (1, 2), p - 6 * z**2, 1))
    assert report.valid and not report.ok and "embedding degree is 12" in report.checks[7].detail


def test_the_papers_policy_tests_the_large_prime_and_not_the_whole_order():
    assert all(pow(10979, k, 38 * 293) != 1 for k in range(1, 21))
    assert statuses(cm(prime=10979, order=38 * 293), "paper")["embedding_degree"] == "fail"
    assert [audit(name, "paper").ok for name in ("P-192", "brainpoolP160r1")] == [True, False]
    assert statuses(cm(order=23 * 1009), "paper")["small_factors"] == "fail"


def test_what_is_unknown_fails_only_an_explicit_policy():
    curve = next(c for i in range(50) if statuses(c := cm(bits=384, D=19, seed=str(i)))["twist"] == "unknown")
    assert audit(curve).ok and not audit(curve, "default").ok
    with pytest.raises(BadInput, match="policy must be one of"):
        audit(curve, "strict")


def test_factoring_splits_what_it_can_and_says_what_it_could_not():
    hard = (2**127 - 1) * (2**107 - 1)
    factors = factor(12 * (2**31 - 1) * hard)
    assert (factors.primes, factors.unsplit) == ({2: 2, 3: 1, 2**31 - 1: 1}, {hard: 1})


@pytest.mark.parametrize("p", [3, 5, 13, 17, 97, 257])
def test_the_even_root_of_every_square_is_found(p):
    roots = {x * x % p: x for x in range(0, p, 2)}
    assert [even_root(a, p) for a in range(p)] == [roots.get(a) for a in range(p)]
