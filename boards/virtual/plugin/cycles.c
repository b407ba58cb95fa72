// An in-order pipeline model of the ESP32-S3's core with warm caches.
//
// A block's cost depends only on the pipeline's state when it is entered, so each block remembers
// the few states it has met, and the instructions are stepped through only for a new one.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "plugin.h"

enum { REGISTERS = 48, TAKEN_PENALTY = 2, REMEMBERED_STATES = 4 };  // a0-a15, f0-f15, b0-b15

typedef struct {
    uint64_t *profile;
    int8_t reads[4], read_count, writes, issue, latency;
    bool jumps, calls, enters, returns;
} instruction_t;

// One byte for each result still on its way: its register, and the 1 to 3 cycles it has to go.
// One instruction issues a cycle, so there are at most three.
typedef uint32_t pending_t;

typedef struct {
    uint32_t state, cycles;  // `state` is the pending results and the penalty for getting here
    pending_t pending_after;
} outcome_t;

typedef struct {
    uint32_t start, last, end;
    bool ends_in_jump, is_stub;
    outcome_t outcomes[REMEMBERED_STATES];
    unsigned oldest, length;
    instruction_t instructions[];
} block_t;

static uint64_t now;
static pending_t pending;
static const block_t *previous = &(block_t){0};

uint64_t cycles_elapsed(void) {
    return now;
}

static struct {
    uint32_t start, end;
} stubs[2];

void cycles_set_stubs(bool second, uint32_t start, uint32_t end) {
    stubs[second].start = start, stubs[second].end = end;
}

static bool in_stubs(uint32_t address) {
    return (address >= stubs[0].start && address < stubs[0].end) ||
           (address >= stubs[1].start && address < stubs[1].end);
}

// Where a `j` goes, or 0 for any other instruction.
static uint32_t jump_target(const qemu_instruction_t *source) {
    const uint8_t *code = qemu_plugin_insn_haddr(source);
    if ((code[0] & 0x3f) != 0x06) return 0;
    int32_t offset = (int32_t)(code[0] << 8 | code[1] << 16 | (uint32_t)code[2] << 24) >> 14;
    return qemu_plugin_insn_vaddr(source) + 4 + offset;
}

// A vector instruction waits for its registers as its stub does, and issues with the jump back.
static void discount_stub(instruction_t *instruction, const qemu_instruction_t *source) {
    uint32_t target = jump_target(source);
    if (in_stubs(target) || (in_stubs(qemu_plugin_insn_vaddr(source)) && !target)) {
        instruction->issue = instruction->latency = 0;
    }
}

static bool among(const char *name, const char *list) {
    char key[32];
    snprintf(key, sizeof key, " %s ", name);
    return strstr(list, key);
}

static bool starts_with(const char *name, const char *prefix) {
    return !strncmp(name, prefix, strlen(prefix));
}

static int latency_of(const char *name) {
    if (among(name, " add.s sub.s mul.s madd.s msub.s maddn.s divn.s ")) return 4;
    if (among(name, " l8ui l16ui l16si l32i l32i.n l32r mull ")) return 2;
    if (among(name, " float.s ufloat.s trunc.s utrunc.s ")) return 2;
    if (among(name, " oeq.s olt.s ole.s ueq.s ult.s ule.s un.s ")) return 2;  // assumed
    return 1;
}

static int issue_cycles_of(const char *name) {
    if (among(name, " quos quou rems remu ")) return 4;  // assumed
    if (starts_with(name, "loop")) return 5;
    if (among(name, " mkdadj.s mksadj.s ")) return 44;  // 54 with the call; sqrt assumed equal
    return 1;
}

static instruction_t decode(const qemu_instruction_t *source) {
    char *text = qemu_plugin_insn_disas(source), *name = strtok(text, " \t,");
    instruction_t instruction = {
        .profile = profile_counter(qemu_plugin_insn_vaddr(source)),
        .writes = -1,
        .issue = issue_cycles_of(name),
        .latency = latency_of(name),
        .jumps = strchr("bj", name[0]) || starts_with(name, "call") || starts_with(name, "ret"),
        .calls = starts_with(name, "call"),
        .enters = !strcmp(name, "entry"),
        .returns = starts_with(name, "ret"),
    };
    bool stores = among(name, " s8i s16i s32i s32i.n ssi ssip ssx ssxp ");
    bool accumulates = among(name, " madd.s msub.s maddn.s divn.s movt.s movf.s "
                                   "moveqz.s movnez.s movltz.s movgez.s ");
    bool is_result = !(instruction.jumps || stores || starts_with(name, "loop"));
    static const char files[] = "afb";
    for (char *operand; (operand = strtok(NULL, " \t,"));) {
        const char *file = strchr(files, operand[0]);
        if (!file || operand[1] < '0' || operand[1] > '9') continue;
        int reg = 16 * (file - files) + atoi(operand + 1);
        if (is_result) instruction.writes = reg;
        if (!is_result || accumulates) instruction.reads[instruction.read_count++] = reg;
        is_result = false;
    }
    free(text);
    discount_stub(&instruction, source);
    return instruction;
}

static uint32_t entry_penalty(const block_t *block) {
    if (block->start == previous->end || block->is_stub || previous->is_stub) return 0;
    if (previous->ends_in_jump) return TAKEN_PENALTY;
    return block->start % 4 == 3;  // a zero-overhead loop whose first instruction straddles a word
}

// Steps through the block. The profile charges each instruction with the wait before it.
static outcome_t simulate(const block_t *block, uint32_t state) {
    uint32_t ready[REGISTERS] = {0}, time = state >> 24, charged = 0;
    for (pending_t rest = state & 0xffffff; rest; rest >>= 8) ready[rest >> 2 & 63] = rest & 3;
    for (unsigned i = 0; i < block->length; i++) {
        const instruction_t *instruction = &block->instructions[i];
        for (int r = 0; r < instruction->read_count; r++) {
            if (ready[instruction->reads[r]] > time) time = ready[instruction->reads[r]];
        }
        if (instruction->writes >= 0) ready[instruction->writes] = time + instruction->latency;
        time += instruction->issue;
        if (instruction->profile) *instruction->profile += time - charged;
        charged = time;
    }
    outcome_t outcome = {.state = state, .cycles = time};
    for (unsigned reg = 0; reg < REGISTERS; reg++) {
        if (ready[reg] > time) {
            outcome.pending_after = outcome.pending_after << 8 | reg << 2 | (ready[reg] - time);
        }
    }
    return outcome;
}

static uint32_t entry_state(const block_t *block) {
    return entry_penalty(block) << 24 | pending;
}

static void advance(const block_t *block, outcome_t outcome) {
    now += outcome.cycles;
    pending = outcome.pending_after;
    previous = block;
}

__attribute__((noinline)) static void enter_in_new_state(block_t *block, uint32_t state) {
    advance(block, block->outcomes[block->oldest++ % REMEMBERED_STATES] = simulate(block, state));
}

static void enter(unsigned cpu, void *data) {
    block_t *block = data;
    uint32_t state = entry_state(block);
    for (int i = 0; i < REMEMBERED_STATES; i++) {
        if (block->outcomes[i].state == state) {
            advance(block, block->outcomes[i]);
            return;
        }
    }
    enter_in_new_state(block, state);
}

// QEMU runs an instruction again if it first had to spill or fill a register window.
static void follow_calls(const block_t *block) {
    static uint32_t return_address;  // until the callee's `entry`, to which it may have to jump
    if (!previous->length || block->start == previous->last) return;
    const instruction_t *last = &previous->instructions[previous->length - 1];
    if (last->calls) return_address = previous->end;
    if (last->returns) calls_return(block->start);
    if (return_address && block->instructions[0].enters) {
        calls_enter(block->start, return_address);
        return_address = 0;
    }
}

static void enter_profiled(unsigned cpu, void *block) {
    outcome_t outcome = simulate(block, entry_state(block));
    follow_calls(block);
    calls_charge(outcome.cycles);
    advance(block, outcome);
}

void cycles_instrument(qemu_block_t *source) {
    size_t length = qemu_plugin_tb_n_insns(source);
    block_t *block = calloc(1, sizeof *block + length * sizeof(instruction_t));
    for (size_t i = 0; i < length; i++) {
        block->instructions[i] = decode(qemu_plugin_tb_get_insn(source, i));
    }
    const qemu_instruction_t *last = qemu_plugin_tb_get_insn(source, length - 1);
    block->length = length;
    block->start = qemu_plugin_insn_vaddr(qemu_plugin_tb_get_insn(source, 0));
    block->last = qemu_plugin_insn_vaddr(last);
    block->end = block->last + qemu_plugin_insn_size(last);
    block->is_stub = in_stubs(block->start);
    block->ends_in_jump = block->instructions[length - 1].jumps;
    for (int i = 0; i < REMEMBERED_STATES; i++) block->outcomes[i].state = UINT32_MAX;
    bool profiled = block->instructions[0].profile;
    qemu_plugin_register_vcpu_tb_exec_cb(source, profiled ? enter_profiled : enter, 0, block);
}
