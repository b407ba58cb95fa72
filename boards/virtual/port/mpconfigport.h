// The options that a library can notice are those of MicroPython's esp32 port.
#include <stdint.h>

#define MICROPY_CONFIG_ROM_LEVEL (MICROPY_CONFIG_ROM_LEVEL_EXTRA_FEATURES)
#define MICROPY_OBJ_REPR (MICROPY_OBJ_REPR_A)
#define MICROPY_NLR_SETJMP (1)
#define MICROPY_FLOAT_IMPL (MICROPY_FLOAT_IMPL_FLOAT)
#define MICROPY_LONGINT_IMPL (MICROPY_LONGINT_IMPL_MPZ)
#define MICROPY_OPT_COMPUTED_GOTO (1)
#define MICROPY_ENABLE_GC (1)
#define MICROPY_ENABLE_EMERGENCY_EXCEPTION_BUF (1)
#define MICROPY_PERSISTENT_CODE_LOAD (1)
#define MICROPY_EMIT_XTENSAWIN (1)
#define MICROPY_ERROR_REPORTING (MICROPY_ERROR_REPORTING_NORMAL)
#define MICROPY_SCHEDULER_DEPTH (8)
#define MICROPY_PY_ALL_INPLACE_SPECIAL_METHODS (1)
#define MICROPY_PY_SYS_PLATFORM "esp32"

// Where this board differs.
#define MICROPY_HAS_FILE_READER (1)
#define MICROPY_USE_INTERNAL_ERRNO (1)
#define MICROPY_ENABLE_FINALISER (0)
#define MICROPY_PY_UCTYPES (0)
#define MICROPY_HW_BOARD_NAME "Virtual board"
#define MICROPY_HW_MCU_NAME "emulated Xtensa core"

#define alloca __builtin_alloca
#define MP_STATE_PORT MP_STATE_VM
#define MP_SSIZE_MAX (0x7fffffff)
typedef int32_t mp_int_t;
typedef uint32_t mp_uint_t;
typedef long mp_off_t;

void *commit_native_code(void *code, unsigned bytes, void *relocations);
#define MP_PLAT_COMMIT_EXEC(code, bytes, relocations) commit_native_code(code, bytes, relocations)
