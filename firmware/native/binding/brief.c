// The short way for arithmetic on small matrices, where the checks of `run` would be most of the
// work.
#include "call.h"

// Work on operands of this many entries is over before Ctrl-C is due.
enum { MOST_BRIEF_ENTRIES = 1024 };

// False unless o is a common number, or a small Matrix of real entries.
static OUT_OF_LINE bool read_briefly(operand_t *op, mp_obj_t o, const void **storage) {
    if (unlikely(!is_matrix(o))) {
        return describe_number(op), *storage = op, read_common_number(o, &op->number);
    }
    return (*storage = read_matrix_inline(op, o)) && ((matrix_t *)o)->entry_kind == REAL &&
           (unsigned)(entries(op) - 1) < MOST_BRIEF_ENTRIES;
}

OUT_OF_LINE mp_obj_t apply_briefly(const kernel_t *kernel, mp_obj_t a, mp_obj_t b, mp_obj_t out,
                                   int setting, int entry_kind) {
    operand_t op[5], *result = op + 1;
    const void *first, *second = NULL, *written;
    if (unlikely(module.recorder) || !read_briefly(op, a, &first)) return MP_OBJ_NULL;
    if (b && !read_briefly(result++, b, &second)) return MP_OBJ_NULL;
    result[1].integer = result[2].integer = setting, result->dimensions = TO_MAKE;
    bool makes = out == module.none;
    if (!makes && (!is_matrix(out) || !read_briefly(result, out, &written) || written == second ||
                   (written == first && (out != a || !(kernel->roles[kernel->inputs] & IN_PLACE)))))
        return MP_OBJ_NULL;
    if (unlikely(kernel->shapes(op) >= 0 || entries(result) > MOST_BRIEF_ENTRIES))
        return MP_OBJ_NULL;
    if (makes) out = make_result(result, entry_kind);
    check_stack();
    module.running = NULL;
    if (unlikely(kernel->run(op))) return MP_OBJ_NULL;
    return likely(result->dimensions) ? out : new_number(result->number, entry_kind);
}
