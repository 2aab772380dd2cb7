// The registers and core functions of a made-up Cortex-M4 chip, as a vendor's header would have them.
#pragma once

#include <stdint.h>

typedef struct {
  volatile uint32_t KEY;
  volatile uint32_t STATUS;
  volatile uint32_t CONTROL;
  volatile uint32_t ADDRESS;
} flash_registers;

#define FLASH ((flash_registers*)0x40023C00u)
#define FLASH_STATUS_BUSY 0x1u
#define FLASH_CONTROL_ERASE 0x2u
#define FLASH_CONTROL_LOCK 0x80000000u

static inline uint32_t disable_interrupts(void) {
  uint32_t were_disabled;
  __asm__ volatile("mrs %0, primask\n\tcpsid i" : "=r"(were_disabled) : : "memory");
  return were_disabled;
}

static inline void enable_interrupts(void) {
  __asm__ volatile("cpsie i" : : : "memory");
}
