"""The benchmarks run and add up. No test judges a time."""

import pytest

from curvewright import CouldNotFinish, PrimeField
from curvewright.benchmarks import (
    class_polynomials,
    counting,
    curves,
    jacobians,
    makers,
    peers,
    prime_counting,
    square_roots,
)
from curvewright.benchmarks.harness import add_growth, row
from curvewright.support.sagemath import pari


@pytest.mark.needs("libssl-dev", "libsecp256k1-dev")
@pytest.mark.parametrize(("name", "peer"), [("P-256", "OpenSSL"), ("secp256k1", "libsecp256k1")])
@pytest.mark.long
def test_each_job_is_set_beside_its_peer(cli, name, peer, monkeypatch):
    monkeypatch.setenv("CURVEWRIGHT_PEERS", "none")
    rows = cli(f"bench {name} --json").json["rows"]
    assert [row["name"] for row in rows] == [f"{job} {name}" for job in ("ecdh", "public-key", "sign", "verify")]
    assert all(row["peer"] == peer and row["ratio"] == row["peer_us"] / row["ours_us"] for row in rows)


@pytest.mark.needs("libsecp256k1-dev")
@pytest.mark.full
def test_bip340_is_set_beside_libsecp256k1_and_a_sum_names_its_missing_peer(cli, monkeypatch):
    monkeypatch.setenv("CURVEWRIGHT_PEERS", "none")
    rows = cli("bench bip340 --json").json["rows"]
    assert [row["name"] for row in rows if row["ratio"]] == [
        f"{job} BIP-340" for job in ("sign", "verify", "parse-and-verify")
    ]
    assert "curve25519-dalek was not timed: run `make peers`" in cli("bench sum-16").out


def test_a_missing_peer_is_named_and_an_unknown_benchmark_refused(cli, monkeypatch):
    monkeypatch.setattr(peers, "has_library", lambda *_: False)
    monkeypatch.setattr(curves, "build", lambda *_: "program")
    monkeypatch.setattr(curves, "run", lambda *_: {("ecdh", "ours"): 1})
    monkeypatch.setenv("CURVEWRIGHT_PEERS", "none")
    assert "AWS-LC was not timed: run `make peers`" in cli("bench P-256").out
    assert "OpenSSL was not timed: install libssl-dev" in cli("bench K-163").out
    cli("bench nothing").assert_refused(2, "there are ecdh")


def answering(*figures):
    """Stands in for a timing program: each call gets the next figures."""
    remaining = iter(figures)
    return lambda *_, **__: next(remaining)


@pytest.mark.needs("pari-gp")
def test_the_cm_kit_and_the_gp_script_are_compared_by_their_means(tmp_path, monkeypatch):
    turns = [{("cm", side): time} for i in range(10) for side, time in (("ours", 100 + 20 * i), ("GP", 950))]
    monkeypatch.setattr(makers, "_program", lambda *_: "program")
    monkeypatch.setattr(makers, "run", answering(*turns))
    assert makers.cm_rows(9640, 10, tmp_path) == [
        {"name": "cm h = 16", "ours_us": 190, "peer": "GP script", "peer_us": 950, "ratio": 5}
    ]


def test_an_ephemeral_curve_is_counted_in_modular_powers(tmp_path, monkeypatch):
    figures = {("mean", "ours"): 800, ("mean", "GMP"): 10, ("p99", "ours"): 4000, ("in-tests", "ours"): 600}
    monkeypatch.setattr(makers, "_program", lambda *_: "program")
    monkeypatch.setattr(makers, "run", answering(figures))
    (row,) = makers.ephemeral_rows("prime-order", 0, 20, tmp_path)
    assert (row["in_peer_calls"], row["p99_in_peer_calls"], row["outside_primality_tests"]) == (80, 400, 0.25)


def test_each_abort_bound_is_set_beside_none_by_its_least_time(tmp_path, monkeypatch):
    times = [{("time", "ours"): slower * time} for slower in (3, 1, 2) for time in (120, 60, 40, 30, 240)]
    monkeypatch.setattr(counting, "_program", lambda *_: "program")
    monkeypatch.setattr(counting, "run", answering(*times, *times))
    rows = counting.abort_rows(31, 100, tmp_path)
    assert [(row["name"][-1], row["ratio"]) for row in rows] == [("2", 2), ("3", 3), ("5", 4), ("7", 0.5)] * 2


def test_a_jacobians_order_is_set_beside_the_agm_in_gp(tmp_path, monkeypatch):
    monkeypatch.setattr(jacobians, "perf_counter", answering(10, 11, 15))
    (row,) = jacobians.order_rows(10, 1, tmp_path)
    assert (row["peer"], row["ours_us"], row["peer_us"], row["ratio"]) == ("the AGM in GP", 1e6, 4e6, 4)


@pytest.mark.long
@pytest.mark.needs("libgmp-dev", "pari-gp")
def test_the_timing_programs_of_searches_build_and_give_their_figures(tmp_path):
    rows = makers.cm_rows(9640, 10, tmp_path / "cm") + makers.ephemeral_rows(
        "prime-order", 0, 20, tmp_path / "ephemeral"
    )
    rows += counting.abort_rows(31, 100, tmp_path / "abort", low_memory=True)[:1]
    assert [row["peer"] for row in rows if row["peer_us"]] == ["GP script", "one mpz_powm", "no early abort"]


@pytest.mark.long
def test_a_count_is_set_beside_pari_on_the_same_curves(tmp_path, monkeypatch):
    (row,) = counting.count_rows(61, 5, 1, tmp_path, low_memory=True)
    assert (row["name"], row["peer"]) == ("count 2^61, low memory", "PARI ellcard") and row["peak_mib"] > 0
    monkeypatch.setattr(counting, "gp", lambda *_: (1, [4]))
    with pytest.raises(CouldNotFinish, match="disagree"):
        counting.count_rows(61, 5, 1, tmp_path, low_memory=True)


@pytest.mark.long
def test_a_count_over_a_prime_field_is_set_beside_paris_on_the_same_curves(tmp_path, monkeypatch):
    """The real peer needs PARI's large tables, so PARI's ellcard stands in for it here."""

    def peer(p, curves, *_):
        return 1, [int(pari.ellinit(curve, p).ellcard()) for curve in curves]

    monkeypatch.setattr(prime_counting, "_peer", peer)
    (row,) = prime_counting.sea_rows(128, 2, (0, 0), tmp_path)
    assert (row["name"], row["peer"]) == ("count 128 bits", "PARI ellsea")
    assert row["ratio"] == row["peer_us"] / row["ours_us"]
    monkeypatch.setattr(prime_counting, "_peer", lambda *_: (1, [4]))
    monkeypatch.setattr(prime_counting, "build", lambda *_: "program")
    monkeypatch.setattr(prime_counting, "run", lambda *_, **__: {("checksum", "ours"): 5})
    with pytest.raises(CouldNotFinish, match="disagree"):
        prime_counting.sea_rows(128, 2, (0, 0), tmp_path)


def test_hilberts_polynomial_is_set_beside_paris_only_if_they_are_equal(tmp_path, monkeypatch):
    (row,) = class_polynomials.hilbert_rows(23, tmp_path)
    assert (row["name"], row["peer"]) == ("hilbert h = 3", "PARI polclass")
    another = class_polynomials.hilbert_polynomial(31)
    monkeypatch.setattr(class_polynomials, "hilbert_polynomial", lambda *_, **__: another)
    with pytest.raises(CouldNotFinish, match="disagree"):
        class_polynomials.hilbert_rows(23, tmp_path)


def test_roots_are_set_beside_pari_and_mwst_beside_smart(tmp_path):
    field = PrimeField(2**64 - 2**32 + 1)
    rows = square_roots.root_rows("p", field, 1, tmp_path) + square_roots.paper_rows("p", field, 1, tmp_path)
    assert [row["peer"] for row in rows if row["ratio"]] == ["PARI sqrt", "our sqrt_var", "our sqrt", "Smart"]


@pytest.mark.full
def test_genus_2_is_set_beside_an_elliptic_curve(tmp_path):
    assert [row["peer"] for row in jacobians.genus_rows("genus2-b81", "B-163", tmp_path)] == ["our B-163"] * 2


def test_growth_is_fitted_for_each_side_that_was_timed():
    rows = {d: row("job", 3 * d**2, "peer", d**3) for d in (10, 20, 50)}
    add_growth("The job", "d", rows)
    assert rows[50]["note"] == "The job, from d = 10 to 50: ours d^2.00, peer d^3.00." and rows[10]["size"] == 10
    rows[20]["peer_us"] = None
    add_growth("The job", "d", rows)
    assert [*rows[50]["growth"]] == ["ours"]
