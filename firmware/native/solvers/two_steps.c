#include "two_steps_loops.h"

OUT_OF_LINE void take_two_steps_plainly(const two_steps_t *steps, float *lines, int count,
                                        const float *r, int k) {
    for (int between = steps->between; count & 3; lines = at(lines, between), count--) {
        float *first = lines;
        if (count & 2) lines = at(lines, between), count--;
        two_steps_in_pair(steps, first, lines, r, k);
    }
    if (count) two_steps_in_fours(steps, lines, count >> 2, r, k);
}

OUT_OF_LINE void take_two_steps_widely(const two_steps_t *steps, float *lines, int count,
                                       const float *r, int k) {
    int between = steps->between, along = steps->along, groups = count >> 2;
    // The fours go where they are aligned: at the start, or else at the end.
    float *fours = lines, *rest = at(lines, 4 * groups * between);
    if (!is_aligned((uintptr_t)lines)) rest = lines, fours = at(lines, (count & 3) * between);
    bool are_columns = between == FLOAT && is_aligned((uintptr_t)fours | along);
    bool are_rows = along == FLOAT && is_aligned(2 * ((uintptr_t)fours | between | k * FLOAT));
    if (!groups || !(are_columns || are_rows) || !has_vector_unit())
        return take_two_steps_plainly(steps, lines, count, r, k);
    if (count & 3) take_two_steps_plainly(steps, rest, count & 3, r, k);
    if (are_columns) {
        two_steps_in_columns(steps, fours, groups, r, k);
    } else {
        two_steps_in_rows(steps, fours, groups, r, k);
    }
}
