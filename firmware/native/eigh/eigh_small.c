// Jacobi for 3 by 3 and 4 by 4, with the matrix in registers.
//
// Each step rotates the pair (0, 1), and (2, 3) with it, and then renumbers the indices so that
// three steps meet every pair. Both angles of a step are worked out side by side.
#include "eigh_small.h"

enum { STEPS_IN_A_SWEEP = 3 };

// The index that takes the place of index i after a step.
INLINE int successor(int i, int n) { return n == 3 ? (i + 1) % 3 : i ? i % 3 + 1 : 0; }

INLINE float *upper(float a[4][4], int i, int j) { return &a[min(i, j)][max(i, j)]; }

INLINE int diagonalize(float *matrix, int n, float *vectors, float *values) {
    float a[4][4], *columns[4];
    UNROLLED (int i = 0; i < n; i++) {
        columns[i] = vectors + i;
        UNROLLED (int j = i; j < n; j++) a[i][j] = matrix[i * n + j];
    }
    int steps = 0;
    for (int idle = 0; idle < STEPS_IN_A_SWEEP && steps < MAX_SWEEPS * STEPS_IN_A_SWEEP; steps++) {
        bool settled = true;
        UNROLLED (int p = 0; p + 1 < n; p += 2)
            settled = settled && is_settled(a[p][p + 1], a[p][p], a[p + 1][p + 1]);
        idle++;
        if (likely(!settled)) {
            jacobi_t turns[2];
            UNROLLED (int p = 0; p + 1 < n; p += 2)
                any_jacobi_angle(turns + p / 2, a[p][p] - a[p + 1][p + 1], a[p][p + 1]);
            UNROLLED (int p = 0; p + 1 < n; p += 2) {
                float c = turns[p / 2].c, s = turns[p / 2].s, shift = turns[p / 2].shift;
                a[p][p] += shift, a[p + 1][p + 1] -= shift, a[p][p + 1] = 0;
                UNROLLED (int i = 0; i < n; i++)
                    if (i / 2 != p / 2) rotate_entry(upper(a, p, i), upper(a, p + 1, i), c, s);
                rotate_short(columns[p], columns[p + 1], n * FLOAT, n, c, s);
            }
            idle = 1;
        }
        float old[4][4], *old_columns[4];
        UNROLLED (int i = 0; i < n; i++) {
            old_columns[i] = columns[i];
            UNROLLED (int j = i; j < n; j++) old[i][j] = a[i][j];
        }
        UNROLLED (int i = 0; i < n; i++) {
            columns[i] = old_columns[successor(i, n)];
            UNROLLED (int j = i; j < n; j++)
                a[i][j] = *upper(old, successor(i, n), successor(j, n));
        }
    }
    UNROLLED (int i = 0; i < n; i++) *at(values, (char *)columns[i] - (char *)vectors) = a[i][i];
    return steps / STEPS_IN_A_SWEEP;
}

int diagonalize_3(float *a, float *vectors, float *values) {
    return diagonalize(a, 3, vectors, values);
}

int diagonalize_4(float *a, float *vectors, float *values) {
    return diagonalize(a, 4, vectors, values);
}
