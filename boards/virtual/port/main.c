// Start-up, memory and resets. Arguments: HEAP_BYTES EXECUTABLE_BYTES MACHINE_NAME HAS_VECTORS.
#include <string.h>

#include "port.h"
#include "py/builtin.h"
#include "py/gc.h"
#include "py/mphal.h"
#include "py/objstr.h"
#include "py/persistentcode.h"
#include "py/stackctrl.h"
#include "shared/readline/readline.h"
#include "shared/runtime/pyexec.h"

enum { STACK_BYTES = 16 * 1024, STACK_MARGIN = 1024, EXIT_PANIC = 4 };

void spill_windows(void);

// The largest sizes; linalg32_host/emulators/virtual_board.py refuses more.
static char heap[8 * 1024 * 1024] __attribute__((aligned(16)));
static char executable_ram[224 * 1024] __attribute__((aligned(16), section(".executable_ram")));
static size_t executable_bytes, executable_used;
mp_obj_t machine_name;

// As on the chip, only a reset frees this memory.
void *commit_native_code(void *code, unsigned bytes, void *relocations) {
    size_t rounded = (bytes + 3) & ~3;
    if (rounded > executable_bytes - executable_used) m_malloc_fail(rounded);
    void *place = executable_ram + executable_used;
    executable_used += rounded;
    if (relocations) mp_native_relocate(relocations, code, (uintptr_t)place);
    HW(HW_CODE_LOADED, place, bytes, 0);
    return memcpy(place, code, bytes);
}

void gc_collect(void) {
    gc_collect_start();
    spill_windows();
    volatile uintptr_t here = (uintptr_t)&here - 64;
    gc_collect_root((void **)here, ((uintptr_t)MP_STATE_THREAD(stack_top) - here) / 4);
    gc_collect_end();
    close_collected_files();
}

void abort(void) {
    for (;;) HW(HW_POWER_OFF, EXIT_PANIC, 0, 0);
}

void nlr_jump_fail(void *exception) {
    abort();
}

static size_t number(const char *digits) {
    size_t value = 0;
    while (*digits) value = 10 * value + *digits++ - '0';
    return value;
}

// The core fixes sys.implementation._machine when it is compiled; here its memory is writable.
static void set_machine_name(const char *name) {
    mp_obj_t implementation = mp_load_attr(MP_OBJ_FROM_PTR(&mp_module_sys), MP_QSTR_implementation);
    machine_name = mp_load_attr(implementation, MP_QSTR__machine);
    mp_obj_str_t *text = MP_OBJ_TO_PTR(machine_name);
    text->data = (const byte *)name;
    text->len = strlen(name);
}

static void run_until_soft_reset(void) {
    if (pyexec_file_if_exists("boot.py") & PYEXEC_FORCED_EXIT) return;
    bool friendly = pyexec_mode_kind == PYEXEC_MODE_FRIENDLY_REPL;
    if (friendly && pyexec_file_if_exists("main.py") & PYEXEC_FORCED_EXIT) return;
    while (!(pyexec_mode_kind == PYEXEC_MODE_RAW_REPL ? pyexec_raw_repl() : pyexec_friendly_repl())) {
    }
}

// Linux starts a program with the count of its arguments on the stack, then the arguments.
int board_main(char **stack) {
    char **arguments = stack + 2;
    size_t heap_bytes = MIN(number(arguments[0]), sizeof heap);
    executable_bytes = MIN(number(arguments[1]), sizeof executable_ram);
    serial_start();
    for (;;) {
        mp_stack_set_top(stack);
        mp_stack_set_limit(STACK_BYTES - STACK_MARGIN);
        gc_init(heap, heap + heap_bytes);
        executable_used = 0;
        if (number(arguments[3])) start_vector_unit();
        mp_init();
        set_machine_name(arguments[2]);
        mp_obj_list_append(mp_sys_path, MP_OBJ_NEW_QSTR(MP_QSTR__slash_lib));
        readline_init0();
        run_until_soft_reset();
        mp_hal_stdout_tx_str("MPY: soft reboot\r\n");
        close_all_files();
        mp_deinit();
    }
}
