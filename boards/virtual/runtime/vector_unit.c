// The ESP32-S3's vector loads and stores of floats, on an emulated core that lacks them.
//
// The first time that one runs it raises SIGILL, and the handler replaces it with a jump to a stub
// of scalar instructions. The cycle model counts jump and stub as one instruction, and the handler
// as none. A jump does not close a hardware loop, so none of them may be a loop's last instruction.
#include <stdbool.h>

#include "../hardware.h"

#define INLINE static inline __attribute__((always_inline))

enum { SIGILL = 4, SA_SIGINFO = 4, LONGEST_STUB = 64, JUMP_REACH = 128 * 1024 };
enum { ILL = 0, ADD = 0x800000, ADDI = 0xc002, BBSI = 0xe007, LSI = 0x03, SSI = 0x4003, J = 0x06 };

typedef struct {
    int count, floats[4];  // the registers, from the lowest address up
    int base, step;        // the step is a register or a number of bytes
    bool stores, steps_by_register;
    int length;
} transfer_t;

// From board.ld. There are stubs on each side of the executable RAM, so that a jump reaches some.
extern uint8_t handler_start[], low_stubs[], low_stubs_end[], high_stubs[], high_stubs_end[];
static uint8_t *next_low, *next_high;

int set_signal_action(int signal, const uintptr_t *action);

INLINE uint8_t *emit(uint8_t *at, uint32_t instruction) {
    at[0] = instruction, at[1] = instruction >> 8, at[2] = instruction >> 16;
    return at + 3;
}

INLINE uint8_t *emit_jump(uint8_t *at, const uint8_t *to) {
    return emit(at, J | (uint32_t)(to - at - 4) << 6);
}

INLINE bool decode(const uint8_t *code, transfer_t *t) {
    uint32_t w = code[0] | code[1] << 8 | code[2] << 16 | (uint32_t)code[3] << 24;
    t->base = w >> 4 & 15, t->step = w >> 8 & 15, t->count = 2, t->length = 4;
    t->floats[0] = w >> 20 & 15, t->floats[1] = w >> 12 & 15;
    t->floats[2] = (w & 1) | (w >> 15 & 14), t->floats[3] = (w >> 19 & 1) | (w >> 23 & 14);
    if ((w & 0xe000000e) == 0x8000000e) {  // ee.ldf.128 and ee.stf.128, .ip and .xp
        t->count = 4, t->stores = w >> 28 & 1, t->steps_by_register = w >> 27 & 1;
        if (!t->steps_by_register) t->step = (int8_t)(t->step << 4);
    } else if ((w & 0xfc000c0e) == 0xe000040e) {  // ee.ldf.64.ip and ee.stf.64.ip
        t->stores = w >> 9 & 1, t->steps_by_register = false;
        t->step = 8 * (int8_t)((w >> 8 & 1) | (w & 1) << 1 | (w >> 14 & 0x3c) | (w >> 18 & 0xc0));
    } else if ((w & 0x0e000f) == 0x060000) {  // ee.ldf.64.xp and ee.stf.64.xp
        t->stores = w >> 16 & 1, t->steps_by_register = true, t->length = 3;
    } else {
        return false;
    }
    return true;
}

// The chip drops the low bits of a misaligned address in silence. A stub goes to `trap`.
INLINE uint8_t *emit_transfer(uint8_t *at, const transfer_t *t, const uint8_t *trap) {
    int base = t->base;
    for (int bit = 0; 1 << bit < 4 * t->count; bit++)
        at = emit(at, BBSI | ((trap - at - 4) & 255) << 16 | base << 8 | bit << 4);
    for (int i = 0; i < t->count; i++)
        at = emit(at, (t->stores ? SSI : LSI) | i << 16 | base << 8 | t->floats[i] << 4);
    if (t->steps_by_register) return emit(at, ADD | base << 12 | base << 8 | t->step << 4);
    for (int left = t->step, part; left; left -= part) {
        part = left > 127 ? 127 : left < -128 ? -128 : left;
        at = emit(at, ADDI | (part & 255) << 16 | base << 8 | base << 4);
    }
    return at;
}

__attribute__((section(".vector_handler"))) static void on_illegal(int signal, uint8_t **info) {
    uint8_t *code = info[3];
    bool is_low = code - low_stubs < JUMP_REACH - 8;
    uint8_t **next = is_low ? &next_low : &next_high, *trap = *next;
    transfer_t transfer;
    if (!decode(code, &transfer) || trap + LONGEST_STUB > (is_low ? low_stubs_end : high_stubs_end)) {
        static const uintptr_t by_default[5];
        set_signal_action(SIGILL, by_default);  // so the instruction now stops the board
        return;
    }
    uint8_t *stub = emit(trap, ILL);
    *next = emit_jump(emit_transfer(stub, &transfer, trap), code + transfer.length);
    emit_jump(code, stub);
}

void start_vector_unit(void) {
    static const uintptr_t action[5] = {(uintptr_t)on_illegal, SA_SIGINFO};
    next_low = low_stubs, next_high = high_stubs;
    HW(HW_VECTOR_STUBS, 0, handler_start, low_stubs_end);
    HW(HW_VECTOR_STUBS, 1, high_stubs, high_stubs_end);
    set_signal_action(SIGILL, action);
}
