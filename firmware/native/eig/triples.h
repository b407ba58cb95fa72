// The inner loop of a Francis step: a reflector of three entries, on three lines.
#pragma once

#include "vectors.h"

// The reflector is I - t (1, v1, v2)t.
typedef struct {
    float v1, v2, t0, t1, t2;
} triple_t;

#ifdef __XTENSA__
// Two entries a pass leave no wait: 12 cycles each. x is read twice, once to start the sum.
// clang-format off
#define START(sum, second) \
    LOAD(sum, x, along) LOAD(second, y, along) "madd.s " #sum ", %[v1], " #second "\n"
#define FINISH(sum, third) LOAD(third, z, along) "madd.s " #sum ", %[v2], " #third "\n"
#define UPDATE(sum, first, second, third) \
    LOAD(first, x_again, along) "msub.s " #first ", %[t0], " #sum "\n" \
    "msub.s " #second ", %[t1], " #sum "\nmsub.s " #third ", %[t2], " #sum "\n"
#define WRITE(first, second, third) \
    STORE(first, x_out, along) STORE(second, y_out, along) STORE(third, z_out, along)

INLINE void reflect_triples(float *x, int between, int along, int n, const triple_t *r) {
    float *y = at(x, between), *z = at(y, between);
    float *x_again = x, *x_out = x, *y_out = y, *z_out = z;
    __asm__ volatile(PAIRS(START(f0, f2) FINISH(f0, f3) UPDATE(f0, f1, f2, f3) WRITE(f1, f2, f3),
                           START(f0, f2) START(f4, f6) FINISH(f0, f3) FINISH(f4, f7)
                           UPDATE(f0, f1, f2, f3) UPDATE(f4, f5, f6, f7)
                           WRITE(f1, f2, f3) WRITE(f5, f6, f7))
                     : MOVING(x), MOVING(y), MOVING(z), MOVING(x_again), MOVING(x_out),
                       MOVING(y_out), MOVING(z_out)
                     : FIXED(along), COUNTS(n), [v1] "f"(r->v1), [v2] "f"(r->v2),
                       [t0] "f"(r->t0), [t1] "f"(r->t1), [t2] "f"(r->t2)
                     : F0_TO_F3, F4_TO_F7, "memory");
}
// clang-format on
#else
INLINE void reflect_triples(float *x, int between, int along, int n, const triple_t *r) {
    for (int i = 0; i < n; i++) {
        float *first = at(x, i * along), *second = at(first, between), *third = at(second, between);
        float sum = madd(madd(*first, r->v1, *second), r->v2, *third);
        *first = msub(*first, r->t0, sum);
        *second = msub(*second, r->t1, sum);
        *third = msub(*third, r->t2, sum);
    }
}
#endif
