#include "rule/suffix.h"

#include "base/arithmetic.h"
#include "base/decimal.h"
#include "base/unicode.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

/* A width or a height as it is written: 30, 30+5, 30*+1. */
struct side {
    int64_t size, shift;
    bool is_starred;
};

/* Saturates. */
static bool read_number(const char **text, int64_t *number) {
    const char *start = *text;
    uint64_t digits = 0;
    for (; is_digit(**text); ++*text)
        decimal_append(&digits, **text);
    *number = (int64_t)MIN(digits, (uint64_t)SURFACE_MAX_SIDE + 1);
    return *text > start;
}

static bool read_side(const char **text, struct side *side) {
    *side = (struct side){0};
    if (!read_number(text, &side->size))
        return false;
    side->is_starred = **text == '*';
    *text += side->is_starred;
    char sign = **text;
    if (sign != '+' && sign != '-')
        return true;
    ++*text;
    bool has_shift = read_number(text, &side->shift);
    side->shift *= sign == '-' ? -1 : 1;
    return has_shift;
}

static const char *check_sides(int kind, struct side across, struct side down) {
    bool is_shifted = across.shift || down.shift;
    if (MAX(across.size, down.size) > SURFACE_MAX_SIDE ||
        MAX(imaxabs(across.shift), imaxabs(down.shift)) > SURFACE_MAX_SIDE)
        return "a grid's size is at most 2000000000";
    if (across.is_starred + down.is_starred > (kind == 'k'))
        return "only a Klein bottle takes a '*', and only one";
    if (is_shifted && kind != 't' && kind != 'k')
        return "only a torus or a Klein bottle takes a shift";
    if (across.shift && down.shift)
        return "only one pair of edges may be shifted";
    if (kind == 'k' && (across.is_starred ? down.shift : across.shift))
        return "a Klein bottle's shift goes on the size that has the '*'";
    if ((!across.size || !down.size) && (is_shifted || (kind != 'p' && kind != 't')))
        return "only a plane or an unshifted torus may have a size of 0";
    if (kind == 's' && across.size != down.size)
        return "a sphere has only one size";
    return NULL;
}

/* The edges that run along a side. A Klein bottle's shift is one step back, on an even side only.
 */
static struct edge_pair pair_for(int kind, struct side side) {
    struct edge_pair pair = {.joined = kind != 'p', .mirrored = kind == 'c' || side.is_starred};
    if (side.size && side.shift % side.size)
        pair.shift = kind == 'k' ? side.size % 2 - 1 : side.shift % side.size;
    return pair;
}

const char *suffix_parse(const char *text, struct surface *surface) {
    static const char expected[] = "expected a grid such as :T30,20, with P, T, K, C or S";
    int kind = *text | 0x20;
    struct side across, down;
    if (!*text || !strchr("ptkcs", kind))
        return expected;
    text++;
    if (!read_side(&text, &across))
        return expected;
    down = (struct side){.size = across.size};
    if (*text == ',') {
        text++;
        if (!read_side(&text, &down))
            return expected;
    }
    if (*text)
        return expected;
    down.is_starred |= kind == 'k' && !across.is_starred;
    const char *fault = check_sides(kind, across, down);
    *surface = (struct surface){0};
    if (!fault && (across.size || down.size))
        *surface = (struct surface){across.size, down.size, pair_for(kind, down),
                                    pair_for(kind, across), kind == 's'};
    return fault;
}

static void append_side(struct suffix *suffix, char before, int64_t size, struct edge_pair pair) {
    char shift[24] = "";
    if (pair.shift)
        snprintf(shift, sizeof shift, "%+" PRId64, pair.mirrored ? 1 : pair.shift);
    size_t used = strlen(suffix->text);
    snprintf(suffix->text + used, sizeof suffix->text - used, "%c%" PRId64 "%s%s", before, size,
             pair.mirrored ? "*" : "", shift);
}

struct suffix suffix_name(const struct surface *surface) {
    if (surface_is_infinite_plane(surface))
        return (struct suffix){""};
    struct suffix suffix = {":"};
    struct edge_pair across = surface->top_bottom, down = surface->left_right;
    if (surface->sphere) {
        append_side(&suffix, 'S', surface->width, (struct edge_pair){0});
        return suffix;
    }
    const char *kind = across.joined || down.joined ? &"TKC"[across.mirrored + down.mirrored] : "P";
    if (*kind == 'C')
        across.mirrored = down.mirrored = false;
    append_side(&suffix, *kind, surface->width, across);
    append_side(&suffix, ',', surface->height, down);
    return suffix;
}
