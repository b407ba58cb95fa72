// The os module, with the results that littlefs gives.
#include <string.h>

#include "genhdr/mpversion.h"
#include "port.h"
#include "py/objtuple.h"

enum { FOLDER_MODE = 0x4000, FILE_MODE = 0x8000 };

static mp_obj_t text(const char *characters) {
    return mp_obj_new_str(characters, strlen(characters));
}

static mp_obj_t integers(size_t count, const uint32_t *values) {
    mp_obj_tuple_t *tuple = MP_OBJ_TO_PTR(mp_obj_new_tuple(count, NULL));
    for (size_t i = 0; i < count; i++) tuple->items[i] = mp_obj_new_int_from_uint(values[i]);
    return MP_OBJ_FROM_PTR(tuple);
}

static uint32_t mode_of(const hw_entry_t *entry) {
    return entry->is_folder ? FOLDER_MODE : FILE_MODE;
}

static mp_obj_t path_request(hw_request_t request, mp_obj_t path, void *argument) {
    checked(HW(request, mp_obj_str_get_str(path), argument, 0));
    return mp_const_none;
}

static mp_obj_t os_stat(mp_obj_t path) {
    hw_entry_t entry;
    path_request(HW_STAT, path, &entry);
    uint32_t time = entry.modified;
    return integers(10, (uint32_t[]){mode_of(&entry), 0, 0, 0, 0, 0, entry.bytes, time, time, time});
}
static MP_DEFINE_CONST_FUN_OBJ_1(stat_obj, os_stat);

static mp_obj_t os_statvfs(mp_obj_t path) {
    uint32_t size = HW_BLOCK_BYTES, all = HW(HW_BLOCKS, false, 0, 0);
    uint32_t unused = HW(HW_BLOCKS, true, 0, 0);
    return integers(10, (uint32_t[]){size, size, all, unused, unused, 0, 0, 0, 0, HW_NAME_MAX});
}
static MP_DEFINE_CONST_FUN_OBJ_1(statvfs_obj, os_statvfs);

static mp_obj_t list_folder(size_t count, const mp_obj_t *arguments, bool names_only) {
    const char *folder = count ? mp_obj_str_get_str(arguments[0]) : "";
    mp_obj_t list = mp_obj_new_list(0, NULL);
    for (hw_entry_t entry = {0}; checked(HW(HW_NEXT, folder, &entry, 0));) {
        mp_obj_t fields[] = {text(entry.name), MP_OBJ_NEW_SMALL_INT(mode_of(&entry)),
                             MP_OBJ_NEW_SMALL_INT(0), MP_OBJ_NEW_SMALL_INT(entry.bytes)};
        mp_obj_list_append(list, names_only ? fields[0] : mp_obj_new_tuple(4, fields));
    }
    return list;
}

static mp_obj_t os_listdir(size_t count, const mp_obj_t *arguments) {
    return list_folder(count, arguments, true);
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(listdir_obj, 0, 1, os_listdir);

static mp_obj_t os_ilistdir(size_t count, const mp_obj_t *arguments) {
    return mp_getiter(list_folder(count, arguments, false), NULL);
}
static MP_DEFINE_CONST_FUN_OBJ_VAR_BETWEEN(ilistdir_obj, 0, 1, os_ilistdir);

static mp_obj_t os_mkdir(mp_obj_t path) {
    return path_request(HW_MKDIR, path, NULL);
}
static MP_DEFINE_CONST_FUN_OBJ_1(mkdir_obj, os_mkdir);

static mp_obj_t os_remove(mp_obj_t path) {
    return path_request(HW_REMOVE, path, NULL);
}
static MP_DEFINE_CONST_FUN_OBJ_1(remove_obj, os_remove);

static mp_obj_t os_rename(mp_obj_t path, mp_obj_t new_path) {
    return path_request(HW_RENAME, path, (void *)mp_obj_str_get_str(new_path));
}
static MP_DEFINE_CONST_FUN_OBJ_2(rename_obj, os_rename);

static mp_obj_t os_chdir(mp_obj_t path) {
    return path_request(HW_CHDIR, path, NULL);
}
static MP_DEFINE_CONST_FUN_OBJ_1(chdir_obj, os_chdir);

static mp_obj_t os_getcwd(void) {
    char path[HW_NAME_MAX + 1];
    HW(HW_GETCWD, path, sizeof path, 0);
    return text(path);
}
static MP_DEFINE_CONST_FUN_OBJ_0(getcwd_obj, os_getcwd);

static mp_obj_t os_sync(void) {
    return mp_const_none;  // writes are not buffered
}
static MP_DEFINE_CONST_FUN_OBJ_0(sync_obj, os_sync);

static mp_obj_t os_uname(void) {
    static const qstr names[] = {MP_QSTR_sysname, MP_QSTR_nodename, MP_QSTR_release,
                                 MP_QSTR_version, MP_QSTR_machine};
    mp_obj_t platform = text(MICROPY_PY_SYS_PLATFORM);
    mp_obj_t values[] = {platform, platform, text(MICROPY_VERSION_STRING),
                         text(MICROPY_GIT_TAG " on " MICROPY_BUILD_DATE), machine_name};
    return mp_obj_new_attrtuple(names, MP_ARRAY_SIZE(names), values);
}
static MP_DEFINE_CONST_FUN_OBJ_0(uname_obj, os_uname);

static const mp_rom_map_elem_t table[] = {
    {MP_ROM_QSTR(MP_QSTR___name__), MP_ROM_QSTR(MP_QSTR_os)},
    {MP_ROM_QSTR(MP_QSTR_chdir), MP_ROM_PTR(&chdir_obj)},
    {MP_ROM_QSTR(MP_QSTR_getcwd), MP_ROM_PTR(&getcwd_obj)},
    {MP_ROM_QSTR(MP_QSTR_ilistdir), MP_ROM_PTR(&ilistdir_obj)},
    {MP_ROM_QSTR(MP_QSTR_listdir), MP_ROM_PTR(&listdir_obj)},
    {MP_ROM_QSTR(MP_QSTR_mkdir), MP_ROM_PTR(&mkdir_obj)},
    {MP_ROM_QSTR(MP_QSTR_remove), MP_ROM_PTR(&remove_obj)},
    {MP_ROM_QSTR(MP_QSTR_rename), MP_ROM_PTR(&rename_obj)},
    {MP_ROM_QSTR(MP_QSTR_rmdir), MP_ROM_PTR(&remove_obj)},
    {MP_ROM_QSTR(MP_QSTR_stat), MP_ROM_PTR(&stat_obj)},
    {MP_ROM_QSTR(MP_QSTR_statvfs), MP_ROM_PTR(&statvfs_obj)},
    {MP_ROM_QSTR(MP_QSTR_sync), MP_ROM_PTR(&sync_obj)},
    {MP_ROM_QSTR(MP_QSTR_uname), MP_ROM_PTR(&uname_obj)},
};
DEFINE_MODULE(os_module, table);
MP_REGISTER_EXTENSIBLE_MODULE(MP_QSTR_os, os_module);
