/* The mean time of cw_cm. The arguments are D, the first seed's number and how many seeds. */
#include "timing.h"

#include "cw.h"
#include "seeded.h"

int main(int argc, char **argv)
{
    require(argc == 4, "usage: benchmark D FIRST COUNT");
    unsigned D = (unsigned)atoi(argv[1]), first = (unsigned)atoi(argv[2]), count = (unsigned)atoi(argv[3]);
    cw_params params;
    double start = microseconds();
    for (unsigned i = first; i < first + count; i++)
        require(cw_cm(&params, D, numbered_seed(i), NULL) == 0, "cw_cm failed");
    printf("cm\tours\t%.6g\n", (microseconds() - start) / count);
    return 0;
}
