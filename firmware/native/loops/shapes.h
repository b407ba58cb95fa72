// The words of the manifest's shapes. linalg32/_kernels/binding/shapes.py is the twin.
//
// fit(a, first, second): whether a has these sizes, either of which may be NONE; a result that is
//     still to be made takes them. One entry will do for a result with no dimensions.
// broadcast(op, count): the same for operands that numpy would broadcast to the shape of the last.
//     It returns -1, or the one that does not fit.
// align_lines(lines, op, count): their rows, with a step of 0 along each axis that one lacks.
#pragma once

#include "kernel.h"

enum { TO_MAKE = -1, LEFT_OUT = -2 };  // in place of an operand's dimensions

INLINE int integer_of(const operand_t *a) { return a->integer; }
INLINE int first_size(const operand_t *a) { return a->rows; }
INLINE int leading_size(const operand_t *a) { return a->dimensions == 2 ? a->rows : NONE; }
INLINE int second_size(const operand_t *a) { return a->dimensions == 2 ? a->columns : NONE; }

INLINE int trailing_size(const operand_t *a) {
    return a->dimensions == 2 ? a->columns : a->dimensions ? a->rows : NONE;
}

INLINE int left_out(const operand_t *op, int i) { return op[i].dimensions == LEFT_OUT; }
INLINE int size(int given, int otherwise) { return given == NONE ? otherwise : given; }
INLINE int either(int flag, int if_set, int otherwise) { return is_set(flag) ? if_set : otherwise; }
INLINE int exceeds(int a, int b) { return a > b; }
INLINE int triangle(int n) { return n >> 15 ? -1 : n * (n + 1) >> 1; }

// What the left and the right side of a product give to its shape.
INLINE int outer_size(int p, int q, int flip) { return p != NONE && is_set(flip) ? q : p; }
INLINE int inner_size(int r, int s, int flip) { return s != NONE && is_set(flip) ? r : s; }

// 0 or 1, or NONE for all entries; `rows` is NONE for a vector.
INLINE int axis_of(int axis, int rows) { return axis == NONE || rows == NONE ? NONE : axis & 1; }

// What a reduction along `axis` leaves of the size of axis `own`.
INLINE int reduced(int given, int axis, int own, int keepdims) {
    return given == NONE || axis == 1 - own ? given : is_set(keepdims) ? 1 : NONE;
}
