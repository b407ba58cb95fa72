// Eigenvectors from the real Schur form, by back-substitution.
#include "problem.h"

typedef struct {
    float re, im;
} complex_t;

INLINE complex_t times(complex_t a, complex_t b) {
    return (complex_t){msub(a.re * b.re, a.im, b.im), madd(a.re * b.im, a.im, b.re)};
}

INLINE complex_t minus(complex_t a, complex_t b) { return (complex_t){a.re - b.re, a.im - b.im}; }
INLINE int32_t complex_level(complex_t a) { return max(level(a.re), level(a.im)); }

// A pivot under the level `least` is raised to it, which is how a repeated value gets a vector.
INLINE complex_t inverse_of_pivot(complex_t a, int32_t least) {
    if (unlikely(complex_level(a) < least)) a.re = from_bits(least);
    float share = reciprocal(madd(a.re * a.re, a.im, a.im));
    return (complex_t){a.re * share, -a.im * share};
}

// An eigenvector of h in the making. Its entries from `end` on are zero.
typedef struct {
    float *re, *im;
    float value_re, value_im;
    int end;
    int32_t least_pivot;
} vector_t;

INLINE complex_t get(const vector_t *x, int i) { return (complex_t){x->re[i], x->im[i]}; }
INLINE void put(const vector_t *x, int i, complex_t a) { x->re[i] = a.re, x->im[i] = a.im; }

// Entry (i, j) of h less the eigenvalue.
INLINE complex_t shifted(const problem_t *p, const vector_t *x, int i, int j) {
    float entry = *h_at(p, i, j);
    if (i == j) return (complex_t){entry - x->value_re, -x->value_im};
    return (complex_t){entry, from_bits(0)};
}

// Solves rows k and k + 1 in place, with the largest of the four entries as the pivot.
static OUT_OF_LINE void solve_block(const problem_t *p, const vector_t *x, int k) {
    int32_t diagonal = level(x->value_im);
    const float *corner = h_at(p, k, k);
    int32_t best = max(diagonal, level(corner[0] - x->value_re));
    int32_t last = level(corner[p->n + 1] - x->value_re);
    int row = k, column = k;
    if (last > best) best = last, row = column = k + 1;
    if (level(corner[1]) > best) best = level(corner[1]), row = k, column = k + 1;
    if (level(corner[p->n]) > best) row = k + 1, column = k;
    int other_row = 2 * k + 1 - row, other_column = 2 * k + 1 - column;
    complex_t inverse = inverse_of_pivot(shifted(p, x, row, column), x->least_pivot);
    complex_t ratio = times(shifted(p, x, row, other_column), inverse);
    complex_t partial = times(get(x, row), inverse), below = shifted(p, x, other_row, column);
    complex_t pivot = minus(shifted(p, x, other_row, other_column), times(below, ratio));
    // The ratio first, since `partial` may be huge.
    complex_t rest = minus(get(x, other_row), times(times(below, inverse), get(x, row)));
    complex_t second = times(rest, inverse_of_pivot(pivot, x->least_pivot));
    put(x, other_column, second);
    put(x, column, minus(partial, times(ratio, second)));
}

static RARE void bring_near_one(const vector_t *x, int from, int32_t size) {
    float power = power_toward(size, 0);
    scale(x->re + from, FLOAT, x->end - from, power);
    scale(x->im + from, FLOAT, x->end - from, power);
}

// Fills the entries before `known`.
static OUT_OF_LINE void substitute(const problem_t *p, const vector_t *x, int known) {
    bool is_pair = !is_zero(x->value_im);
    while (known > 0) {
        int k = known - 1 - !is_zero(p->imag[known - 1]), count = x->end - known;
        for (int i = k; i < known; i++) {
            const float *row = h_at(p, i, known);
            x->re[i] = subtract_dot(0, row, FLOAT, x->re + known, FLOAT, count);
            x->im[i] = subtract_dot(0, row, FLOAT, x->im + known, FLOAT, is_pair ? count : 0);
        }
        if (k == known - 1) {
            put(x, k, times(get(x, k), inverse_of_pivot(shifted(p, x, k, k), x->least_pivot)));
        } else {
            solve_block(p, x, k);
        }
        int32_t size = max(complex_level(get(x, k)), complex_level(get(x, known - 1)));
        if (unlikely(size > POWER_BITS(10))) bring_near_one(x, k, size);
        known = k;
    }
}

// Writes (re, im) as a column of length 1 whose leading entry is real and positive, and for a pair
// its conjugate as the next column.
static OUT_OF_LINE void write_columns(int n, float *re, float *im, bool is_pair, float *v_real,
                                      float *v_imag, float *sizes) {
    int count = is_pair ? 2 * n : n, down = n * FLOAT;  // im follows re
    float sum = squares(re, FLOAT, count);
    if (unlikely(!is_between(bits(sum), -40, 40))) {
        scale(re, FLOAT, count, power_toward(largest_level(re, FLOAT, count), 0));
        sum = squares(re, FLOAT, count);
    }
    multiply_into(sizes, FLOAT, re, FLOAT, re, FLOAT, n);
    if (is_pair)
        for (int i = 0; i < n; i++) sizes[i] = madd(sizes[i], im[i], im[i]);
    int32_t bar = bits(0.998f * *find_largest(sizes, FLOAT, n));
    int lead = 0;
    while (lead < n - 1 && bits(sizes[lead]) < bar) lead++;
    if (!is_pair) {
        scale_into(v_real, down, re, FLOAT, n, with_sign_of(inverse_root(sum), re[lead]));
        return set(v_imag, down, n, 0);
    }
    float share = inverse_root(sum * sizes[lead]);
    complex_t phase = {re[lead] * share, -im[lead] * share};
    float *real = v_real, *imag = v_imag;
    for (int i = 0; i < n; i++, real += n, imag += n) {
        complex_t turned = times((complex_t){re[i], im[i]}, phase);
        real[0] = real[1] = turned.re, imag[0] = turned.im, imag[1] = -turned.im;
    }
    v_imag[lead * n] = v_imag[lead * n + 1] = 0;
}

OUT_OF_LINE void find_vectors(const problem_t *p, float *v_real, float *v_imag) {
    int n = p->n;
    // The balancing has been undone, so its two rows are free for the vector in the old basis.
    float *re = (float *)p->partners, *im = re + n;
    vector_t x;
    x.re = p->spare, x.im = p->spare + n;
    lines_t basis;
    take_rows(&basis, p->z, n, n);
    for (int k = 0; k < n; k = x.end) {
        x.value_re = p->real[k], x.value_im = p->imag[k];
        bool is_pair = !is_zero(x.value_im);
        basis.length = x.end = k + 1 + is_pair;
        int32_t size = max(level(x.value_re), level(x.value_im));
        x.least_pivot = max(size - (23 << 23), POWER_BITS(BOTTOM));
        x.re[k] = from_bits(ONE_BITS), x.im[k] = 0;
        if (is_pair) {
            const float *corner = h_at(p, k, k);
            float half_gap = 0.5f * (corner[0] - corner[n + 1]), link = corner[n];
            float power =
                power_toward(max(level(x.value_im), max(level(half_gap), level(link))), 0);
            x.re[k] = half_gap * power, x.im[k] = x.value_im * power;
            x.re[k + 1] = link * power, x.im[k + 1] = 0;
        }
        substitute(p, &x, k);
        multiply_vector(&basis, x.re, FLOAT, re, FLOAT);
        if (is_pair) multiply_vector(&basis, x.im, FLOAT, im, FLOAT);
        write_columns(n, re, im, is_pair, v_real + k, v_imag + k, p->spare);
    }
}
