/* SPAKE2+ (RFC 9383) on any kit that has the parts hash, hash-to-curve and hkdf.
 *
 * A prover who knows a password and a verifier who keeps only a record of it agree on a key. On P-256 this is the RFC's
 * suite P256-SHA256-HKDF-SHA256-HMAC-SHA256. Functions return 0 on success. */
#include "cw.h"

#define SPAKE2PLUS_RANDOM_BYTES (CW_SCALAR_BYTES + 16)

typedef struct {
    const uint8_t *bytes;
    size_t length;
} spake2plus_string;

/* Both sides must have the same. */
typedef struct {
    spake2plus_string context, prover, verifier;
} spake2plus_names;

typedef struct {
    cw_scalar w0, w1;
} spake2plus_password;

typedef struct {
    cw_scalar w0;
    cw_element L;
} spake2plus_record;

typedef struct {
    cw_scalar x;
    uint8_t shareP[CW_ELEMENT_BYTES];
} spake2plus_prover;

typedef struct {
    uint8_t confirmP[CW_HMAC_BYTES], K_shared[CW_HMAC_BYTES];
} spake2plus_verifier;

/* w0s and w1s are the two halves of what a slow password hash gave. Each has SPAKE2PLUS_RANDOM_BYTES bytes. */
void spake2plus_register(spake2plus_password *password, spake2plus_record *record, const uint8_t *w0s,
                         const uint8_t *w1s);

/* The prover sends state->shareP. `random` has SPAKE2PLUS_RANDOM_BYTES fresh bytes, as it has below. */
int spake2plus_start(spake2plus_prover *state, const spake2plus_password *password, const uint8_t *random);

/* The verifier sends shareV and confirmV. */
int spake2plus_respond(spake2plus_verifier *state, uint8_t *shareV, uint8_t *confirmV, const spake2plus_names *names,
                       const spake2plus_record *record, const uint8_t *shareP, const uint8_t *random);

/* The prover gets the key, and sends confirmP. Its state is wiped. */
int spake2plus_confirm(uint8_t *key, uint8_t *confirmP, spake2plus_prover *state, const spake2plus_names *names,
                       const spake2plus_password *password, const uint8_t *shareV, const uint8_t *confirmV);

/* The verifier gets the key. Its state is wiped. */
int spake2plus_accept(uint8_t *key, spake2plus_verifier *state, const uint8_t *confirmP);
