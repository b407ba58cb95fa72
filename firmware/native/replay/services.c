// The core's functions, under their own names.
#include "../binding/services.h"

#define FORWARD(type, name, parameters, arguments) \
    type name parameters { return module.services->name arguments; }
SERVICES(FORWARD)
