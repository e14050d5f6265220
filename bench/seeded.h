/* The seed with a given number. */
#include <stdint.h>
#include <string.h>

static inline const uint8_t *numbered_seed(unsigned number)
{
    static uint8_t seed[32];
    for (size_t i = 0; i < 4; i++)
        seed[31 - i] = (uint8_t)(number >> 8 * i);
    return seed;
}
