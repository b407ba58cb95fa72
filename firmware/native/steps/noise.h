// The one rule for rank and singularity. Columns are dependent when some combination of them
// cancels to within rounding: |a v| <= noise_level(n) |d v|, where d holds their lengths.
#pragma once

#include "vectors.h"

// What rounding the entries, and then factoring n columns, leaves in a column of length 1.
INLINE float noise_level(int n) { return EPS * madd(1.25f, 0.5f, square_root((float)n)); }

// A dot product whose error does not grow with its length.
float careful_dot(const float *x, int dx, const float *y, int dy, int n);

// Whether, in the first n columns of an upper triangle `width` wide, some diagonal entry is below
// an entry above it by more than `share`, a difference of levels.
bool has_weak_column(const float *r, int n, int width, int32_t share);

// A square matrix b that has been factored, with its columns scaled to about length 1.
typedef struct system {
    int n;
    // x = inverse(b) x, or the same with b's transpose, by the factors.
    void (*solve)(const struct system *b, float *x, bool transposed);
    // y = b x from the entries themselves, summed with care; NULL if they are gone.
    void (*multiply)(const struct system *b, const float *x, float *y);
} system_t;

// Estimates the least |b v| over unit vectors v; 0 if the factors get no digit of that v right.
// `spare` holds n floats, and 2 n with `multiply`.
float least_singular_value(const system_t *b, float *spare);
