/* A sum of TERMS public products on Ed25519, beside DALEK. Both sides get their terms decoded beforehand.
 * A processor would learn the branches of one sum by heart. So each side takes turns among several. */
#include "timing.h"

#include <string.h>

#include "cw.h"

#define TURNS 16

static cw_scalar scalars[TURNS][TERMS];
static cw_element elements[TERMS], sum;
static uint8_t workspace[CW_SUM_WORKSPACE_BYTES(TERMS)];

static void our_sum(void)
{
    static size_t turn;
    const cw_scalar *const k = scalars[turn++ % TURNS];
    require(!cw_element_sum_var(&sum, k, elements, TERMS, workspace, sizeof workspace), "our sum failed");
}

static void draw(cw_scalar *k)
{
    uint8_t random[48];
    for (size_t i = 0; i < sizeof random; i++)
        random[i] = (uint8_t)rand();
    cw_scalar_reduce(k, random, sizeof random);
}

#ifdef DALEK
void *dalek_terms(uint8_t scalars[][32], uint8_t points[][32], size_t count);
void dalek_sum(uint8_t *out, const void *terms);
static void *their_terms[TURNS];

static void their_sum(void)
{
    static size_t turn;
    dalek_sum(NULL, their_terms[turn++ % TURNS]);
}

static void start_the_peer(void)
{
    static uint8_t little_endian[TERMS][32], points[TERMS][32], ours[32], theirs[32];
    for (size_t turn = 0; turn < TURNS; turn++) {
        for (size_t i = 0; i < TERMS; i++) {
            cw_element_to_bytes(points[i], &elements[i]);
            cw_scalar_to_bytes(ours, &scalars[turn][i]);
            for (size_t j = 0; j < 32; j++)
                little_endian[i][j] = ours[31 - j];
        }
        their_terms[turn] = dalek_terms(little_endian, points, TERMS);
        our_sum();
        cw_element_to_bytes(ours, &sum);
        dalek_sum(theirs, their_terms[turn]);
        require(memcmp(ours, theirs, 32) == 0, "the kit and its peer disagree");
    }
}
#endif

int main(void)
{
    job jobs[] = {
        {"sum", "ours", our_sum, 0, 0},
#ifdef DALEK
        {"sum", "peer", their_sum, 0, 0},
#endif
    };
    for (size_t i = 0; i < TERMS; i++) {
        draw(&scalars[0][i]);
        cw_element_mul_generator(&elements[i], &scalars[0][i]);
        for (size_t turn = 0; turn < TURNS; turn++)
            draw(&scalars[turn][i]);
    }
#ifdef DALEK
    start_the_peer();
#endif
    time_jobs(jobs, sizeof jobs / sizeof *jobs, 150);
    return 0;
}
