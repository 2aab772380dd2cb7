/* A battery charger, for docs/tutorial.md. It has two mistakes, which the tutorial finds and fixes. */
#include <stdbool.h>

/* Provided by the board. */
int read_celsius(void);
void report_stall(void);

/* Charge only on mains power, and only below 80% unless the user asks for a full charge. */
bool should_charge(bool plugged_in, int percent, bool full_charge)
{
    return plugged_in && (percent < 80 || full_charge);
}

/* The cells may be charged from 0 to 45 degrees. */
bool temperature_ok(void)
{
    int celsius = read_celsius();
    return celsius >= 0 || celsius <= 45;
}

/* Returns -1 if no current flows. */
int minutes_left(unsigned short missing_mah, unsigned short current_ma)
{
    if (current_ma == 0) {
        report_stall();
    }
    return 60 * missing_mah / current_ma;
}
