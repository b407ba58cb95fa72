#include "bases.h"

KERNEL(orient) {
    orient_lines(&op->a.lines);
    return OK;
}
