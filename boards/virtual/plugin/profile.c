// Cycles by code address and by call, in a mapped file that the host can read while the board runs.
// linalg32_host/emulators/profile.py reads this layout.
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include "plugin.h"

enum { MAX_LOADS = 255 };

static struct {
    uint32_t code_start, load_count;
    struct {
        uint32_t address, bytes;
    } loads[MAX_LOADS];
    call_t calls[CALL_SLOTS];
    uint64_t cycles[CODE_BYTES];
} *profile;

bool profile_open(const char *path) {
    int file = open(path, O_RDWR | O_CREAT | O_TRUNC, 0644);
    if (file < 0 || ftruncate(file, sizeof *profile)) return false;
    profile = mmap(NULL, sizeof *profile, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    close(file);
    if (profile == MAP_FAILED) return false;
    profile->code_start = CODE_START;
    calls_start(profile->calls);
    return true;
}

uint64_t *profile_counter(uint32_t address) {
    uint32_t offset = address - CODE_START;
    return profile && offset < CODE_BYTES ? &profile->cycles[offset] : NULL;
}

void profile_code_loaded(uint32_t address, uint32_t bytes) {
    if (!profile) return;
    // After a soft reset, new code takes the place of the old.
    while (profile->load_count && profile->loads[profile->load_count - 1].address >= address) {
        profile->load_count--;
    }
    if (profile->load_count < MAX_LOADS) {
        profile->loads[profile->load_count].address = address;
        profile->loads[profile->load_count++].bytes = bytes;
    }
}
