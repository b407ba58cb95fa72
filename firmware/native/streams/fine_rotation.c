#include "fine_rotation.h"

#include "noise.h"

INLINE float larger(float a, float b) { return from_bits(max(level(a), level(b))); }

OUT_OF_LINE void rotate_finely(float *row, float *high, float *low, int w, float forgetting,
                               float *work) {
    float keep = square_root(forgetting), loss = (forgetting - 1) * reciprocal(1 + keep);
    float noise = forgetting < 1 ? 2 * noise_level(w) : 0;
    float largest_sine = 0, *cancelled = work, *tallest = work + w;
    copy(cancelled, FLOAT, row, FLOAT, w);
    set(tallest, FLOAT, w, 0);
    for (int i = 0; i < w; i++, high += w, low += w) {
        float p = keep * high[i], q = row[i], c = 1, s = 0, shrink = loss, spread = 0;
        float doubt = larger(cancelled[i], largest_sine * tallest[i]);
        if (magnitude(q) > (i < w - 1 ? noise * doubt : 0)) {
            float power = power_toward(max(level(p), level(q)), 0);
            p *= power, q *= power;
            float inverse = inverse_root(madd(q * q, p, p));
            c = p * inverse, s = q * inverse, spread = doubt * power * inverse * c;
            shrink = msub(c * loss, s * s, reciprocal(1 + c));
            largest_sine = larger(largest_sine, s);
        }
        float c_keep = c * keep, s_keep = s * keep;
        for (int j = i; j < w; j++) {
            float old = high[j], x = row[j];
            float step = madd(madd(c_keep * low[j], shrink, old), s, x), sum = old + step;
            high[j] = sum, low[j] = step - (sum - old), row[j] = msub(c * x, s_keep, old);
            cancelled[j] = larger(cancelled[j], spread * sum), tallest[j] = larger(tallest[j], sum);
        }
        row[i] = 0;
    }
}
