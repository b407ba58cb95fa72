// The REPL's serial port.
#include "port.h"
#include "py/mphal.h"
#include "py/stream.h"

int mp_interrupt_char = -1;

void mp_hal_set_interrupt_char(int character) {
    MP_STATE_VM(mp_kbd_exception).traceback_data = NULL;
    mp_interrupt_char = character;
}

void serial_start(void) {
    hw_interrupt_t interrupt = {
        .character = (uintptr_t)&mp_interrupt_char,
        .pending_exception = (uintptr_t)&MP_STATE_THREAD(mp_pending_exception),
        .scheduler_state = (uintptr_t)&MP_STATE_VM(sched_state),
        .exception = (uintptr_t)&MP_STATE_VM(mp_kbd_exception),
        .idle = MP_SCHED_IDLE,
        .pending = MP_SCHED_PENDING,
    };
    HW(HW_SERIAL_START, &interrupt, 0, 0);
}

int mp_hal_stdin_rx_chr(void) {
    for (;;) {
        mp_handle_pending(true);
        int character = HW(HW_SERIAL_READ, 0, 0, 0);
        if (character >= 0) return character;
    }
}

mp_uint_t mp_hal_stdout_tx_strn(const char *text, size_t bytes) {
    HW(HW_SERIAL_WRITE, text, bytes, 0);
    return bytes;
}

uintptr_t mp_hal_stdio_poll(uintptr_t events) {
    return events & (MP_STREAM_POLL_WR | (HW(HW_SERIAL_READY, 0, 0, 0) ? MP_STREAM_POLL_RD : 0));
}
