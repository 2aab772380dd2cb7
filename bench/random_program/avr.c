// The driver's platform on an ATmega1284P under simavr, which prints what the serial port sends.
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/sleep.h>
#include <stdio.h>

#include "platform.h"
#include "program.h"

extern char __heap_start;

static int send(char letter, FILE* stream) {
  loop_until_bit_is_set(UCSR0A, UDRE0);
  UDR0 = letter;
  return 0;
}

static FILE serial_port = FDEV_SETUP_STREAM(send, NULL, _FDEV_SETUP_WRITE);

int start_platform(void) {
  UCSR0B = _BV(TXEN0);
  stdout = &serial_port;
  // The registers lie in the free memory between the variables and the stack.
  return &__heap_start <= (char*)REGISTERS;
}

// simavr ends when the processor sleeps and nothing can wake it.
int stop_platform(void) {
  cli();
  sleep_mode();
  return 0;
}

int is_mutex_free(void) {
  return 1;
}

void __assert(const char* function, const char* file, int line, const char* text) {
  fail_assertion();
}
