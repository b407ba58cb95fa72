// numpy's arithmetic on masks alone is logic, and gives a mask.
#include "call.h"

static RARE bool is_truth(mp_obj_t o) {
    return is_mask(o) || o == mp_const_true || o == mp_const_false;
}

RARE status_t keep_masks(call_t *call) {
    const kernel_t *kernel = call->kernel;
    const mp_obj_t *objects = call->objects;
    bool keeps = false;
    if (kernel == kernel_table + KERNEL_select) {
        keeps = is_truth(objects[1]) && is_truth(objects[2]);
    } else if (kernel == kernel_table + KERNEL_map) {
        int operation = call->operands[2].integer;
        keeps = operation == ABSOLUTE || operation == FLOOR || operation == CEIL;
    } else if (has_name(kernel, "reduce", 6)) {
        keeps = call->operands[3].integer == MIN || call->operands[3].integer == MAX;
    } else if (is_truth(objects[0]) && is_truth(objects[1])) {
        call->culprit = 1;
        if (kernel == kernel_table + KERNEL_matmul) return OPERAND;
        if (kernel != kernel_table + KERNEL_combine) return OK;
        int operation = call->operands[3].integer;
        if (operation == SUBTRACT) return OPERAND;
        if (operation == ADD)
            call->operands[3].integer = OR, call->objects[3] = MP_OBJ_NEW_SMALL_INT(OR);
        keeps = operation != DIVIDE;
    }
    if (keeps) call->entry_kind = MASK;
    return OK;
}
