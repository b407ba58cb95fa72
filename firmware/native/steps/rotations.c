#include "rotations.h"

#include "wide.h"

OUT_OF_LINE void rotate_all(const lines_t *lines, int first, int last, int lag,
                            const rotation_t *list, int n) {
    float *base = lines->data;
    int step = lines->along, left = lines->length;
    do {
        int taken = 8;
        if (takes_eight(left) && step == FLOAT && is_aligned((uintptr_t)base | lines->between) &&
            has_vector_unit()) {
            wide_rotate_strip(base, first, last, lag, list, n);
        } else {
            taken = rotate_strip(base, step, left, first, last, lag, list, n);
        }
        base = at(base, taken * step), left -= taken;
    } while (left > 0);
}

OUT_OF_LINE void rotate_chain(const lines_t *lines, int first, int step, const turn_t *list,
                              int n) {
    float *x = at(lines->data, first);
    int along = lines->along, left = lines->length;
    if (along == FLOAT && is_aligned((uintptr_t)x | step | 2 * (uintptr_t)list) &&
        has_vector_unit())
        return wide_rotate_chain(x, left >> 2, step, list, n);
    for (; left > 0; left -= 4, x = at(x, 4 * along))
        rotate_chain_strip(x, along, left, step, list, n);
}
