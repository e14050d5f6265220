/* SPAKE2+, in the symbols of RFC 9383. The kit reads only elements of order n, so no cofactor needs clearing. */
#include "spake2plus.h"

/* Under Valgrind, this says that a value which came from secrets is sent to the peer, or otherwise shows. */
#ifdef CW_VALGRIND
#include <valgrind/memcheck.h>
#define PUBLISH(address, length) ((void)VALGRIND_MAKE_MEM_DEFINED(address, length))
#else
#define PUBLISH(address, length) ((void)0)
#endif

typedef struct {
    uint8_t confirmP[CW_HMAC_BYTES], confirmV[CW_HMAC_BYTES], K_shared[CW_HMAC_BYTES];
} keys;

/* The kit wipes its own stack. What the caller holds, the caller wipes. */
static void forget(void *memory, size_t length)
{
    for (volatile uint8_t *byte = memory; length > 0; length--)
        *byte++ = 0;
}

static void copy(uint8_t *to, const uint8_t *from, size_t length)
{
    while (length-- > 0)
        *to++ = *from++;
}

/* Only the verdict shows, and not the place of a difference. */
static int differ(const uint8_t *a, const uint8_t *b, size_t length)
{
    uint8_t any = 0;
    while (length-- > 0)
        any |= *a++ ^ *b++;
    int verdict = (int)((any + 255u) >> 8);
    PUBLISH(&verdict, sizeof verdict);
    return verdict;
}

/* Section 4 gives M and N for P-256. On another curve they are hashes of its generator, so that nobody knows their
 * logarithms. Two points and the generator tell the curve. */
static int fixed_points(cw_element *M, cw_element *N)
{
    static const uint8_t of_p256[3][66] = {
        "\x04\x6b\x17\xd1\xf2\xe1\x2c\x42\x47\xf8\xbc\xe6\xe5\x63\xa4\x40\xf2\x77\x03\x7d\x81\x2d\xeb\x33\xa0\xf4\xa1"
        "\x39\x45\xd8\x98\xc2\x96\x4f\xe3\x42\xe2\xfe\x1a\x7f\x9b\x8e\xe7\xeb\x4a\x7c\x0f\x9e\x16\x2b\xce\x33\x57\x6b"
        "\x31\x5e\xce\xcb\xb6\x40\x68\x37\xbf\x51\xf5",
        "\x04\x88\x6e\x2f\x97\xac\xe4\x6e\x55\xba\x9d\xd7\x24\x25\x79\xf2\x99\x3b\x64\xe1\x6e\xf3\xdc\xab\x95\xaf\xd4"
        "\x97\x33\x3d\x8f\xa1\x2f\x5f\xf3\x55\x16\x3e\x43\xce\x22\x4e\x0b\x0e\x65\xff\x02\xac\x8e\x5c\x7b\xe0\x94\x19"
        "\xc7\x85\xe0\xca\x54\x7d\x55\xa1\x2e\x2d\x20",
        "\x04\xd8\xbb\xd6\xc6\x39\xc6\x29\x37\xb0\x4d\x99\x7f\x38\xc3\x77\x07\x19\xc6\x29\xd7\x01\x4d\x49\xa2\x4b\x4f"
        "\x98\xba\xa1\x29\x2b\x49\x07\xd6\x0a\xa6\xbf\xad\xe4\x50\x08\xa6\x36\x33\x7f\x51\x68\xc6\x4d\x9b\xd3\x60\x34"
        "\x80\x8c\xd5\x64\x49\x0b\x1e\x65\x6e\xdb\xe7",
    };
    static const uint8_t one = 1, tag_of_M[] = "SPAKE2+ example, point M", tag_of_N[] = "SPAKE2+ example, point N";
    uint8_t generator[CW_ELEMENT_BYTES];
    cw_scalar k;
    cw_element P;
    cw_scalar_reduce(&k, &one, 1);
    cw_element_mul_generator(&P, &k);
    if (cw_element_from_bytes(M, of_p256[0], 65) == 0 && cw_element_equal(M, &P)
        && cw_element_from_bytes(M, of_p256[1], 65) == 0 && cw_element_from_bytes(N, of_p256[2], 65) == 0)
        return 0;
    cw_element_to_bytes(generator, &P);
    return cw_hash_to_curve(M, generator, sizeof generator, tag_of_M, sizeof tag_of_M - 1)
           || cw_hash_to_curve(N, generator, sizeof generator, tag_of_N, sizeof tag_of_N - 1);
}

/* The share is k P + w0 blind. */
static void make_share(uint8_t *share, const cw_scalar *k, const cw_scalar *w0, const cw_element *blind)
{
    cw_element sum, mask;
    cw_element_mul_generator(&sum, k);
    cw_element_mul(&mask, w0, blind);
    cw_element_add(&sum, &sum, &mask);
    cw_element_to_bytes(share, &sum);
    PUBLISH(share, CW_ELEMENT_BYTES);
    forget(&mask, sizeof mask);
}

/* r is the peer's share, less w0 blind. */
static int open_share(cw_element *r, const uint8_t *share, const cw_scalar *w0, const cw_element *blind)
{
    cw_element mask;
    if (cw_element_from_bytes(r, share, CW_ELEMENT_BYTES) != 0 || cw_element_is_identity(r))
        return 1;
    cw_element_mul(&mask, w0, blind);
    cw_element_sub(r, r, &mask);
    forget(&mask, sizeof mask);
    return 0;
}

/* Each part of the transcript follows its length, in eight bytes with the lowest first. */
static void append(cw_hash *TT, const uint8_t *bytes, size_t length)
{
    uint8_t prefix[8];
    for (size_t i = 0, rest = length; i < sizeof prefix; i++, rest >>= 8)
        prefix[i] = (uint8_t)rest;
    cw_hash_update(TT, prefix, sizeof prefix);
    cw_hash_update(TT, bytes, length);
}

static void append_element(cw_hash *TT, const cw_element *a)
{
    uint8_t bytes[CW_ELEMENT_BYTES];
    cw_element_to_bytes(bytes, a);
    append(TT, bytes, sizeof bytes);
    forget(bytes, sizeof bytes);
}

/* Sections 3.3 and 3.4. The points are M, N, Z and V. The hash does not wipe the stack, but HKDF then does. */
static int derive(keys *out, const spake2plus_names *names, const uint8_t *shareP, const uint8_t *shareV,
                  const cw_element *points, const cw_scalar *w0)
{
    static const uint8_t for_confirming[] = "ConfirmationKeys", for_sharing[] = "SharedKey";
    struct {
        uint8_t w0[CW_SCALAR_BYTES], K_main[CW_HASH_BYTES], K_confirm[2][CW_HMAC_BYTES];
    } v;
    cw_hash TT;
    cw_hash_start(&TT);
    append(&TT, names->context.bytes, names->context.length);
    append(&TT, names->prover.bytes, names->prover.length);
    append(&TT, names->verifier.bytes, names->verifier.length);
    append_element(&TT, &points[0]);
    append_element(&TT, &points[1]);
    append(&TT, shareP, CW_ELEMENT_BYTES);
    append(&TT, shareV, CW_ELEMENT_BYTES);
    append_element(&TT, &points[2]);
    append_element(&TT, &points[3]);
    cw_scalar_to_bytes(v.w0, w0);
    append(&TT, v.w0, sizeof v.w0);
    cw_hash_finish(v.K_main, &TT);

    int failed = cw_hkdf((uint8_t *)v.K_confirm, sizeof v.K_confirm, NULL, 0, v.K_main, sizeof v.K_main, for_confirming,
                         sizeof for_confirming - 1);
    failed |= cw_hkdf(out->K_shared, CW_HMAC_BYTES, NULL, 0, v.K_main, sizeof v.K_main, for_sharing,
                      sizeof for_sharing - 1);
    cw_hmac(out->confirmP, v.K_confirm[0], CW_HMAC_BYTES, shareV, CW_ELEMENT_BYTES);
    cw_hmac(out->confirmV, v.K_confirm[1], CW_HMAC_BYTES, shareP, CW_ELEMENT_BYTES);
    forget(&v, sizeof v);
    return failed;
}

void spake2plus_register(spake2plus_password *password, spake2plus_record *record, const uint8_t *w0s,
                         const uint8_t *w1s)
{
    cw_scalar_reduce(&password->w0, w0s, SPAKE2PLUS_RANDOM_BYTES);
    cw_scalar_reduce(&password->w1, w1s, SPAKE2PLUS_RANDOM_BYTES);
    record->w0 = password->w0;
    cw_element_mul_generator(&record->L, &password->w1);
}

int spake2plus_start(spake2plus_prover *state, const spake2plus_password *password, const uint8_t *random)
{
    cw_element M, N;
    if (fixed_points(&M, &N) != 0)
        return 1;
    cw_scalar_reduce(&state->x, random, SPAKE2PLUS_RANDOM_BYTES);
    make_share(state->shareP, &state->x, &password->w0, &M);
    return 0;
}

int spake2plus_respond(spake2plus_verifier *state, uint8_t *shareV, uint8_t *confirmV, const spake2plus_names *names,
                       const spake2plus_record *record, const uint8_t *shareP, const uint8_t *random)
{
    struct {
        cw_element points[4];
        cw_scalar y;
        keys derived;
    } v;
    cw_element *const M = &v.points[0], *const N = M + 1, *const Z = M + 2, *const V = M + 3;
    int failed = fixed_points(M, N) || open_share(Z, shareP, &record->w0, M);
    if (!failed) {
        cw_scalar_reduce(&v.y, random, SPAKE2PLUS_RANDOM_BYTES);
        make_share(shareV, &v.y, &record->w0, N);
        cw_element_mul(Z, &v.y, Z);
        cw_element_mul(V, &v.y, &record->L);
        failed = derive(&v.derived, names, shareP, shareV, v.points, &record->w0);
        copy(confirmV, v.derived.confirmV, CW_HMAC_BYTES);
        PUBLISH(confirmV, CW_HMAC_BYTES);
        copy(state->confirmP, v.derived.confirmP, CW_HMAC_BYTES);
        copy(state->K_shared, v.derived.K_shared, CW_HMAC_BYTES);
    }
    forget(&v, sizeof v);
    return failed;
}

int spake2plus_confirm(uint8_t *key, uint8_t *confirmP, spake2plus_prover *state, const spake2plus_names *names,
                       const spake2plus_password *password, const uint8_t *shareV, const uint8_t *confirmV)
{
    struct {
        cw_element points[4];
        keys derived;
    } v;
    cw_element *const M = &v.points[0], *const N = M + 1, *const Z = M + 2, *const V = M + 3;
    int failed = fixed_points(M, N) || open_share(Z, shareV, &password->w0, N);
    if (!failed) {
        cw_element_mul(V, &password->w1, Z);
        cw_element_mul(Z, &state->x, Z);
        failed = derive(&v.derived, names, state->shareP, shareV, v.points, &password->w0)
                 || differ(v.derived.confirmV, confirmV, CW_HMAC_BYTES);
    }
    if (!failed) {
        copy(key, v.derived.K_shared, CW_HMAC_BYTES);
        copy(confirmP, v.derived.confirmP, CW_HMAC_BYTES);
        PUBLISH(confirmP, CW_HMAC_BYTES);
    }
    forget(&v, sizeof v);
    forget(state, sizeof *state);
    return failed;
}

int spake2plus_accept(uint8_t *key, spake2plus_verifier *state, const uint8_t *confirmP)
{
    static const uint8_t wiped[CW_HMAC_BYTES] = {0}; /* A state that was used must not accept zeros. */
    const int failed = differ(state->confirmP, confirmP, CW_HMAC_BYTES) || !differ(confirmP, wiped, CW_HMAC_BYTES);
    if (!failed)
        copy(key, state->K_shared, CW_HMAC_BYTES);
    forget(state, sizeof *state);
    return failed;
}
