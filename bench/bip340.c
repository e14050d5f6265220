/* BIP-340 on messages of 32 bytes, beside LIBSECP256K1.
 * Ours takes bytes, so it lifts the key in each verification, and derives it for each signature. The peer signs with a
 * pair of keys that is made beforehand. It verifies both with a key that is parsed beforehand, and from the bytes. */
#include "timing.h"

#include <string.h>

#include "cw.h"

/* A processor would learn the branches of one verification by heart. So each side takes turns among many. */
static uint8_t secret[32] = {1, 2, 3}, key[32], message[32], auxiliary[32], signatures[256][64], ours[64];

static void our_sign(void) { require(!cw_bip340_sign(ours, secret, message, 32, auxiliary), "our signing failed"); }
static void our_verify(void) { require(!cw_bip340_verify(signatures[++message[0]], key, message, 32), "ours refused"); }

#ifdef LIBSECP256K1
#include <secp256k1_preallocated.h>
#include <secp256k1_schnorrsig.h>

static secp256k1_context *context;
static secp256k1_keypair pair;
static secp256k1_xonly_pubkey parsed;
static uint8_t theirs[64];

static void their_sign(void)
{
    require(secp256k1_schnorrsig_sign32(context, theirs, message, &pair, auxiliary), "their signing failed");
}

static void their_verify(void)
{
    require(secp256k1_schnorrsig_verify(context, signatures[++message[0]], message, 32, &parsed), "theirs refused");
}

static void their_verify_from_bytes(void)
{
    require(secp256k1_xonly_pubkey_parse(context, &parsed, key), "they refused the key");
    their_verify();
}

static void start_the_peer(void)
{
    const unsigned uses = SECP256K1_CONTEXT_SIGN | SECP256K1_CONTEXT_VERIFY;
    context = secp256k1_context_preallocated_create(malloc(secp256k1_context_preallocated_size(uses)), uses);
    require(secp256k1_keypair_create(context, &pair, secret), "they refused the secret");
    their_verify_from_bytes();
    our_sign();
    their_sign();
    require(memcmp(ours, theirs, 64) == 0, "the kit and its peer disagree");
}
#endif

int main(void)
{
    job jobs[] = {
        {"sign", "ours", our_sign, 0, 0},
        {"verify", "ours", our_verify, 0, 0},
        {"parse-and-verify", "ours", our_verify, 0, 0},
#ifdef LIBSECP256K1
        {"sign", "peer", their_sign, 0, 0},
        {"verify", "peer", their_verify, 0, 0},
        {"parse-and-verify", "peer", their_verify_from_bytes, 0, 0},
#endif
    };
    require(!cw_bip340_public_key(key, secret), "our public key failed");
    for (size_t i = 0; i < 256; i++)
        require(!cw_bip340_sign(signatures[++message[0]], secret, message, 32, auxiliary), "our signing failed");
#ifdef LIBSECP256K1
    start_the_peer();
#endif
    time_jobs(jobs, sizeof jobs / sizeof *jobs, 150);
    return 0;
}
