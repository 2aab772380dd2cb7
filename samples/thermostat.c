/* A room thermostat: the kind of firmware for which MC/DC evidence is owed. */
#include <stdbool.h>

typedef enum { MODE_OFF, MODE_ECO, MODE_COMFORT } Mode;

typedef struct {
    bool enabled;
    Mode mode;
    int low;
    int high;
    unsigned starts;
} Settings;

/* Provided by the board. */
int read_sensor(int channel);
void set_relay(bool closed);

bool heater_on(Settings *settings, int celsius, bool boost)
{
    if (settings->enabled && (celsius < settings->low || boost)) {
        settings->starts++;
        return true;
    }
    return false;
}

int target_celsius(Mode mode, bool away)
{
    switch (mode) {
    case MODE_COMFORT:
        return away ? 17 : 21;
    case MODE_ECO:
        return 17;
    default:
        return 5;
    }
}

bool overheated(int celsius)
{
    return celsius > 90 && celsius > 35;
}

/* Returns false if the sensor is broken. */
bool regulate(Settings *settings)
{
    int celsius = read_sensor(0);
    if (celsius < -40 || celsius > 125) {
        set_relay(false);
        return false;
    }
    set_relay(heater_on(settings, celsius, false));
    return true;
}
