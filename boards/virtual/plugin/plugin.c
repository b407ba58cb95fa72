// The QEMU plugin's entry point, its clock, and the dispatch of hardware requests.
// Options: cycles=on|off, flash=BYTES, profile=PATH.
#include "plugin.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#define EXPORT __attribute__((visibility("default")))

EXPORT int qemu_plugin_version = 1;

static uintptr_t memory_base;
static bool modelled = true;
static uint64_t started_us, idle_us;

void *board_memory(uint32_t address) {
    return (void *)(memory_base + address);
}

static uint64_t wall_clock_us(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return now.tv_sec * 1000000ull + now.tv_nsec / 1000;
}

static hw_uptime_t uptime(void) {
    uint64_t us =
        modelled ? cycles_elapsed() / HW_CYCLES_PER_US + idle_us : wall_clock_us() - started_us;
    return (hw_uptime_t){us / 1000000, us % 1000000};
}

static int32_t serve(hw_request_t request, uint32_t a, uint32_t b, uint32_t c) {
    uint64_t before;
    switch (request) {
        case HW_CYCLES:
            *(uint32_t *)board_memory(a) = cycles_elapsed();
            return modelled ? 0 : -1;
        case HW_UPTIME:
            *(hw_uptime_t *)board_memory(a) = uptime();
            return 0;
        case HW_SLEEP:
            before = wall_clock_us();
            idle_us += serial_wait_for_interrupt(a) ? wall_clock_us() - before : a;
            return 0;
        case HW_CODE_LOADED:
            profile_code_loaded(a, b);
            return 0;
        case HW_VECTOR_STUBS:
            cycles_set_stubs(a, b, c);
            return 0;
        case HW_POWER_OFF:
            _exit(a);
        case HW_SERIAL_START:
            serial_start(board_memory(a));
            return 0;
        case HW_SERIAL_READ: {
            before = wall_clock_us();
            int byte = serial_read();
            idle_us += wall_clock_us() - before;
            return byte;
        }
        case HW_SERIAL_READY:
            return serial_ready();
        case HW_SERIAL_WRITE:
            serial_write(board_memory(a), b);
            return 0;
        default:
            return flash_request(request, a, b, c);
    }
}

// A plugin cannot set registers, so the first argument says where to put the result.
static void on_syscall(uint64_t id, unsigned cpu, int64_t number, uint64_t result, uint64_t a,
                       uint64_t b, uint64_t c, uint64_t d, uint64_t e, uint64_t f, uint64_t g) {
    if (number >= HW_FIRST_REQUEST && number < HW_END_OF_REQUESTS) {
        *(int32_t *)board_memory(result) = serve(number, a, b, c);
    }
}

static void on_translation(uint64_t id, qemu_block_t *block) {
    qemu_instruction_t *first = qemu_plugin_tb_get_insn(block, 0);
    memory_base = (uintptr_t)qemu_plugin_insn_haddr(first) - qemu_plugin_insn_vaddr(first);
    if (modelled) {
        cycles_instrument(block);
    }
}

static const char *value_of(const char *option, const char *prefix) {
    return strncmp(option, prefix, strlen(prefix)) ? NULL : option + strlen(prefix);
}

static bool apply(const char *option) {
    const char *value;
    if ((value = value_of(option, "cycles="))) {
        modelled = !strcmp(value, "on");
        return true;
    }
    if ((value = value_of(option, "flash="))) {
        flash_set_size(atol(value));
        return true;
    }
    return (value = value_of(option, "profile=")) && profile_open(value);
}

EXPORT int qemu_plugin_install(uint64_t id, const void *info, int count, char **options) {
    for (int i = 0; i < count; i++) {
        if (!apply(options[i])) {
            return -1;
        }
    }
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});  // a crash must leave no file in the flash
    started_us = wall_clock_us();
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    qemu_plugin_register_vcpu_syscall_cb(id, on_syscall);
    return 0;
}
