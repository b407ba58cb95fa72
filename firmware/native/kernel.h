// What every kernel shares. A kernel takes operands and returns a status. It allocates nothing,
// checks its own shapes, and changes nothing when it refuses its input. The binding has already
// checked that each matrix is whole and not empty, and that no output overlaps another operand.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#define RARE OUT_OF_LINE  // seldom run, so kept out of its callers' code and stack frames
#define ENTRY_POINT __attribute__((externally_visible))  // the build drops what this cannot reach
#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)

// The same numbers are in linalg32/_status.py.
typedef enum {
    OK,
    OPERAND,
    SHAPE,
    NOT_FINITE,
    OVERLAP,
    RANGE,
    SINGULAR,
    INDEFINITE,
    UNSYMMETRIC,
    NOT_CONVERGED,
    NOT_READY,
    EMPTY,
    ARGUMENT,
    CHANGED,
    UNDETERMINED,
    UPPER_TRIANGLE,
} status_t;

enum { NO_FACTORS, FACTORED, FACTORED_WITH_CARE, RANK_CHECKED };

// What a plan keeps between calls.
typedef struct {
    int32_t ready, sweeps, rank, converged;
    float off;
    uint32_t calls;  // lets the binding notice a callback that uses a running plan
} state_t;

// A vector is one column; a number is a 1 by 1 matrix with no dimensions; None has no data.
typedef struct {
    union {
        float *data;
        state_t *state;
        int integer;
    };
    int rows, columns, dimensions;
    float number;
} operand_t;

enum { NONE = INT32_MIN };  // an integer operand given as None

INLINE bool is_set(const operand_t *flag) { return (uint32_t)flag->integer << 1; }

INLINE int entries(const operand_t *a) { return a->rows * a->columns; }

INLINE bool has_shape(const operand_t *a, int rows, int columns) {
    return !((a->rows ^ rows) | (a->columns ^ columns) | (a->dimensions ^ 2));
}

INLINE bool is_vector(const operand_t *a, int n) { return !((a->rows ^ n) | (a->dimensions ^ 1)); }

// Whether x can hold the solutions, of n entries each, for the right-hand sides b.
INLINE bool fits_solution(const operand_t *x, int n, const operand_t *b) {
    return !((x->rows ^ n) | (x->columns ^ b->columns) | (x->dimensions ^ b->dimensions));
}

INLINE int min(int a, int b) { return a < b ? a : b; }
INLINE int max(int a, int b) { return a > b ? a : b; }

// The binding supplies this. Long kernels call it with the multiply-adds done since the last call;
// now and then it lets Ctrl-C through, and so may not return.
void keep_alive(int work);

// Worth a call only when the work is far more than the call.
INLINE void spend(int work) {
    if (unlikely(work > 1024)) keep_alive(work);
}

// Defines `status_t name_kernel(operand_t *)`, whose body sees the operands as `op->field`.
#define HOT_KERNEL KERNEL
#define KERNEL(name, ...)                                     \
    typedef struct {                                          \
        operand_t __VA_ARGS__;                                \
    } name##_operands;                                        \
    INLINE status_t name##_body(const name##_operands *op);   \
    OUT_OF_LINE status_t name##_kernel(const operand_t *op) { \
        return name##_body((const void *)op);                 \
    }                                                         \
    INLINE status_t name##_body(const name##_operands *op)

#define KERNEL_ENTRY(name, signature) status_t name##_kernel(const operand_t *op);
#include "kernel_table.h"
#undef KERNEL_ENTRY
