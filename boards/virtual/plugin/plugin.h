// What the plugin's parts offer one another.
#pragma once
#include <stdbool.h>

#include "../hardware.h"
#include "qemu.h"

// plugin.c
void *board_memory(uint32_t address);

// cycles.c
void cycles_instrument(qemu_block_t *block);
void cycles_set_stubs(bool second, uint32_t start, uint32_t end);
uint64_t cycles_elapsed(void);

// calls.c
enum { CALL_SLOTS = 1 << 20 };
typedef struct {
    uint32_t caller, function;  // a slot, and an address; slot 0 is the root
    uint64_t count, cycles;
} call_t;
void calls_start(call_t *slots);
void calls_enter(uint32_t function, uint32_t return_address);
void calls_return(uint32_t address);
void calls_charge(uint32_t cycles);

// profile.c
enum { CODE_START = 0x400000, CODE_BYTES = 0x200000 };  // as in board.ld
bool profile_open(const char *path);
uint64_t *profile_counter(uint32_t address);  // NULL when no profile is being taken
void profile_code_loaded(uint32_t address, uint32_t bytes);

// serial.c
void serial_start(const hw_interrupt_t *interrupt);
int serial_read(void);
bool serial_ready(void);
void serial_write(const char *data, size_t bytes);
bool serial_wait_for_interrupt(uint32_t microseconds);

// flash.c
void flash_set_size(uint32_t bytes);
int32_t flash_request(hw_request_t request, uint32_t a, uint32_t b, uint32_t c);
