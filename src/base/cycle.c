#include "base/cycle.h"

#include "base/arithmetic.h"

#include <assert.h>
#include <string.h>

enum { CHUNK = 4096 };

/* A large state that has nearly settled differs in few places, and in the same ones each time. */
static bool part_differs(struct cycle_finder *finder, moore_span part, size_t offset) {
    size_t first = finder->differed_at < part.size ? finder->differed_at : 0, at = first;
    do {
        size_t size = MIN(part.size - at, (size_t)CHUNK);
        if (memcmp((const uint8_t *)part.bytes + at, finder->saved.at + offset + at, size) != 0) {
            finder->differed_at = at;
            return true;
        }
        at = at + size == part.size ? 0 : at + size;
    } while (at != first);
    return false;
}

static bool equals_saved(struct cycle_finder *finder, const moore_span *parts, size_t count) {
    for (size_t i = 0, offset = 0; i < count; offset += parts[i++].size)
        if (parts[i].size > 0 && part_differs(finder, parts[i], offset))
            return false;
    return true;
}

static void save(struct cycle_finder *finder, const moore_span *parts, size_t count) {
    finder->saved.count = 0;
    for (size_t i = 0; i < count; finder->saved.count += parts[i++].size)
        if (parts[i].size > 0)
            memcpy(finder->saved.at + finder->saved.count, parts[i].bytes, parts[i].size);
}

uint64_t cycle_finder_see(struct cycle_finder *finder, uint64_t time, const moore_span *parts,
                          size_t count, struct job *job) {
    assert(!finder->has_saved || time > finder->saved_at);
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    if (finder->has_saved && size == finder->saved.count && equals_saved(finder, parts, count))
        return time - finder->saved_at;
    if (time < finder->next_save)
        return 0;
    finder->next_save = 2 * time;
    if (array_reserve(&finder->saved.at, &finder->saved.capacity, size, 1, &job->budget, NULL) ==
        MOORE_OK) {
        save(finder, parts, count);
        finder->saved_at = time;
        finder->has_saved = true;
    }
    return 0;
}
