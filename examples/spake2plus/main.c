/* Runs both sides of SPAKE2+ on the inputs of RFC 9383's first vector. It is the same on a host and on the board.
 * With RFC_9383 defined, the kit must be for P-256, and the results are compared with the RFC's. */
#include "../firmware/board.h"
#include "spake2plus.h"

#ifdef CW_VALGRIND
#include <valgrind/memcheck.h>
#define SECRET(x) ((void)VALGRIND_MAKE_MEM_UNDEFINED(x, sizeof x))
#define PUBLIC(x) ((void)VALGRIND_MAKE_MEM_DEFINED(x, sizeof x))
#else
#define SECRET(x) ((void)0)
#define PUBLIC(x) ((void)0)
#endif

#define STRING(text) {(const uint8_t *)text, sizeof text - 1}

static const spake2plus_names NAMES = {STRING("SPAKE2+-P256-SHA256-HKDF-SHA256-HMAC-SHA256 Test Vectors"),
                                       STRING("client"), STRING("server")};

/* w0, w1, x and y. A real program takes the first two from a password hash, and the others from its generator. */
static const char INPUTS[4][65] = {
    "bb8e1bbcf3c48f62c08db243652ae55d3e5586053fca77102994f23ad95491b3",
    "7e945f34d78785b8a3ef44d0df5a1a97d6b3b460409a345ca7830387a74b1dba",
    "d1232c8e8693d02368976c174e2088851b8365d0d79a9eee709c6a05a2fad539",
    "717a72348a182085109c8d3917d6c43d59b224dc6a7fc4f0483232fa6516d8b3",
};

/* Fills the bytes with a number of 32, padded or cut at its high end. */
static void read_hex(uint8_t *out, size_t length, const char *hex)
{
    for (size_t i = 0; i < 2 * length; i++) {
        const char digit = i < 64 ? hex[63 - i] : '0';
        const unsigned value = (unsigned)(digit <= '9' ? digit - '0' : digit - 'a' + 10);
        uint8_t *const byte = &out[length - 1 - i / 2];
        *byte = (uint8_t)(i % 2 ? *byte | value << 4 : value);
    }
}

static int same(const uint8_t *a, const uint8_t *b)
{
    size_t count = 0;
    while (count < CW_HMAC_BYTES && a[count] == b[count])
        count++;
    return count == CW_HMAC_BYTES;
}

typedef struct {
    uint8_t confirmP[CW_HMAC_BYTES], confirmV[CW_HMAC_BYTES], provers_key[CW_HMAC_BYTES], verifiers_key[CW_HMAC_BYTES];
} outcome;

/* Returns 1 if both sides accept. With `mistyped`, the prover has another w1 than the record was made from. */
static int exchange(outcome *out, int mistyped)
{
    uint8_t inputs[4][SPAKE2PLUS_RANDOM_BYTES], shareV[CW_ELEMENT_BYTES];
    spake2plus_password password;
    spake2plus_record record;
    spake2plus_prover prover;
    spake2plus_verifier verifier;
    for (size_t i = 0; i < 4; i++)
        read_hex(inputs[i], sizeof inputs[i], INPUTS[i]);
    SECRET(inputs);
    spake2plus_register(&password, &record, inputs[0], inputs[1]);
    if (mistyped)
        password.w1 = password.w0;

    if (spake2plus_start(&prover, &password, inputs[2])
        || spake2plus_respond(&verifier, shareV, out->confirmV, &NAMES, &record, prover.shareP, inputs[3])
        || spake2plus_confirm(out->provers_key, out->confirmP, &prover, &NAMES, &password, shareV, out->confirmV)
        || spake2plus_accept(out->verifiers_key, &verifier, out->confirmP))
        return 0;
    PUBLIC(out->provers_key);
    PUBLIC(out->verifiers_key);
    return 1;
}

#ifdef RFC_9383
static int is(const uint8_t *bytes, const char *hex)
{
    uint8_t expected[32];
    read_hex(expected, sizeof expected, hex);
    return same(bytes, expected);
}
#endif

int main(void)
{
    outcome out;
    int ok = board_report("a wrong password is refused", !exchange(&out, 1));
    ok &= board_report("both sides have one key", exchange(&out, 0) && same(out.provers_key, out.verifiers_key));
#ifdef RFC_9383
    /* Each of these is a hash of the whole transcript, and so of both shares, Z and V. */
    ok &= board_report("the results are those of RFC 9383",
                       is(out.confirmP, "926cc713504b9b4d76c9162ded04b5493e89109f6d89462cd33adc46fda27527")
                           && is(out.confirmV, "9747bcc4f8fe9f63defee53ac9b07876d907d55047e6ff2def2e7529089d3e68")
                           && is(out.provers_key, "0c5f8ccd1413423a54f6c1fb26ff01534a87f893779c6e68666d772bfd91f3e7"));
#endif
    return !ok;
}
