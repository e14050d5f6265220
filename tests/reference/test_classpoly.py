import json
import random
import sys

import pytest

from building import ROOT, shell
from curvewright import BadInput, double_eta_polynomial, hilbert_polynomial, weber_polynomial
from curvewright.kits.half_powers import splitting_kernel
from curvewright.reference.cm import classpoly
from curvewright.reference.cm.evaluation import unique_integer
from curvewright.reference.cm.modular import euler_product
from curvewright.reference.cm.roots import half_power
from curvewright.second_opinion import gp
from curvewright.support.sagemath import GF, ComplexBallField, pari

ALL = [D for D in range(3, 5001) if D % 4 in (0, 3)]
SAMPLE = ALL[:60] + random.Random(1).sample(ALL, 100)


def split_prime(D):
    return next(p for u in range(2**30, 2**31) if pari.isprime(p := u * u + D))


def assert_polynomials_are_right(D):
    H, W, p = pari.polclass(-D), weber_polynomial(D), split_prime(D)
    assert tuple(hilbert_polynomial(D).polynomial) == gp("classpoly", "cw_hilbert", D), D
    assert W.class_number == H.poldegree() and W.polynomial.degree() == pari.qfbclassno(-D if D % 2 == 0 else -4 * D), D
    assert W.j_roots(p) == sorted(int(root.lift()) for root in H.polrootsmod(p)), D


def assert_the_fast_route_is_right(D):
    assert tuple(hilbert_polynomial(D, method="fast").polynomial) == gp("classpoly", "cw_hilbert", D), D
    assert weber_polynomial(D, method="fast").polynomial == weber_polynomial(D, method="paper").polynomial, D
    W, p = double_eta_polynomial(D), split_prime(D)
    found = [W.to_j(root) for root in W.polynomial.roots(GF(p), multiplicities=False)]
    assert len(found) == W.polynomial.degree() == pari.qfbclassno(-D), D
    assert not any(pari.polclass(-D)(j) for j in found), D


def test_the_fast_route_for_each_kind_of_discriminant():
    with_a_conductor_in_j = 60, 207
    others = 3, 4, 7, 11, 12, 15, 16, 20, 24, 27, 32, 35, 40, 48, 51, 52, 63, 68, 84, 108, 148, 228, 299, 1259
    for D in (*with_a_conductor_in_j, *others):
        assert_the_fast_route_is_right(D)


@pytest.mark.full
@pytest.mark.parametrize("part", range(4))
def test_the_fast_route_for_every_discriminant_to_2000(part):
    for D in ALL[part:1000:4]:
        assert_the_fast_route_is_right(D)


@pytest.mark.parametrize("D", [10055, 12011, 30315, 38276])
def test_a_long_hilbert_polynomial_modulo_p_comes_from_webers(D, monkeypatch):
    monkeypatch.setattr(classpoly, "_MOST_CLASSES_BY_DEFAULT", 0)
    for p in (3, 13, split_prime(D)):
        assert classpoly.hilbert_modulo(D, p) == GF(p)["x"](pari.polclass(-D)), p


@pytest.mark.long
def test_workers_give_the_same_polynomial(monkeypatch):
    monkeypatch.setattr(classpoly, "_WORTH_WORKERS", 0)
    assert weber_polynomial(95471, jobs=2).polynomial == weber_polynomial(95471, method="paper").polynomial


@pytest.mark.long
def test_the_kernels_powers_are_sages():
    rng, ring = random.Random(1), GF(2**127 - 1)["x"]
    for degree in (1, 2, 63, 64, 65, 300):
        f = ring([*(rng.getrandbits(127) for _ in range(degree)), 1])
        assert splitting_kernel(127).half_power(f, 5) == half_power(f, 5), degree


def test_the_command_names_a_double_eta_quotient(cli):
    result = cli("classpoly 12011 --invariant double-eta --json").json
    assert result["degree"] == pari.qfbclassno(-12011) and len(result["primes"]) == 2
    assert 8 * max(int(c, 0).bit_length() for c in result["coefficients"]) < hilbert_polynomial(12011).coefficient_bits
    cli("classpoly 83 --invariant double-eta --method paper").assert_refused(2, "no double eta")


@pytest.mark.parametrize("part", [0, 1, *(pytest.param(part, marks=pytest.mark.full) for part in (2, 3))])
@pytest.mark.long
def test_a_sample_of_discriminants_against_pari(part):
    for D in SAMPLE[part::4]:
        assert_polynomials_are_right(D)


@pytest.mark.full
@pytest.mark.parametrize("part", range(20))
def test_every_discriminant_to_5000_against_pari(part):
    for D in ALL[part::20]:
        assert_polynomials_are_right(D)


@pytest.mark.parametrize("D", [39608, *(pytest.param(D, marks=pytest.mark.full) for D in (95471, 1000003, 412079))])
def test_large_class_numbers_against_pari(D):
    assert_polynomials_are_right(D)


def test_the_stored_tables_are_current_and_gp_maps_them_onto_hilberts_polynomials():
    stored = (ROOT / "reference-data/weber-tables.json").read_text()
    assert shell(sys.executable, ROOT / "reference-data/make_weber_tables.py") == stored
    tables = json.loads(stored)["tables"]
    assert len(tables) == 42
    for table in tables:
        D, W, c, e = table["D"], [*map(int, table["coefficients"])], table["c"], table["e"]
        assert gp("classpoly", "cw_weber_maps_onto_hilbert", D, W, c, e, 2**61 - 1), D
    assert not gp("classpoly", "cw_weber_maps_onto_hilbert", 472, [-1, -12, 0, -23, 0, -12, 1], -64, 12, 2**61 - 1)


def test_weber_polynomials_are_those_that_the_paper_prints():
    printed = {40: [-1, -1, 1], 292: [1, -5, -10, -5, 1], 472: [-1, -12, 0, -22, 0, -12, 1]}
    assert {D: weber_polynomial(D).polynomial.list() for D in printed} == printed


def test_precisions_are_those_of_the_errata():
    hilbert = [hilbert_polynomial(D) for D in (232, 292, 472)]
    assert [H.coefficient_bits for H in hilbert] == [104, 139, 189]
    assert all(H.coefficient_bits < H.precision < H.coefficient_bits + 24 for H in hilbert)
    estimates = [H.paper_precision for H in hilbert] + [weber_polynomial(D).paper_precision for D in (232, 292, 472)]
    assert estimates == pytest.approx([240, 863, 3908, 137, 171, 227], abs=1)


def test_for_3_mod_8_and_an_odd_order_the_roots_lie_in_the_cubic_extension():
    D, W = 59, weber_polynomial(59)
    p = next(p for u in range(101, 999, 2) if pari.isprime(p := (u * u + D) // 4))
    assert W.polynomial.roots(GF(p)) == []
    values = {W.to_j(root) for root in W.polynomial.roots(GF((p, 3), "z"), multiplicities=False)}
    assert {j.parent() for j in values} == {GF(p)}
    assert sorted(map(int, values)) == sorted(int(root.lift()) for root in pari.polclass(-D).polrootsmod(p))


def test_a_ball_is_rounded_only_if_it_holds_exactly_one_integer():
    balls = ComplexBallField(53)
    assert unique_integer(balls(7.1).add_error(0.2)) == 7
    for ball in (
        balls(7.3).add_error(0.2),
        balls(7.4).add_error(0.7),
        balls(7, 0.3).add_error(0.2),
        balls(1) / balls(0),
    ):
        assert unique_integer(ball) is None


def test_the_series_ball_contains_the_product():
    x = ComplexBallField(400)(1, 2) / 7
    product = x.parent()(1)
    for n in range(1, 300):
        product *= 1 - x**n
    assert euler_product(ComplexBallField(60)(x)).overlaps(ComplexBallField(60)(product))
    with pytest.raises(ValueError, match="1/2"):
        euler_product(x * 2)


def test_a_polynomial_has_a_latex_form():
    assert weber_polynomial(-40)._latex_() == "W_{-40}(x) = x^{2} - x - 1"


@pytest.mark.parametrize(
    ("D", "cause"),
    [
        (0, "not a discriminant"),
        (5, "0 or 3 mod 4"),
        ("10^12", "past the limit .* would take"),
        (899999999, "would take about .* hours"),
    ],
)
def test_a_bad_or_costly_discriminant_is_refused(D, cause):
    with pytest.raises(BadInput, match=cause):
        hilbert_polynomial(D)


def test_the_command_prints_coefficients_from_the_constant_up(cli):
    result = cli("classpoly -39 --json").json
    assert (result["class_number"], result["degree"]) == (4, 4)
    expected = [20919104368024767633, 109873509788637459, -429878960946, 331531596, 1]
    assert [int(c, 0) for c in result["coefficients"]] == expected


@pytest.mark.parametrize("invariant", ["hilbert", "weber"])
@pytest.mark.parametrize(("p", "roots"), [(43, [9, 12, 29, 31]), (61, []), (17, [0, 8]), (7, [6])])
def test_roots_are_right_where_the_polynomial_has_no_distinct_linear_factors(cli, invariant, p, roots):
    assert [int(j, 0) for j in cli(f"classpoly 39 --invariant {invariant} --mod {p} --json").json["j_roots"]] == roots


def test_a_composite_modulus_is_refused(cli):
    cli("classpoly 39 --mod 1649").assert_refused(2, "composite")
