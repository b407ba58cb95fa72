// A Matrix's operators. Those of the core's kernels go there with no Python frame.
#include "call.h"

static OUT_OF_LINE mp_obj_t apply_in_full(const kernel_t *kernel, mp_obj_t a, mp_obj_t b,
                                          mp_obj_t out, int setting, int entry_kind) {
    call_t call;
    mp_obj_t *next = call.objects;
    call.kernel = kernel, call.entry_kind = (uint8_t)entry_kind, call.rehearses = false;
    *next++ = a;
    if (b) *next++ = b;
    next[0] = out, next[1] = next[2] = MP_OBJ_NEW_SMALL_INT(setting);
    status_t status = run(&call);
    if (unlikely(status)) refuse(&call, status, module.none);
    return out == module.none ? result_of(&call, (int)(next - call.objects)) : out;
}

// The kernel's operands are one or two inputs, the output, and up to two integers.
INLINE mp_obj_t apply(int kernel, mp_obj_t a, mp_obj_t b, mp_obj_t out, int setting, int kind) {
    mp_obj_t result = apply_briefly(kernel_table + kernel, a, b, out, setting, kind);
    return likely(result) ? result : apply_in_full(kernel_table + kernel, a, b, out, setting, kind);
}

static OUT_OF_LINE mp_obj_t map(int operation, mp_obj_t a) {
    return apply(KERNEL_map, a, NULL, module.none, operation, REAL);
}

OUT_OF_LINE mp_obj_t assign(mp_obj_t out, mp_obj_t source) {
    int entry_kind = is_matrix(source) ? ((matrix_t *)source)->entry_kind : REAL;
    return apply(KERNEL_copy, source, NULL, out, 0, entry_kind);
}

bool assign_briefly(matrix_t *out, mp_obj_t source) {
    return apply_briefly(kernel_table + KERNEL_copy, source, NULL, out, 0, REAL);
}

mp_obj_t unary_op(mp_unary_op_t op, mp_obj_t self) {
    const matrix_t *a = self;
    bool is_single = a->rows * a->columns == 1;
    switch (op) {
        case MP_UNARY_OP_LEN:
            return MP_OBJ_NEW_SMALL_INT(a->rows);
        case MP_UNARY_OP_BOOL:
            return call_hook(MP_QSTR_truth, self, NULL, NULL);
        case MP_UNARY_OP_POSITIVE:
            return assign(module.none, self);
        case MP_UNARY_OP_NEGATIVE:
            return map(NEGATIVE, self);
        case MP_UNARY_OP_ABS:
            return map(ABSOLUTE, self);
        case MP_UNARY_OP_INVERT:
            return call_hook(MP_QSTR_invert, self, NULL, NULL);
        case MP_UNARY_OP_FLOAT_MAYBE:
            // `2.5 * a` asks this too, and must go on to make a Matrix. Only float(a) has just
            // asked for text; see get_buffer.
            is_single &= module.asked_for_text == (uintptr_t)self + 1, module.asked_for_text = 0;
            if (is_single && module.recorder)
                is_single = tell_recorder(MP_QSTR_is_listening, self, NULL, NULL) == module.none;
            return is_single ? new_number(*sound_entries(a), REAL) : MP_OBJ_NULL;
        default:
            return MP_OBJ_NULL;
    }
}

// The operation of the combine kernel for an operator, or -1.
INLINE int operation_of(mp_binary_op_t op) {
    _Static_assert(MP_BINARY_OP_NOT_EQUAL - MP_BINARY_OP_LESS == NOT_EQUAL - LESS, "same order");
    if (op == MP_BINARY_OP_ADD) return ADD;
    if (op == MP_BINARY_OP_SUBTRACT) return SUBTRACT;
    if (op == MP_BINARY_OP_MULTIPLY) return MULTIPLY;
    if (op == MP_BINARY_OP_TRUE_DIVIDE) return DIVIDE;
    return op <= MP_BINARY_OP_NOT_EQUAL ? LESS + (int)op - MP_BINARY_OP_LESS : -1;
}

// The name in linalg32/_array/operators.py of an operator that has no kernel in the core.
static RARE qstr name_of(mp_binary_op_t op) {
    if (op == MP_BINARY_OP_POWER) return MP_QSTR___pow__;
    if (op == MP_BINARY_OP_MODULO) return MP_QSTR___mod__;
    if (op == MP_BINARY_OP_FLOOR_DIVIDE) return MP_QSTR___floordiv__;
    if (op == MP_BINARY_OP_AND) return MP_QSTR___and__;
    if (op == MP_BINARY_OP_OR) return MP_QSTR___or__;
    if (op == MP_BINARY_OP_XOR) return MP_QSTR___xor__;
    return op == MP_BINARY_OP_CONTAINS ? MP_QSTR___contains__ : 0;
}

static RARE mp_obj_t call_method(qstr name, const mp_obj_t *args) {
    mp_obj_t method = name ? find_method(name) : MP_OBJ_NULL;
    return method ? mp_call_function_n_kw(method, 3, 0, args) : MP_OBJ_NULL;
}

mp_obj_t binary_op(mp_binary_op_t op, mp_obj_t self, mp_obj_t other) {
    mp_obj_t args[3] = {self, other, module.none};
    if (op >= MP_BINARY_OP_REVERSE_OR) {
        // Python refuses 1 + mask, which is also how True + mask arrives.
        if (op == MP_BINARY_OP_REVERSE_ADD && other == MP_OBJ_NEW_SMALL_INT(1) && is_mask(self))
            return call_method(MP_QSTR___radd__, args);
        op -= MP_BINARY_OP_REVERSE_OR - MP_BINARY_OP_OR, args[0] = other, args[1] = self;
    } else if (op >= MP_BINARY_OP_INPLACE_OR && op <= MP_BINARY_OP_INPLACE_POWER) {
        op += MP_BINARY_OP_OR - MP_BINARY_OP_INPLACE_OR, args[2] = self;
    }
    if (op == MP_BINARY_OP_MAT_MULTIPLY) {
        mp_obj_t product = apply(KERNEL_matmul, args[0], args[1], module.none, false, REAL);
        return args[2] == self ? call_hook(MP_QSTR_overwrite, self, product, NULL) : product;
    }
    int operation = operation_of(op);
    if (unlikely(operation < 0)) return call_method(name_of(op), args);
    // As with any object, `a == None` and `a == "text"` are False.
    if (operation >= LESS && (other == module.none || mp_obj_get_type(other) == &mp_type_str))
        return MP_OBJ_NULL;
    int entry_kind = operation >= LESS ? MASK : REAL;
    return apply(KERNEL_combine, args[0], args[1], args[2], operation, entry_kind);
}
