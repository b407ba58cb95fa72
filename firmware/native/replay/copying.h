// Long copies, such as of a covariance into the arena and back.
#pragma once

#include "wide.h"

#ifdef __XTENSA__
// clang-format off
INLINE void wide_copy(float *to, const float *from, int sixteens) {
    __asm__ volatile(LOOP("%[sixteens]", "_nop\n"
                          LOAD_4(0, 1, 2, 3, from) LOAD_4(4, 5, 6, 7, from)
                          LOAD_4(8, 9, 10, 11, from) LOAD_4(12, 13, 14, 15, from)
                          STORE_4(0, 1, 2, 3, to) STORE_4(4, 5, 6, 7, to)
                          STORE_4(8, 9, 10, 11, to) STORE_4(12, 13, 14, 15, to) "nop\n")
                     : MOVING(to), MOVING(from)
                     : FIXED(sixteens)
                     : ALL_FLOATS, "memory");
}
// clang-format on
#else
INLINE void wide_copy(float *to, const float *from, int sixteens) {
    copy(to, FLOAT, from, FLOAT, 16 * sixteens);
}
#endif

static OUT_OF_LINE void copy_long(float *to, const float *from, int n) {
    int done = is_aligned((uintptr_t)to | (uintptr_t)from) && has_vector_unit() ? n & ~15 : 0;
    wide_copy(to, from, done / 16);
    copy(to + done, FLOAT, from + done, FLOAT, n - done);
}

// The two stretches have no gaps, and are apart or the same.
INLINE void copy_dense(float *to, const float *from, int n) {
    if (unlikely(n >= 48)) return copy_long(to, from, n);
    copy(to, FLOAT, from, FLOAT, n);
}
