// Copy users' numbers into a Matrix by value, allocating nothing.
#include "binding.h"

OUT_OF_LINE bool read_number(mp_obj_t o, float *out) {
    if (mp_obj_is_small_int(o)) {
        *out = (float)MP_OBJ_SMALL_INT_VALUE(o);
        return true;
    }
    const mp_obj_type_t *type = type_of_object(o);
    if (type != module.float_type && type != module.int_type && o != mp_const_true &&
        o != mp_const_false)
        return false;
    *out = mp_obj_get_float_to_f(o);
    return true;
}

// The items of a list or a tuple, or NULL.
static OUT_OF_LINE const mp_obj_t *items_of(mp_obj_t o, size_t *count) {
    const mp_obj_type_t *type = type_of_object(o);
    if (type == &mp_type_list) {
        *count = ((mp_obj_list_t *)o)->len;
        return ((mp_obj_list_t *)o)->items;
    }
    if (type != module.tuple_type) return NULL;
    *count = ((mp_obj_tuple_t *)o)->len;
    return ((mp_obj_tuple_t *)o)->items;
}

static void convert(float *out, const mp_buffer_info_t *from, size_t n) {
    if (from->typecode == 'f') {
        copy(out, FLOAT, from->buf, FLOAT, (int)n);
    } else if (from->typecode == 'h') {
        for (size_t i = 0; i < n; i++) out[i] = ((const int16_t *)from->buf)[i];
    } else if (from->typecode == 'i') {
        for (size_t i = 0; i < n; i++) out[i] = (float)((const int32_t *)from->buf)[i];
    } else {
        for (size_t i = 0; i < n; i++)
            read_number(mp_binary_get_val_array((char)from->typecode, from->buf, i), out + i);
    }
}

// With `out` NULL it only checks.
static OUT_OF_LINE status_t fill_row(float *out, size_t n, mp_obj_t row) {
    size_t count;
    if (is_matrix(row) && ((matrix_obj_t *)row)->shape->len == 1) row = ((matrix_obj_t *)row)->data;
    const mp_obj_type_t *type = type_of_object(row);
    if (type == module.array_type || type == module.memoryview_type) {
        mp_buffer_info_t buffer;
        mp_get_buffer_raise(row, &buffer, MP_BUFFER_READ);
        if (((mp_obj_array_t *)row)->len != n) return SHAPE;
        if (buffer.typecode == 'O') return OPERAND;
        if (out) convert(out, &buffer, n);
        return OK;
    }
    const mp_obj_t *items = items_of(row, &count);
    if (!items) return OPERAND;
    if (count != n) return SHAPE;
    for (size_t i = 0; i < n; i++) {
        float unused;
        bool is_plain =
            mp_obj_is_small_int(items[i]) || type_of_object(items[i]) == module.float_type;
        if ((out || !is_plain) && !read_number(items[i], out ? out + i : &unused)) return OPERAND;
    }
    return OK;
}

// From rows or from one flat sequence. A refusal leaves `out` as it was.
status_t fill(mp_obj_t out, mp_obj_t values) {
    operand_t a, b;
    if (!is_matrix(out)) return OPERAND;
    read_matrix(&a, out);
    if (was_resized(&a, out)) return CHANGED;
    if (is_matrix(values) && ((matrix_obj_t *)values)->shape->len == 2) {
        read_matrix(&b, values);
        if (!has_shape(&a, b.rows, b.columns)) return SHAPE;
        values = ((matrix_obj_t *)values)->data;
    }
    size_t count = 0, n = (size_t)a.columns;
    float unused;
    const mp_obj_t *rows =
        type_of_object(values) == module.array_type ? NULL : items_of(values, &count);
    if (!count || read_number(rows[0], &unused)) {
        rows = &values, count = 1, n *= (size_t)a.rows;
    } else if (a.dimensions != 2 || count != (size_t)a.rows) {
        return SHAPE;
    }
    for (size_t i = 0; i < count; i++) {
        status_t status = fill_row(NULL, n, rows[i]);
        if (status) return status;
    }
    for (size_t i = 0; i < count && n; i++) fill_row(a.data + i * n, n, rows[i]);
    return OK;
}
