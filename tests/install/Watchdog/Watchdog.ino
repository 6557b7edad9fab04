// A sketch that owns the watchdog and a timer, whose interrupts keep coming during an exchange.
#include <avr/wdt.h>
#include <pqlizard.h>

#include "exchange.h"

static volatile uint16_t barks, ticks;

ISR(WDT_vect)
{
    barks++;
    WDTCSR |= _BV(WDIE);
}

ISR(TIMER1_OVF_vect)
{
    ticks++;
}

static void show(const char *label, const uint8_t *bytes, size_t length)
{
    Serial.print(label);
    Serial.print('=');
    for (size_t i = 0; i < length; i++) {
        Serial.print(bytes[i] >> 4, HEX);
        Serial.print(bytes[i] & 15, HEX);
    }
    Serial.println();
}

static void showCount(const char *label, uint16_t count)
{
    show(label, (const uint8_t *)&count, sizeof count);
}

void setup()
{
    Serial.begin(115200);
    noInterrupts();
    WDTCSR = _BV(WDCE) | _BV(WDE);
    WDTCSR = _BV(WDIE); // every 16 ms
    TCCR1A = 0;
    TCCR1B = _BV(CS10); // every 4.096 ms
    TIMSK1 = _BV(TOIE1);
    interrupts();

    exchange(show);

    noInterrupts();
    const uint16_t counts[] = {barks, ticks, (uint16_t)millis()};
    interrupts();
    showCount("barks", counts[0]);
    showCount("ticks", counts[1]);
    showCount("milliseconds", counts[2]);
}

void loop()
{
}
