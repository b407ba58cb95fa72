#include "shared/runtime/interrupt_char.h"

#define mp_hal_pin_obj_t int
