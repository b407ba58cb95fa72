// What every kernel shares. A kernel takes operands and returns a status, and allocates nothing.
// The binding has already checked each operand against the manifest, firmware/kernels.toml: its
// shape, that it is dense where it must be and not empty, and that no output overlaps another one.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include "constants.h"  // from the manifest

#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#define RARE OUT_OF_LINE  // seldom run, so kept out of its callers' code and stack frames
#define SMALL __attribute__((noinline, cold))  // compiled for size, where that costs little time
#define ENTRY_POINT __attribute__((externally_visible))  // the build drops what this cannot reach
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

enum { FLOAT = sizeof(float) };

// What a plan keeps between calls, in the order of the manifest's `state`.
typedef struct {
    int32_t ready, sweeps, rank, converged;
    float off;
    int32_t sweep_limit;  // 0 for MAX_SWEEPS
    uint32_t calls;
} state_t;

_Static_assert(offsetof(state_t, calls) == CALLS * FLOAT, "the manifest has the same words");

// `count` vectors of `length` entries: the rows or the columns of a matrix.
typedef struct {
    float *data;
    int count, length;
    int between, along;  // in bytes: from one line to the next; from one entry to the next
} lines_t;

// A vector is one column, and a number is a 1 by 1 matrix with no dimensions.
typedef struct {
    union {
        struct {
            float *data;  // NULL if it is left out
            int rows, columns, down, across;
        };
        lines_t lines;  // the same, as rows
        state_t *state;
        int integer;
    };
    int dimensions;
    union {
        float number;
        uint32_t storage;  // the binding's: where a matrix's owner has its entries
    };
} operand_t;

enum { NONE = INT32_MIN };  // an integer operand given as None, or a size that a shape lacks

INLINE bool is_set(int flag) { return (uint32_t)flag << 1; }

INLINE int entries(const operand_t *a) { return a->rows * a->columns; }

INLINE bool is_dense(const operand_t *a) {
    return !((a->across ^ FLOAT) | (a->down ^ a->columns * FLOAT));
}

// Whether the entries fill one stretch of memory, by rows or by columns.
INLINE bool is_gapless(const operand_t *a) {
    return likely(is_dense(a)) || (a->down == FLOAT && a->across == a->rows * FLOAT);
}

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

// One line of the manifest.
typedef struct {
    const char *names;  // the kernel's and then each operand's, with spaces between
    status_t (*run)(const operand_t *op);
    // Checks the shapes, and sets those of results still to be made. Returns -1, or the misfit.
    int (*shapes)(operand_t *op);
    uint16_t written;  // a bit for each operand that is
    uint8_t count;
    bool takes_empty;
    uint8_t inputs;  // 1 or 2 if only a result and up to two integers follow them; else 0
    uint8_t roles[MAX_OPERANDS];
} kernel_t;

#include "lent.h"

// Long kernels tell keep_alive the multiply-adds done since they last did. Now and then it lets
// Ctrl-C through, and so may not return. This calls it when the work is far more than the call.
INLINE void spend(int work) {
    if (unlikely(work > 1024)) keep_alive(work);
}

// Defines a kernel of the manifest. Its body sees each operand as `op->name`.
#define KERNEL(name)                                          \
    INLINE status_t name##_body(const name##_operands *op);   \
    OUT_OF_LINE status_t name##_kernel(const operand_t *op) { \
        return name##_body((const void *)op);                 \
    }                                                         \
    INLINE status_t name##_body(const name##_operands *op)

#include "operands.h"  // from the manifest
