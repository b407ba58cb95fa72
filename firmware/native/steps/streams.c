#include "streams.h"

OUT_OF_LINE void add_vectors(float *z, const float *x, const float *y, int n, float factor) {
    add_into(z, FLOAT, x, FLOAT, y, FLOAT, n, factor);
}
