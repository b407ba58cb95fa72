// What the stages of eig share. The twins in linalg32/_kernels/eig/ state each method.
#pragma once

#include "vectors.h"

// The largest entry is brought near 2^TOP, and anything under 2^BOTTOM is then as good as zero. So
// no product of two entries that matter leaves float32's range.
enum { TOP = 32, BOTTOM = -50 };

typedef struct {
    int n, down;  // `down` is the bytes in a row
    float *h;     // the matrix, on its way to the real Schur form
    // The basis, or NULL. It ends where h starts, so one loop runs down a column of both.
    float *z;
    float *real, *imag;  // the eigenvalues of h
    int32_t *partners;   // the line that each one changed places with
    int32_t *exponents;  // of the balancing
    float *spare;        // 2 n entries
    int low, high;       // the lines outside these hold eigenvalues on their diagonal
} problem_t;

INLINE float *h_at(const problem_t *p, int i, int j) { return p->h + i * p->n + j; }

// Permutes h so that the eigenvalues which need no arithmetic lie outside low..high.
void isolate(problem_t *p);
// Takes a number off the diagonal if that is exact and leaves little of it. Returns the number.
float centre(const problem_t *p);
// Evens out each row and its column by powers of two. Returns whether it changed any.
bool balance_lines(const problem_t *p);
// Takes the rows of z back through `balance_lines` and `isolate`.
void restore_rows(const problem_t *p);

// Makes h zero below its subdiagonal, and z the basis in which it is.
void reduce_to_hessenberg(const problem_t *p);
// Fills real and imag. With z, h becomes triangular but for a 2 by 2 block for each pair.
bool reduce_to_schur(const problem_t *p);
// The eigenvectors, as dense columns.
void find_vectors(const problem_t *p, float *v_real, float *v_imag);
