// The virtual board's hardware: what a program on the emulated core can ask of the QEMU plugin.
// A request is a `syscall` instruction with a number that Linux does not use.
#pragma once
#include <stdint.h>

enum { HW_CYCLES_PER_US = 240, HW_NAME_MAX = 255, HW_BLOCK_BYTES = 4096 };

// Arguments -> result. File requests give -errno on failure.
typedef enum {
    HW_FIRST_REQUEST = 1000,
    HW_CYCLES = HW_FIRST_REQUEST,  // (uint32_t *low_bits) -> 0, or -1 if the model is off
    HW_UPTIME,                     // (hw_uptime_t *)
    HW_SLEEP,                      // (microseconds); Ctrl-C ends it early
    HW_CODE_LOADED,                // (address, bytes)
    HW_POWER_OFF,                  // (exit status)

    HW_SERIAL_START,  // (hw_interrupt_t *)
    HW_SERIAL_READ,   // () -> a byte, or -1 when Ctrl-C is pending
    HW_SERIAL_READY,  // () -> whether a byte is waiting
    HW_SERIAL_WRITE,  // (data, bytes)

    HW_MOUNT,   // () closes all files and goes to the root
    HW_OPEN,    // (path, HW_READABLE | ...) -> file
    HW_CLOSE,   // (file)
    HW_READ,    // (file, data, bytes) -> bytes
    HW_WRITE,   // (file, data, bytes) -> bytes
    HW_SEEK,    // (file, offset, whence) -> position
    HW_STAT,    // (path, hw_entry_t *)
    HW_NEXT,    // (folder, hw_entry_t *) -> whether there is an entry after the one given
    HW_MKDIR,   // (path)
    HW_REMOVE,  // (path)
    HW_RENAME,  // (path, new path)
    HW_CHDIR,   // (path)
    HW_GETCWD,  // (text, bytes)
    HW_BLOCKS,  // (only the free ones?) -> blocks

    HW_VECTOR_STUBS,  // (0 or 1, start, end) of code that stands in for vector instructions
    HW_END_OF_REQUESTS,
} hw_request_t;

enum { HW_READABLE = 1, HW_WRITABLE = 2, HW_CREATE = 4, HW_EMPTY = 8, HW_APPEND = 16, HW_NEW = 32 };
enum { HW_MAX_OPEN_FILES = 128 };

typedef struct {
    uint32_t seconds, microseconds;
} hw_uptime_t;

typedef struct {
    uint32_t is_folder, bytes, modified;
    char name[HW_NAME_MAX + 1];
} hw_entry_t;

// The plugin stands in for the UART's interrupt handler. On the byte at `character` it does what
// mp_sched_keyboard_interrupt does, at these addresses, so watching for Ctrl-C costs no cycles.
typedef struct {
    uint32_t character, pending_exception, scheduler_state;  // of an int32, a word and an int16
    uint32_t exception;
    int32_t idle, pending;
} hw_interrupt_t;

#ifdef __XTENSA__
int32_t hw_request(hw_request_t request, uintptr_t a, uintptr_t b, uintptr_t c);
void start_vector_unit(void);  // call it again whenever the executable RAM is emptied
#define HW(request, a, b, c) hw_request(request, (uintptr_t)(a), (uintptr_t)(b), (uintptr_t)(c))
#endif
