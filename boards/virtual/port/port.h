// What this port's files share.
#pragma once
#include "hardware.h"
#include "py/runtime.h"

void serial_start(void);
void close_collected_files(void);
void close_all_files(void);
extern mp_obj_t machine_name;

// The result of a file request, or the OSError that it stands for.
static inline int32_t checked(int32_t result) {
    if (result < 0) mp_raise_OSError(-result);
    return result;
}

static inline mp_buffer_info_t bytes_of(mp_obj_t object) {
    mp_buffer_info_t buffer;
    mp_get_buffer_raise(object, &buffer, MP_BUFFER_READ);
    return buffer;
}

#define DEFINE_MODULE(module, table)                    \
    static MP_DEFINE_CONST_DICT(module##_globals, table); \
    const mp_obj_module_t module = {{&mp_type_module}, (mp_obj_dict_t *)&module##_globals}
