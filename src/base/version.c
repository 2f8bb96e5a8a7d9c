#include "moore/base.h"

const char *moore_version(void) {
    return MOORE_VERSION_STRING;
}
