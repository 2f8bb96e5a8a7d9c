/* What stands behind the public moore_field. */
#ifndef MOORE_FIELD_FIELD_H
#define MOORE_FIELD_FIELD_H

#include "moore/field.h"
#include "moore/universe.h"
#include "pattern/grid.h"
#include "rule/rule.h"

struct moore_field {
    struct grid grid;

    /* What stepped it last, kept for the next step under the same rule and edges; or NULL. */
    moore_universe *universe;
    char *rule;
    moore_edges edges;
};

/* The two-state rule that `text` names, or Life for NULL, on a grid of the field's size. */
moore_status field_rule(const moore_field *field, const char *text, moore_edges edges,
                        struct rule *rule, moore_error *error);

#endif
