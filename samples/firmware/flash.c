// A driver that erases pages of flash memory.
#include "chip.h"

void log_fault(int code);

static volatile uint8_t is_erased;

int flash_unlock(void) {
  if (FLASH->CONTROL & FLASH_CONTROL_LOCK) {
    FLASH->KEY = 0x45670123;
    FLASH->KEY = 0xCDEF89AB;
    if (FLASH->CONTROL & FLASH_CONTROL_LOCK) {
      log_fault(3);
      return -1;
    }
  }
  return 0;
}

int flash_wait(void) {
  for (int tries = 0; FLASH->STATUS & FLASH_STATUS_BUSY; ++tries) {
    if (tries == 100000) return -1;
  }
  return 0;
}

void FLASH_IRQHandler(void) {
  is_erased = 1;
}

void flash_erase(uint32_t address) {
  const uint32_t were_disabled = disable_interrupts();
  is_erased = 0;
  FLASH->ADDRESS = address;
  FLASH->CONTROL |= FLASH_CONTROL_ERASE;
  if (!were_disabled) enable_interrupts();
  while (!is_erased) {
  }
}
