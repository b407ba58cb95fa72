#include "householder.h"

OUT_OF_LINE float make_reflector(float *x, int dx, int n, float *head) {
    float *tail = at(x, dx), first = *x, undo = 1;
    *head = first, *x = 1;
    if (unlikely(n == 1)) return 0;
    float sum = madd(squares(tail, dx, n - 1), first, first);
    if (unlikely(!is_between(bits(sum), -80, 120) || sum == first * first)) {
        // Either there is nothing to do, or the squares are near an end of float32's range.
        int32_t size = largest_level(tail, dx, n - 1);
        if (!size) return 0;
        float power = power_toward(max(size, level(first)), 0);
        scale(tail, dx, n - 1, power);
        first *= power, undo = inverse_of_power(power);
        sum = madd(squares(tail, dx, n - 1), first, first);
    }
    float inverse = inverse_root(sum);
    float norm = with_sign_of(root_from_inverse(sum, inverse), first);
    *head = -norm * undo;
    scale(tail, dx, n - 1, reciprocal(first + norm));
    return madd(1, magnitude(first), inverse);
}

INLINE void reflect_four_lines(float *x, int between, int along, int n, const float *v, int dv,
                               float tau, bool wide) {
    float sums[4] = {0, 0, 0, 0};
    if (wide) {
        wide_subtract_four_dots(sums, x, along, v, dv, n);
    } else {
        subtract_four_dots(sums, x, between, along, v, dv, n);
    }
    float weights[4] = {tau * sums[0], tau * sums[1], tau * sums[2], tau * sums[3]};
    if (wide) {
        wide_add_to_four_lines(x, along, weights, v, dv, n);
    } else {
        add_to_four_lines(x, between, along, weights, v, dv, n);
    }
}

OUT_OF_LINE void reflect_lines(const lines_t *a, const float *v, int dv, float tau) {
    float *x = a->data;
    int left = a->count, n = a->length, between = a->between, along = a->along;
    for (; left >= 4; left -= 4, x = at(x, 4 * between))
        reflect_four_lines(x, between, along, n, v, dv, tau, false);
    if (left & 2) {
        float sums[2] = {0, 0};
        subtract_two_dots(sums, x, between, along, v, dv, n);
        float weights[2] = {tau * sums[0], tau * sums[1]};
        add_to_two_lines(x, between, along, weights, v, dv, n);
        x = at(x, 2 * between);
    }
    if (left & 1) add_multiple(x, along, v, dv, n, tau * subtract_dot(0, x, along, v, dv, n));
}

// For four rows without gaps that end aligned.
INLINE void reflect_four_rows(float *x, int between, int n, const float *v, int dv, float tau) {
    int head = n & 3;
    float sums[4] = {0, 0, 0, 0};
    subtract_four_dots(sums, x, between, FLOAT, v, dv, head);
    wide_subtract_four_row_dots(sums, x + head, between, at(v, head * dv), dv, (n - head) >> 1);
    float weights[4] = {tau * sums[0], tau * sums[1], tau * sums[2], tau * sums[3]};
    add_to_four_lines(x, between, FLOAT, weights, v, dv, head);
    wide_add_to_four_rows(x + head, between, weights, at(v, head * dv), dv, n >> 2);
}

OUT_OF_LINE void reflect_wide(const lines_t *a, const float *v, int dv, float tau) {
    lines_t rest;
    take_rest(&rest, a, 0, 0);
    // In fours from the last line or entry, where a matrix's rows end whatever has been skipped.
    float *x = a->data + a->count;
    if (a->between == FLOAT && is_aligned((uintptr_t)x | a->along) && has_vector_unit()) {
        for (; rest.count >= 4; rest.count -= 4)
            reflect_four_lines(x -= 4, FLOAT, a->along, a->length, v, dv, tau, true);
    } else if (a->length >= 12 && a->along == FLOAT &&
               is_aligned((uintptr_t)(a->data + a->length) | a->between) && has_vector_unit()) {
        for (; rest.count >= 4; rest.count -= 4)
            reflect_four_rows(line(a, rest.count - 4), a->between, a->length, v, dv, tau);
    }
    if (rest.count) reflect_lines(&rest, v, dv, tau);
}

OUT_OF_LINE void form_basis(const lines_t *q, const float *taus, int count) {
    int along = q->along, between = q->between;
    lines_t later;
    take_rest(&later, q, q->count, q->count - 1);
    float *v = at(later.data, -between);
    for (int k = q->count - 1; k >= 0; k--) {
        float tau = k < count ? taus[k] : 0;
        int tail = later.length - 1;
        if (is_zero(tau)) {
            set(at(v, along), along, tail, 0);
        } else {
            if (later.count) reflect(&later, v, along, tau);
            scale(at(v, along), along, tail, -tau);
        }
        *v = 1 - tau;
        set(at(v, -along), -along, k, 0);
        later.data = at(v, -along), later.count++, later.length++;
        v = at(later.data, -between);
    }
}

OUT_OF_LINE void form_shifted_basis(const lines_t *q, const float *taus, int count) {
    lines_t inner;
    take_rest(&inner, q, 1, 1);
    set(q->data, q->along, q->length, 0);
    set(q->data, q->between, q->count, 0);
    *q->data = 1;
    form_basis(&inner, taus, count);
}
