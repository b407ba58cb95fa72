// What linalg32/_recording needs of the core: word of each call, and calls with listed operands.
#include "functions.h"
#include "services.h"

RARE mp_obj_t tell_recorder(qstr event, mp_obj_t first, mp_obj_t second, mp_obj_t third) {
    mp_obj_t args[] = {MP_OBJ_NEW_QSTR(event), first, second, third};
    return mp_call_function_n_kw(module.recorder, third ? 4 : second ? 3 : 2, 0, args);
}

static RARE mp_obj_t *items_for(const kernel_t *kernel, mp_obj_t o) {
    const mp_obj_list_t *list = o;
    if (type_of_object(o) != &mp_type_list || list->len != kernel->count)
        mp_raise_TypeError("wrong number of operands");
    return list->items;
}

RARE int record(call_t *call) {
    size_t count = call->kernel->count;
    mp_obj_t objects = mp_obj_new_list(count, call->objects);
    mp_obj_t answer = tell_recorder(MP_QSTR_run, new_kernel(call->kernel, NULL), objects,
                                    MP_OBJ_NEW_SMALL_INT(call->entry_kind));
    const mp_obj_tuple_t *outcome = answer;
    if (type_of_object(answer) != module.tuple_type || outcome->len != 2) return -1;
    copy_objects(call->objects, items_for(call->kernel, objects), count);
    for (size_t i = 0; i < count; i++) call->operands[i].dimensions = LEFT_OUT;
    call->is_plain = false, call->has_subclass = true;
    call->culprit = (uint8_t)small_int(outcome->items[1]);
    return small_int(outcome->items[0]) & 0xff;
}

// Gives the status and the operand that was refused. Results join the list.
RARE mp_obj_t run_listed(size_t n_args, const mp_obj_t *args) {
    enum { SELF, OBJECTS, ENTRY_KIND, STARTS };
    if (type_of_object(args[SELF]) != (void *)&module.kernel_type) mp_raise_TypeError("no kernel");
    call_t call;
    const kernel_t *kernel = call.kernel = ((kernel_object_t *)args[SELF])->kernel;
    call.entry_kind = (uint8_t)small_int(args[ENTRY_KIND]), call.culprit = 0;
    call.rehearses = args[STARTS] != mp_const_true;
    copy_objects(call.objects, items_for(kernel, args[OBJECTS]), kernel->count);
    status_t status = run(&call);
    for (int i = 0; !status && i < kernel->count; i++)
        if ((kernel->roles[i] & (MATRIX | MADE)) == (MATRIX | MADE))
            call.objects[i] = result_of(&call, i);
    copy_objects(items_for(kernel, args[OBJECTS]), call.objects, kernel->count);
    mp_obj_t outcome[] = {MP_OBJ_NEW_SMALL_INT(status), MP_OBJ_NEW_SMALL_INT(call.culprit)};
    return mp_obj_new_tuple(2, outcome);
}

// record(recorder), or record(None) to stop.
static RARE mp_obj_t set_recorder(mp_obj_t recorder) {
    module.recorder = recorder == module.none ? MP_OBJ_NULL : recorder;
    return module.none;
}

static MP_DEFINE_CONST_FUN_OBJ_1(set_recorder_obj, set_recorder);

#define LEND(type, name, parameters, arguments) name,
static const struct services services = {kernel_table + KERNEL_copy, SERVICES(LEND)};

RARE void define_recording(void) {
    start_type(&module.replay_type, MP_QSTR_plan);
    module.services = &services;
    mp_store_global(MP_QSTR_record, (mp_obj_t)&set_recorder_obj);
}
