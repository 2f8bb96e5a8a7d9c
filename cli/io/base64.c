#include "io/base64.h"

static bool add_bits(struct base64 *base64, unsigned bits, unsigned count) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    base64->bits = base64->bits << count | bits;
    for (base64->bit_count += count; base64->bit_count >= 6;) {
        base64->bit_count -= 6;
        if (!output_write(base64->output, &digits[base64->bits >> base64->bit_count & 63], 1))
            return false;
    }
    return true;
}

static bool write_digits(void *context, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (!add_bits(context, ((const unsigned char *)bytes)[i], 8))
            return false;
    return true;
}

moore_sink base64_open(struct base64 *base64, struct output *output) {
    *base64 = (struct base64){.output = output};
    return (moore_sink){write_digits, base64};
}

void base64_close(struct base64 *base64) {
    add_bits(base64, 0, (6 - base64->bit_count) % 6);
}
