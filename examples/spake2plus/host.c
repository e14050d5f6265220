/* On a host, this stands in for the board. */
#include <stdio.h>

int board_report(const char *step, int ok);
int board_report(const char *step, int ok)
{
    printf("%s: %s\n", step, ok ? "ok" : "FAILED");
    return ok;
}
