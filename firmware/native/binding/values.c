// Users' numbers into a Matrix, by value, and its entries back out.
#include "binding.h"

OUT_OF_LINE bool read_number(mp_obj_t o, float *out) {
    if (likely(read_common_number(o, out))) return true;
    const mp_obj_type_t *type = type_of_object(o);
    if (type != module.float_type && type != module.int_type && o != mp_const_true &&
        o != mp_const_false)
        return false;
    *out = mp_obj_get_float_to_f(o);
    return true;
}

OUT_OF_LINE mp_obj_t new_number(float value, int entry_kind) {
    if (unlikely(entry_kind != REAL) && level(value) < POWER_BITS(30) &&
        value == (float)(int)value) {
        int whole = (int)value;
        if (entry_kind == INDEX) return MP_OBJ_NEW_SMALL_INT(whole);
        if ((unsigned)whole <= 1) return whole ? mp_const_true : mp_const_false;
    }
    return mp_obj_new_float_from_f(value);
}

// A list, a tuple, an array, a memoryview or a vector.
typedef struct {
    const void *items;
    int count, step;
    char typecode;  // as an array's, or 0 for objects
} sequence_t;

static OUT_OF_LINE bool read_sequence(sequence_t *row, mp_obj_t o) {
    const mp_obj_type_t *type = type_of_object(o);
    row->typecode = 0, row->step = FLOAT;
    if (type == &mp_type_list) {
        row->items = ((mp_obj_list_t *)o)->items, row->count = (int)((mp_obj_list_t *)o)->len;
    } else if (type == module.tuple_type) {
        row->items = ((mp_obj_tuple_t *)o)->items, row->count = (int)((mp_obj_tuple_t *)o)->len;
    } else if (type == module.array_type || type == module.memoryview_type) {
        mp_buffer_info_t buffer;
        mp_get_buffer_raise(o, &buffer, MP_BUFFER_READ);
        row->items = buffer.buf, row->count = (int)((mp_obj_array_t *)o)->len;
        return (row->typecode = (char)buffer.typecode) != 'O';
    } else if (is_matrix(o) && ((matrix_t *)o)->dimensions == 1) {
        const matrix_t *vector = o;
        row->count = vector->rows, row->step = down_of(vector), row->typecode = 'f';
        return (row->items = first_entry(vector));
    } else {
        return false;
    }
    return true;
}

// Converts n of the row's entries from `skip` on. False at one that is no number.
static OUT_OF_LINE bool convert(float *out, int step, const sequence_t *row, int skip, int n) {
    if (row->typecode == 'f') {
        copy(out, step, at((const float *)row->items, skip * row->step), row->step, n);
        return true;
    }
    if (!row->typecode) {
        const mp_obj_t *item = (const mp_obj_t *)row->items + skip;
        for (const mp_obj_t *end = item + n; item != end; item++, out = at(out, step))
            if (unlikely(!read_common_number(*item, out)) && !read_number(*item, out)) return false;
        return true;
    }
    for (int i = skip; i < skip + n; i++, out = at(out, step)) {
        if (row->typecode == 'h') {
            *out = ((const int16_t *)row->items)[i];
        } else if (row->typecode == 'i') {
            *out = (float)((const int32_t *)row->items)[i];
        } else {
            read_number(mp_binary_get_val_array(row->typecode, (void *)row->items, (size_t)i), out);
        }
    }
    return true;
}

// Whether the row can be copied to the end, into storage that it is no part of.
static OUT_OF_LINE bool is_sound(const sequence_t *row, const matrix_t *out) {
    if (row->typecode) {
        const matrix_t *owner = out->holder == VIEW ? out->owner : out;
        uintptr_t place = (uintptr_t)row->items - (uintptr_t)first_entry(owner);
        return place >= (uintptr_t)(owner->rows * down_of(owner));
    }
    for (const mp_obj_t *item = row->items, *end = item + row->count; item != end; item++) {
        float unused;
        bool is_plain = mp_obj_is_small_int(*item) || type_of_object(*item) == module.float_type;
        if (!is_plain && !read_number(*item, &unused)) return false;
    }
    return true;
}

// The rows of a list or tuple of sequences, or NULL if it is flat.
INLINE const mp_obj_t *rows_of(const sequence_t *all, sequence_t *first) {
    const mp_obj_t *items = all->items;
    bool is_nested = !all->typecode && all->count && mp_obj_is_obj(*items) &&
                     type_of_object(*items) != module.float_type && read_sequence(first, *items);
    return is_nested ? items : NULL;
}

OUT_OF_LINE status_t fill(mp_obj_t out, mp_obj_t values) {
    operand_t a;
    sequence_t all, row;
    if (!is_matrix(out)) return OPERAND;
    if (unlikely(module.recorder)) {
        mp_obj_t status = tell_recorder(MP_QSTR_fill, out, values, NULL);
        if (is_int(status)) return (status_t)small_int(status);
    }
    if (!read_sequence(&all, values)) return OPERAND;
    if (!read_matrix(&a, out)) return CHANGED;
    const mp_obj_t *rows = rows_of(&all, &row);
    if (!rows) {
        if (all.count != entries(&a)) return SHAPE;
        if (!is_sound(&all, out)) return OPERAND;
        if (is_dense(&a)) a.columns *= a.rows, a.rows = 1;
        for (int i = 0; i < a.rows; i++)
            convert(line(&a.lines, i), a.across, &all, i * a.columns, a.columns);
        return OK;
    }
    if (a.dimensions != 2 || all.count != a.rows) return SHAPE;
    for (int i = 0; i < a.rows; i++) {
        if (!read_sequence(&row, rows[i]) || !is_sound(&row, out)) return OPERAND;
        if (row.count != a.columns) return SHAPE;
    }
    for (int i = 0; i < a.rows; i++) {
        read_sequence(&row, rows[i]);
        convert(line(&a.lines, i), a.across, &row, 0, a.columns);
    }
    return OK;
}

INLINE bool is_float(const sequence_t *row, int i) {
    if (row->typecode) return row->typecode == 'f';
    return type_of_object(((const mp_obj_t *)row->items)[i]) == module.float_type;
}

// Those are rows, or one flat sequence that starts with a number but no bool.
OUT_OF_LINE matrix_t *from_sequences(mp_obj_t values) {
    sequence_t all, row;
    if (module.recorder || !read_sequence(&all, values) || !all.count) return NULL;
    const mp_obj_t *rows = rows_of(&all, &row);
    if (!rows) read_sequence(&row, values);
    if (!row.count || (rows && is_mask(*rows))) return NULL;
    mp_obj_t first = row.typecode ? NULL : *(const mp_obj_t *)row.items;
    if (first == mp_const_true || first == mp_const_false) return NULL;
    int height = rows ? all.count : 1, width = row.count;
    matrix_t *a = rows ? new_matrix(2, height, width, REAL) : new_matrix(1, width, 1, REAL);
    for (int i = 0; i < height; i++) {
        if (i && (!read_sequence(&row, rows[i]) || row.count != width)) return NULL;
        if (!convert(a->block + i * width, FLOAT, &row, 0, width)) return NULL;
        // Python judges a row or a column that starts with an integer too long for float32.
        for (int j = rows && !i ? width : 1; j--;)
            if (unlikely(level(a->block[i * width + j]) >= POWER_BITS(24)) && !is_float(&row, j))
                return NULL;
    }
    return a;
}

OUT_OF_LINE mp_obj_t from_values(mp_obj_t values) {
    mp_obj_t made = from_sequences(values);
    if (likely(made)) return made;
    made = call_hook(MP_QSTR_convert, values, NULL, NULL);
    if (!is_matrix(made)) mp_raise_TypeError("expected a Matrix");
    return made;
}
