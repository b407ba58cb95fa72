// The inner loops that move several floats at once, with the ESP32-S3's vector unit.
//
// Call them only if has_vector_unit(): the classic ESP32 runs the same module and has none. The
// chip drops the low bits of a misaligned address in silence, so check those too. Each loop but
// wide_squares and wide_dot rounds as its scalar form does. wide_portable.h states what they do.
#pragma once

#include "vectors.h"

enum { WIDE = 4 * FLOAT };   // the bytes of one load, and its alignment
enum { MANY_ENTRIES = 96 };  // from which a wide loop over entries repays the choice of it

// Whether all the addresses and steps that were or-ed together are multiples of WIDE.
INLINE bool is_aligned(uintptr_t combined) { return !(combined & (WIDE - 1)); }

// Two rows of a product by four columns, and each such tile below it.
typedef struct {
    float *out;
    int out_between;
    const float *start;  // the sums so far, in rows that are `start_between` apart
    int start_between;
    const float *a;
    int a_between, a_along;
    const float *b;  // aligned rows of four entries
    int b_between;
    int length, tiles;
} panel_t;

#ifdef __XTENSA__
#include "wide_xtensa.h"
#else
#include "wide_portable.h"
#endif
