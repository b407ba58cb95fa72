// The native Matrix: its attributes, and the slots that lead to the other files. Methods that are
// not here are the library's functions, which take the Matrix as their first argument.
#include "binding.h"

OUT_OF_LINE mp_obj_t find_method(qstr name) {
    mp_obj_t found[2];
    mp_load_method_maybe(module.methods, name, found);
    if (likely(found[0])) return found[0];
    mp_obj_t method = call_hook(MP_QSTR_method, MP_OBJ_NEW_QSTR(name), NULL, NULL);
    return method == module.none ? MP_OBJ_NULL : method;
}

static mp_obj_t load(mp_obj_t self, mp_obj_t values) {
    const matrix_t *a = self, *b = values;
    if (is_matrix(self) && is_matrix(values) && a->dimensions == b->dimensions &&
        a->rows == b->rows && a->columns == b->columns)
        return assign(self, values);
    return fill(self, values) ? call_hook(MP_QSTR_load, self, values, NULL) : self;
}

static mp_obj_t copy_of(mp_obj_t values) {
    values = is_matrix(values) ? values : without_subclass(values);
    return is_matrix(values) ? assign(module.none, values) : from_values(values);
}

// array(values, dtype=None), with no Python frame for the commonest values.
static mp_obj_t array(size_t n_args, const mp_obj_t *args, mp_map_t *keywords) {
    if (likely(n_args == 1 && !keywords->used)) {
        mp_obj_t made = is_matrix(*args) ? copy_of(*args) : from_sequences(*args);
        if (likely(made)) return made;
    }
    return pass_to_hook(MP_QSTR_array, n_args, keywords->used, args);
}

static mp_obj_t as_matrix(mp_obj_t values) {
    return is_matrix(values) || is_matrix(without_subclass(values)) ? values : from_values(values);
}

static mp_obj_t fill_status(mp_obj_t out, mp_obj_t values) {
    return MP_OBJ_NEW_SMALL_INT(fill(out, values));
}

static MP_DEFINE_CONST_FUN_OBJ_2(load_obj, load);
static MP_DEFINE_CONST_FUN_OBJ_1(copy_of_obj, copy_of);
static MP_DEFINE_CONST_FUN_OBJ_KW(array_obj, 0, array);
static MP_DEFINE_CONST_FUN_OBJ_1(as_matrix_obj, as_matrix);
static MP_DEFINE_CONST_FUN_OBJ_2(fill_obj, fill_status);
static MP_DEFINE_CONST_FUN_OBJ_VAR(reshape_obj, 2, reshape);

// The array, and in entries the place of the first and the steps down and across.
static RARE mp_obj_t layout_of(matrix_t *a) {
    sound_entries(a);
    mp_obj_t parts[] = {array_of(a), MP_OBJ_NEW_SMALL_INT(offset_of(a) / FLOAT),
                        MP_OBJ_NEW_SMALL_INT(down_of(a) / FLOAT),
                        MP_OBJ_NEW_SMALL_INT(across_of(a) / FLOAT)};
    return mp_obj_new_tuple(4, parts);
}

static void attribute(mp_obj_t self, qstr name, mp_obj_t *dest) {
    matrix_t *a = self;
    if (dest[0] != MP_OBJ_NULL) return;  // nothing can be assigned
    if (name == MP_QSTR_T) {
        view_t *view = new_view(a, 0);
        *dest = a->dimensions == 2
                    ? set_shape(view, 2, a->columns, a->rows, across_of(a), down_of(a))
                    : set_shape(view, 1, a->rows, 1, down_of(a), FLOAT);
    } else if (name == MP_QSTR_shape) {
        mp_obj_t sizes[] = {MP_OBJ_NEW_SMALL_INT(a->rows), MP_OBJ_NEW_SMALL_INT(a->columns)};
        *dest = mp_obj_new_tuple(a->dimensions, sizes);
    } else if (name == MP_QSTR_data) {
        if (unlikely(module.recorder)) tell_recorder(MP_QSTR_data, self, NULL, NULL);
        *dest = a->holder == VIEW ? call_hook(MP_QSTR_data, self, NULL, NULL) : array_of(a);
    } else if (name == MP_QSTR_ndim) {
        *dest = MP_OBJ_NEW_SMALL_INT(a->dimensions);
    } else if (name == MP_QSTR_size) {
        *dest = MP_OBJ_NEW_SMALL_INT(a->rows * a->columns);
    } else if (name == MP_QSTR_base) {
        *dest = a->holder == VIEW ? a->owner : module.none;
    } else if (name == MP_QSTR_dtype) {
        *dest = call_hook(MP_QSTR_dtype, self, NULL, NULL);
    } else if (name == MP_QSTR__entry_kind) {
        *dest = MP_OBJ_NEW_SMALL_INT(a->entry_kind);
    } else if (name == MP_QSTR__layout) {
        *dest = layout_of(a);
    } else if (name == MP_QSTR__plain) {
        *dest = self;
    } else {
        *dest = name == MP_QSTR_load      ? (mp_obj_t)&load_obj
                : name == MP_QSTR_copy    ? (mp_obj_t)&copy_of_obj
                : name == MP_QSTR_reshape ? (mp_obj_t)&reshape_obj
                                          : find_method(name);
        if (*dest) dest[1] = self;
    }
}

static mp_obj_t make_new(const mp_obj_type_t *type, size_t n_args, size_t n_kw,
                         const mp_obj_t *args) {
    return pass_to_hook(MP_QSTR_matrix, n_args, n_kw, args);
}

static void print(const mp_print_t *to, mp_obj_t self, mp_print_kind_t kind) {
    size_t length;
    mp_obj_t text = call_hook(kind == PRINT_JSON ? MP_QSTR_json : MP_QSTR_render, self, NULL, NULL);
    const char *characters = mp_obj_str_get_data(text, &length);
    to->print_strn(to->data, characters, length);
}

// A Matrix is no buffer. float() asks for one first, in case it was given text, and that is how
// unary_op knows it from an operator.
static mp_int_t get_buffer(mp_obj_t self, mp_buffer_info_t *buffer, mp_uint_t flags) {
    module.asked_for_text = (uintptr_t)self + 1;  // an exact address would keep the Matrix alive
    return 1;
}

RARE void define_matrix(void) {
    mp_obj_full_type_t *type = &module.matrix_type;
    start_type(type, MP_QSTR_Matrix);
    type->flags = MATRIX_FLAGS;
    MP_OBJ_TYPE_SET_SLOT(type, make_new, make_new, 0);
    MP_OBJ_TYPE_SET_SLOT(type, print, print, 1);
    MP_OBJ_TYPE_SET_SLOT(type, unary_op, unary_op, 2);
    MP_OBJ_TYPE_SET_SLOT(type, binary_op, binary_op, 3);
    MP_OBJ_TYPE_SET_SLOT(type, attr, attribute, 4);
    MP_OBJ_TYPE_SET_SLOT(type, subscr, subscript, 5);
    MP_OBJ_TYPE_SET_SLOT(type, iter, iterate, 6);
    MP_OBJ_TYPE_SET_SLOT(type, buffer, get_buffer, 7);
    mp_store_global(MP_QSTR_Matrix, type);
    mp_store_global(MP_QSTR_array, (mp_obj_t)&array_obj);
    mp_store_global(MP_QSTR_as_matrix, (mp_obj_t)&as_matrix_obj);
    mp_store_global(MP_QSTR_copy, (mp_obj_t)&copy_of_obj);
    mp_store_global(MP_QSTR_fill, (mp_obj_t)&fill_obj);
}
