// The board's file system: QEMU's working folder, with littlefs's rules and a limited size.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plugin.h"

enum { SECONDS_TO_YEAR_2000 = 946684800 };

typedef struct {
    char text[PATH_MAX];
} path_t;

static path_t folder = {"."};
static int descriptors[HW_MAX_OPEN_FILES];  // 0 where the slot is free
static int64_t total_blocks, used_blocks;

void flash_set_size(uint32_t bytes) {
    total_blocks = bytes / HW_BLOCK_BYTES;
}

static int32_t checked(int64_t result) {
    return result < 0 ? -errno : result;
}

// Makes "./a/b" of the board's path. ".." stops at the root, so no path leaves the folder.
static bool resolve(uint32_t address, path_t *path) {
    const char *rest = board_memory(address);
    *path = rest[0] == '/' ? (path_t){"."} : folder;
    while (*(rest += strspn(rest, "/"))) {
        size_t length = strcspn(rest, "/"), used = strlen(path->text);
        if (used + length + 2 > sizeof path->text) return false;
        if (length == 2 && !strncmp(rest, "..", 2)) {
            char *last = strrchr(path->text, '/');
            if (last) *last = 0;
        } else if (length != 1 || rest[0] != '.') {
            sprintf(path->text + used, "/%.*s", (int)length, rest);
        }
        rest += length;
    }
    return true;
}

static int64_t blocks_for(int64_t bytes) {
    return (bytes + HW_BLOCK_BYTES - 1) / HW_BLOCK_BYTES;
}

static int count_blocks(const char *path, const struct stat *status, int kind) {
    used_blocks += kind == FTW_F ? blocks_for(status->st_size) : 2;
    return 0;
}

static int64_t free_blocks(void) {
    used_blocks = 0;
    ftw(".", count_blocks, 16);
    return total_blocks > used_blocks ? total_blocks - used_blocks : 0;
}

static int32_t describe(const char *path, hw_entry_t *entry) {
    struct stat status;
    if (stat(path, &status)) return -errno;
    entry->is_folder = S_ISDIR(status.st_mode);
    entry->bytes = entry->is_folder ? 0 : status.st_size;
    entry->modified = status.st_mtime - SECONDS_TO_YEAR_2000;
    return 0;
}

// Entries come in the order of their names, so removing some does not upset a listing.
static int32_t next_entry(const char *path, hw_entry_t *entry) {
    DIR *listing = opendir(path);
    if (!listing) return -errno;
    char next[sizeof entry->name] = "", next_path[PATH_MAX + sizeof next];
    for (struct dirent *found; (found = readdir(listing));) {
        const char *name = found->d_name;
        if (!strcmp(name, ".") || !strcmp(name, "..")) continue;
        if (strcmp(name, entry->name) > 0 && (!*next || strcmp(name, next) < 0)) strcpy(next, name);
    }
    closedir(listing);
    if (!*next) return 0;
    strcpy(entry->name, next);
    sprintf(next_path, "%s/%s", path, next);
    return describe(next_path, entry) ?: 1;
}

static int32_t open_file(const char *path, uint32_t mode) {
    hw_entry_t entry = {0};
    if (!describe(path, &entry) && entry.is_folder) return -EISDIR;
    int flags = !(mode & HW_WRITABLE) ? O_RDONLY : mode & HW_READABLE ? O_RDWR : O_WRONLY;
    flags |= (mode & HW_CREATE ? O_CREAT : 0) | (mode & HW_EMPTY ? O_TRUNC : 0) |
             (mode & HW_APPEND ? O_APPEND : 0) | (mode & HW_NEW ? O_EXCL : 0);
    for (int file = 0; file < HW_MAX_OPEN_FILES; file++) {
        if (!descriptors[file]) {
            int descriptor = open(path, flags, 0644);
            if (descriptor < 0) return -errno;
            descriptors[file] = descriptor;
            return file;
        }
    }
    return -EMFILE;
}

static void close_file(uint32_t file) {
    if (descriptors[file]) close(descriptors[file]);
    descriptors[file] = 0;
}

static int32_t write_file(int descriptor, const void *data, uint32_t bytes) {
    struct stat status;
    fstat(descriptor, &status);
    bool appends = fcntl(descriptor, F_GETFL) & O_APPEND;
    off_t position = appends ? status.st_size : lseek(descriptor, 0, SEEK_CUR);
    int64_t growth = blocks_for(position + bytes) - blocks_for(status.st_size);
    if (growth > 0 && growth > free_blocks()) return -ENOSPC;
    return checked(write(descriptor, data, bytes));
}

static int32_t file_request(hw_request_t request, uint32_t file, uint32_t b, uint32_t c) {
    if (file >= HW_MAX_OPEN_FILES || !descriptors[file]) return -EBADF;
    switch (request) {
        case HW_READ:
            return checked(read(descriptors[file], board_memory(b), c));
        case HW_WRITE:
            return write_file(descriptors[file], board_memory(b), c);
        case HW_SEEK:
            return checked(lseek(descriptors[file], (int32_t)b, c));
        default:
            close_file(file);
            return 0;
    }
}

static int32_t path_request(hw_request_t request, uint32_t a, uint32_t b) {
    path_t path, target;
    hw_entry_t entry = {0};
    if (!resolve(a, &path)) return -ENAMETOOLONG;
    switch (request) {
        case HW_OPEN:
            return open_file(path.text, b);
        case HW_STAT:
            return describe(path.text, board_memory(b));
        case HW_NEXT:
            return next_entry(path.text, board_memory(b));
        case HW_MKDIR:
            return checked(mkdir(path.text, 0755));
        case HW_REMOVE:  // littlefs has one call for files and empty folders
            return checked(remove(path.text));
        case HW_RENAME:
            return resolve(b, &target) ? checked(rename(path.text, target.text)) : -ENAMETOOLONG;
        default:
            if (describe(path.text, &entry) || !entry.is_folder) return -ENOENT;
            folder = path;
            return 0;
    }
}

int32_t flash_request(hw_request_t request, uint32_t a, uint32_t b, uint32_t c) {
    switch (request) {
        case HW_MOUNT:
            for (int file = 0; file < HW_MAX_OPEN_FILES; file++) close_file(file);
            folder = (path_t){"."};
            return 0;
        case HW_GETCWD:
            snprintf(board_memory(a), b, "%s", folder.text[1] ? folder.text + 1 : "/");
            return 0;
        case HW_BLOCKS:
            return a ? free_blocks() : total_blocks;
        case HW_CLOSE:
        case HW_READ:
        case HW_WRITE:
        case HW_SEEK:
            return file_request(request, a, b, c);
        default:
            return path_request(request, a, b);
    }
}
