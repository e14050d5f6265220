"""The parts `recovery` and `bip340`, beside libsecp256k1."""

from itertools import product

import pytest

import oracle
from building import FAST, assert_answers, compile_program, driver_for, shell, write_kit
from toy_groups import toy

EACH_OTHERS = r"""
#include <secp256k1_recovery.h>
#include <secp256k1_schnorrsig.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cw.h"

#define REQUIRE(condition) if (!(condition)) return printf("turn %u fails: %s\n", turn, #condition)

static secp256k1_context *context;
static uint8_t secret[32], message[100], auxiliary[32];
static unsigned turn, ids_seen, high_s_seen;

static int recoverable(void)
{
    uint8_t ours[65], theirs[65], key[65], recovered[65];
    secp256k1_ecdsa_recoverable_signature parsed;
    secp256k1_ecdsa_signature plain;
    secp256k1_pubkey their_key;
    size_t length = sizeof recovered;
    int id;
    REQUIRE(!cw_public_key(key, secret) && !cw_sign_recoverable(ours, secret, message, 32));
    ids_seen |= 1u << ours[64];

    REQUIRE(secp256k1_ecdsa_recoverable_signature_parse_compact(context, &parsed, ours, ours[64]));
    REQUIRE(secp256k1_ecdsa_recover(context, &their_key, &parsed, message));
    secp256k1_ec_pubkey_serialize(context, recovered, &length, &their_key, SECP256K1_EC_UNCOMPRESSED);
    REQUIRE(!memcmp(recovered, key, 65));
    REQUIRE(secp256k1_ecdsa_signature_parse_compact(context, &plain, ours));
    REQUIRE(secp256k1_ecdsa_verify(context, &plain, message, &their_key));

    REQUIRE(secp256k1_ecdsa_sign_recoverable(context, &parsed, message, secret, NULL, NULL));
    secp256k1_ecdsa_recoverable_signature_serialize_compact(context, theirs, &id, &parsed);
    theirs[64] = (uint8_t)id;
    REQUIRE(!cw_recover(recovered, theirs, message, 32) && !memcmp(recovered, key, 65));
    REQUIRE(!cw_verify(theirs, key, 65, message, 32) && !memcmp(ours, theirs, 65));

    REQUIRE(!cw_sign(ours, secret, message, 32));
    high_s_seen += memcmp(ours, theirs, 64) != 0;
    return 0;
}

static int bip340(void)
{
    uint8_t ours[64], theirs[64], key[32];
    secp256k1_schnorrsig_extraparams extra = SECP256K1_SCHNORRSIG_EXTRAPARAMS_INIT;
    secp256k1_keypair pair;
    secp256k1_xonly_pubkey their_key;
    const size_t length = turn % sizeof message;
    extra.ndata = auxiliary;
    REQUIRE(!cw_bip340_public_key(key, secret) && !cw_bip340_sign(ours, secret, message, length, auxiliary));
    REQUIRE(secp256k1_xonly_pubkey_parse(context, &their_key, key));
    REQUIRE(secp256k1_schnorrsig_verify(context, ours, message, length, &their_key));

    REQUIRE(secp256k1_keypair_create(context, &pair, secret));
    REQUIRE(secp256k1_schnorrsig_sign_custom(context, theirs, message, length, &pair, &extra));
    REQUIRE(!cw_bip340_verify(theirs, key, message, length) && !memcmp(ours, theirs, 64));
    theirs[turn % 64] ^= 1;
    REQUIRE(cw_bip340_verify(theirs, key, message, length) == CW_ERR_SIGNATURE);
    return 0;
}

/* A child's key of BIP-32 is the parent's plus a tweak. */
static int child_key(void)
{
    uint8_t ours[33], theirs[33];
    secp256k1_pubkey their_key;
    size_t length = sizeof theirs;
    cw_scalar parent, tweak;
    cw_element child;
    REQUIRE(!cw_scalar_from_bytes(&parent, secret) && !cw_scalar_from_bytes(&tweak, auxiliary));
    cw_scalar_add(&parent, &parent, &tweak);
    cw_element_mul_generator(&child, &parent);
    cw_element_to_compressed(ours, &child);
    REQUIRE(secp256k1_ec_pubkey_create(context, &their_key, secret));
    REQUIRE(secp256k1_ec_pubkey_tweak_add(context, &their_key, auxiliary));
    secp256k1_ec_pubkey_serialize(context, theirs, &length, &their_key, SECP256K1_EC_COMPRESSED);
    REQUIRE(!memcmp(ours, theirs, 33));
    return 0;
}

int main(void)
{
    context = secp256k1_context_create(SECP256K1_CONTEXT_SIGN | SECP256K1_CONTEXT_VERIFY);
    for (turn = 0; turn < 300; turn++) {
        for (size_t i = 0; i < sizeof message; i++)
            secret[i % 32] = (uint8_t)rand(), auxiliary[i % 32] = (uint8_t)rand(), message[i] = (uint8_t)rand();
        if (recoverable() || bip340() || child_key())
            return 1;
    }
    REQUIRE(ids_seen == 3 && high_s_seen > 100 && high_s_seen < 200);
    puts("all agree");
    return 0;
}
"""


@pytest.mark.needs("libsecp256k1-dev")
@pytest.mark.parametrize(
    ("target", "choices"),
    [
        pytest.param("host", {"table_kib": 4}, marks=pytest.mark.long),
        pytest.param(
            "portable32", {"small": True, "blinding": True, "verify_after_sign": True}, marks=pytest.mark.full
        ),
    ],
)
def test_libsecp256k1_and_a_kit_accept_each_others_signatures(tmp_path, target, choices):
    kit = write_kit(tmp_path, "secp256k1", target, extra=("group", "recovery", "bip340"), **choices)
    program = compile_program(kit, EACH_OTHERS, ["-O1", *FAST], libraries=["-lsecp256k1"])
    assert shell(program) == "all agree\n"
    assert "call cw_sign_recoverable" in (kit / "include/cw.h").read_text()


@pytest.mark.long
def test_every_signature_of_a_toy_curve_gives_its_key_or_is_refused(tmp_path):
    """With a cofactor of 8, an x may be up to seven times n, and most points have the wrong order."""
    g = toy("an isomorphism and a cofactor")
    p, a, n = g.curve.field.p, g.curve.a, g.n
    nonces = {oracle.multiply(p, a, k, g.curve.generator): k for k in range(1, n)}
    named = {(x % n, 2 * (x // n) + y % 2): k for (x, y), k in nonces.items()}
    expected = {}
    for r, s, recovery_id, e in product(range(n + 1), range(n + 1), (*range(18), 255), (0, 5)):
        k = named.get((r, recovery_id)) if r and 0 < 2 * s < n else None
        d = k and (s * k - e) * pow(r, -1, n) % n
        expected["recover", bytes([r, s, recovery_id]), bytes([e << (8 - n.bit_length())])] = (
            g.element(d) if d else None
        )
    assert max(recovery_id for _, recovery_id in named) > 3
    kit = write_kit(tmp_path, g.curve, "portable32", only=("recovery",))
    assert_answers(compile_program(kit, driver_for(kit), ["-O0"]), expected)
