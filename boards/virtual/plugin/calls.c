// The tree of calls, with the cycles that each function spends on each path that reaches it.
// A recursive call goes back to the function's earlier place on the path, so the tree stays small.
#include "plugin.h"

enum { ROOT = 0, MAX_DEPTH = 4096 };  // a 16 kB stack holds far fewer frames

static call_t *tree;  // a hash table, by caller and function
static uint32_t used;
static uint32_t continues_at[CALL_SLOTS];
static uint32_t stack[MAX_DEPTH], depth;
static uint32_t function_resuming_at[CODE_BYTES];

void calls_start(call_t *slots) {
    tree = slots;
}

static uint32_t place_on_path(uint32_t slot) {
    for (uint32_t above = tree[slot].caller; above != ROOT; above = tree[above].caller) {
        if (tree[above].function == tree[slot].function) return above;
    }
    return slot;
}

static uint32_t callee(uint32_t caller, uint32_t function) {
    for (uint32_t hash = (caller * 2654435761u + function) * 2246822519u >> 8;; hash++) {
        uint32_t slot = hash % CALL_SLOTS;
        if (slot == ROOT) continue;
        if (!tree[slot].function) {
            if (used > CALL_SLOTS * 3 / 4) return caller;  // full: the caller is charged
            used++;
            tree[slot] = (call_t){.caller = caller, .function = function};
            continues_at[slot] = place_on_path(slot);
        }
        if (tree[slot].caller == caller && tree[slot].function == function) {
            return continues_at[slot];
        }
    }
}

void calls_enter(uint32_t function, uint32_t return_address) {
    if (depth + 1 == MAX_DEPTH || return_address - CODE_START >= CODE_BYTES) return;
    uint32_t caller = stack[depth];
    function_resuming_at[return_address - CODE_START] = tree[caller].function;
    stack[++depth] = callee(caller, function);
    tree[stack[depth]].count++;
}

// An exception returns through many frames at once, to where the function's setjmp returned.
void calls_return(uint32_t address) {
    if (address - CODE_START >= CODE_BYTES) return;
    uint32_t function = function_resuming_at[address - CODE_START];
    for (uint32_t level = depth; level--;) {
        if (tree[stack[level]].function == function && (function || level == depth - 1)) {
            depth = level;
            return;
        }
    }
}

void calls_charge(uint32_t cycles) {
    tree[stack[depth]].cycles += cycles;
}
