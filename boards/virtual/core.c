// Describes the emulated core to GCC and binutils, which load this as a shared library, as
// Espressif's own do. The tables are QEMU's, so the compiler emits only what the tests can execute.
#include <stddef.h>
#include <stdint.h>

#include "core-isa.h"

// The ESP32-S3 has no doubles.
#undef XCHAL_HAVE_DFP
#undef XCHAL_HAVE_DFP_DIV
#undef XCHAL_HAVE_DFP_RECIP
#undef XCHAL_HAVE_DFP_SQRT
#undef XCHAL_HAVE_DFP_RSQRT

#define XCHAL_HAVE_FP_POSTINC 1
#define XCHAL_HAVE_MMU 0
#define XSHAL_USE_ABSOLUTE_LITERALS 0
#define XSHAL_ABI XTHAL_ABI_WINDOWED

#define ATTRIBUTE_UNUSED
#define XTENSA_CONFIG_DEFINITION
#include "xtensa-dynconfig.h"
#include "xtensa-modules.c.inc"

int plugin_is_GPL_compatible;  // GCC loads no library without this symbol
XTENSA_CONFIG_INSTANCE_LIST;
const char *const xtensa_config_strings[] = {"__XCHAL_HAVE_FP=1", NULL};
