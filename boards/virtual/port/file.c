// open(), and reading modules for import.
#include <string.h>

#include "port.h"
#include "py/builtin.h"
#include "py/gc.h"
#include "py/lexer.h"
#include "py/mperrno.h"
#include "py/stream.h"

typedef struct {
    mp_obj_base_t base;
    int32_t number;  // negative once closed
} file_t;

// The collector does not see this table, so it tells which files were dropped while open.
static file_t *open_files[HW_MAX_OPEN_FILES];
static size_t open_count;

static void release(int32_t number) {
    HW(HW_CLOSE, number, 0, 0);
    open_files[number] = NULL;
    open_count--;
}

void close_collected_files(void) {
    for (int number = 0; open_count && number < HW_MAX_OPEN_FILES; number++) {
        if (open_files[number] && !gc_nbytes(open_files[number])) release(number);
    }
}

void close_all_files(void) {
    HW(HW_MOUNT, 0, 0, 0);
    memset(open_files, 0, sizeof open_files);
    open_count = 0;
}

static void open_file(file_t *file, const char *path, int mode) {
    int32_t number = HW(HW_OPEN, path, mode, 0);
    if (number == -MP_EMFILE) {
        gc_collect();
        number = HW(HW_OPEN, path, mode, 0);
    }
    open_files[file->number = checked(number)] = file;
    open_count++;
}

static void close_file(void *data) {
    file_t *file = data;
    if (file->number >= 0) release(file->number);
    file->number = -1;
}

static mp_uint_t stream_request(hw_request_t request, mp_obj_t self, uintptr_t a, uintptr_t b,
                                int *error) {
    file_t *file = MP_OBJ_TO_PTR(self);
    if (file->number < 0) mp_raise_ValueError(NULL);
    int32_t result = HW(request, file->number, a, b);
    if (result >= 0) return result;
    *error = -result;
    return MP_STREAM_ERROR;
}

static mp_uint_t file_read(mp_obj_t self, void *data, mp_uint_t bytes, int *error) {
    return stream_request(HW_READ, self, (uintptr_t)data, bytes, error);
}

static mp_uint_t file_write(mp_obj_t self, const void *data, mp_uint_t bytes, int *error) {
    return stream_request(HW_WRITE, self, (uintptr_t)data, bytes, error);
}

static mp_uint_t file_ioctl(mp_obj_t self, mp_uint_t request, uintptr_t argument, int *error) {
    struct mp_stream_seek_t *seek = (void *)argument;
    switch (request) {
        case MP_STREAM_SEEK:
            seek->offset = stream_request(HW_SEEK, self, seek->offset, seek->whence, error);
            return seek->offset < 0 ? MP_STREAM_ERROR : 0;
        case MP_STREAM_CLOSE:
            close_file(MP_OBJ_TO_PTR(self));
            return 0;
        case MP_STREAM_FLUSH:
            return 0;
        default:
            *error = MP_EINVAL;
            return MP_STREAM_ERROR;
    }
}

static const mp_rom_map_elem_t method_table[] = {
    {MP_ROM_QSTR(MP_QSTR_read), MP_ROM_PTR(&mp_stream_read_obj)},
    {MP_ROM_QSTR(MP_QSTR_readinto), MP_ROM_PTR(&mp_stream_readinto_obj)},
    {MP_ROM_QSTR(MP_QSTR_readline), MP_ROM_PTR(&mp_stream_unbuffered_readline_obj)},
    {MP_ROM_QSTR(MP_QSTR_readlines), MP_ROM_PTR(&mp_stream_unbuffered_readlines_obj)},
    {MP_ROM_QSTR(MP_QSTR_write), MP_ROM_PTR(&mp_stream_write_obj)},
    {MP_ROM_QSTR(MP_QSTR_flush), MP_ROM_PTR(&mp_stream_flush_obj)},
    {MP_ROM_QSTR(MP_QSTR_close), MP_ROM_PTR(&mp_stream_close_obj)},
    {MP_ROM_QSTR(MP_QSTR_seek), MP_ROM_PTR(&mp_stream_seek_obj)},
    {MP_ROM_QSTR(MP_QSTR_tell), MP_ROM_PTR(&mp_stream_tell_obj)},
    {MP_ROM_QSTR(MP_QSTR___enter__), MP_ROM_PTR(&mp_identity_obj)},
    {MP_ROM_QSTR(MP_QSTR___exit__), MP_ROM_PTR(&mp_stream___exit___obj)},
};
static MP_DEFINE_CONST_DICT(methods, method_table);

static const mp_stream_p_t binary_stream = {file_read, file_write, file_ioctl, .is_text = false};
static const mp_stream_p_t text_stream = {file_read, file_write, file_ioctl, .is_text = true};
static MP_DEFINE_CONST_OBJ_TYPE(binary_file, MP_QSTR_FileIO, MP_TYPE_FLAG_ITER_IS_STREAM, protocol,
                                &binary_stream, locals_dict, &methods);
static MP_DEFINE_CONST_OBJ_TYPE(text_file, MP_QSTR_TextIOWrapper, MP_TYPE_FLAG_ITER_IS_STREAM,
                                protocol, &text_stream, locals_dict, &methods);

static int flags_for(const char *mode) {
    int flags = strchr(mode, '+') ? HW_READABLE | HW_WRITABLE : 0;
    if (strchr(mode, 'w')) return flags | HW_WRITABLE | HW_CREATE | HW_EMPTY;
    if (strchr(mode, 'x')) return flags | HW_WRITABLE | HW_CREATE | HW_NEW;
    if (strchr(mode, 'a')) return flags | HW_WRITABLE | HW_CREATE | HW_APPEND;
    return flags | HW_READABLE;
}

mp_obj_t mp_builtin_open(size_t count, const mp_obj_t *positional, mp_map_t *keywords) {
    static const mp_arg_t allowed[] = {
        {MP_QSTR_file, MP_ARG_OBJ | MP_ARG_REQUIRED, {.u_rom_obj = MP_ROM_NONE}},
        {MP_QSTR_mode, MP_ARG_OBJ, {.u_rom_obj = MP_ROM_QSTR(MP_QSTR_r)}},
        {MP_QSTR_buffering, MP_ARG_INT, {.u_int = -1}},
        {MP_QSTR_encoding, MP_ARG_OBJ, {.u_rom_obj = MP_ROM_NONE}},
    };
    mp_arg_val_t values[MP_ARRAY_SIZE(allowed)];
    mp_arg_parse_all(count, positional, keywords, MP_ARRAY_SIZE(allowed), allowed, values);
    const char *mode = mp_obj_str_get_str(values[1].u_obj);
    file_t *file = mp_obj_malloc(file_t, strchr(mode, 'b') ? &binary_file : &text_file);
    open_file(file, mp_obj_str_get_str(values[0].u_obj), flags_for(mode));
    return MP_OBJ_FROM_PTR(file);
}
MP_DEFINE_CONST_FUN_OBJ_KW(mp_builtin_open_obj, 1, mp_builtin_open);

mp_import_stat_t mp_import_stat(const char *path) {
    hw_entry_t entry;
    if (HW(HW_STAT, path, &entry, 0) < 0) return MP_IMPORT_STAT_NO_EXIST;
    return entry.is_folder ? MP_IMPORT_STAT_DIR : MP_IMPORT_STAT_FILE;
}

typedef struct {
    file_t file;
    uint8_t position, filled, data[118];
} module_reader_t;

static mp_uint_t read_module_byte(void *data) {
    module_reader_t *reader = data;
    if (reader->position == reader->filled) {
        reader->position = 0;
        reader->filled = checked(HW(HW_READ, reader->file.number, reader->data, sizeof reader->data));
    }
    return reader->filled ? reader->data[reader->position++] : MP_READER_EOF;
}

void mp_reader_new_file(mp_reader_t *reader, qstr path) {
    module_reader_t *source = m_new0(module_reader_t, 1);
    open_file(&source->file, qstr_str(path), HW_READABLE);
    *reader = (mp_reader_t){source, read_module_byte, close_file};
}

mp_lexer_t *mp_lexer_new_from_file(qstr path) {
    mp_reader_t reader;
    mp_reader_new_file(&reader, path);
    return mp_lexer_new(path, reader);
}
