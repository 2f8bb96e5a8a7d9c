/* moore._native: the library's calls, one for one. python/moore/_native.pyi gives their types.
 *
 * No argument is trusted to keep memory safe, since any program can import this module. The only
 * handle that outlives a call is a universe, which a capsule owns. */
#ifndef MOORE_PYTHON_NATIVE_H
#define MOORE_PYTHON_NATIVE_H

#define Py_LIMITED_API 0x030B0000
#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <moore/moore.h>

/* Returns from the calling function unless `call` gives MOORE_OK. */
#define TRY(call)                                                                                  \
    do {                                                                                           \
        moore_status tried = (call);                                                               \
        if (tried != MOORE_OK)                                                                     \
            return tried;                                                                          \
    } while (0)

#define FUNCTION(name) PyObject *native_##name(PyObject *Py_UNUSED(module), PyObject *arguments)

struct handle {
    moore_universe *universe;
    bool is_busy; /* as when a signal handler runs in the middle of a step */
};

/* A stay in the library, without the GIL. Start from zero. */
struct call {
    struct handle *handle; /* or NULL */
    moore_limits limits;
    moore_error error;
    const char *source_name; /* for the message of bad input, or NULL */
    const char *warning;     /* to be issued afterwards, or NULL */
    PyThreadState *thread;
    bool is_interrupted; /* a signal handler has raised an exception */
};

/* What is to be read: some text with a name for messages, or just the name of something built in.
 * These are two arguments, with this format. */
struct source {
    const char *name, *text;
    Py_ssize_t size;
};
#define SOURCE_FORMAT "zz#"
#define SOURCE_MEMBERS(source) &(source).name, &(source).text, &(source).size

/* Converters for "O&". The first two fill in a call, and the third a uint64_t, unless given None.
 */
int convert_handle(PyObject *capsule, void *call);
int convert_limits(PyObject *tuple, void *context);
int convert_count(PyObject *number, void *count);

/* Takes the universe over, even if this fails. */
PyObject *handle_new(moore_universe *universe);

/* Each of these returns false with an exception set. A call that has begun must end. */
bool call_begin(struct call *call);
bool call_end(struct call *call, moore_status status);

/* These two need no GIL. */
moore_status call_fail(struct call *call, moore_status status, const char *message);
moore_status call_pattern(struct call *call, const moore_pattern **present);

/* Issues a warning, unless it is NULL. Returns false if that raised an exception. */
bool warn(const char *warning);

/* Collects the values of a result in lists, and in objects of a `type` that works like dict. */
struct builder {
    PyObject *type;
    PyObject *open[MOORE_VALUE_MAX_DEPTH + 1]; /* a reference to each that has not ended */
    size_t depth;
    bool has_failed;
};
moore_value_sink builder_start(struct builder *builder, PyObject *type);
PyObject *builder_finish(struct builder *builder);

/* universe.c */
FUNCTION(load);
FUNCTION(moved);
FUNCTION(step);
FUNCTION(generation);
FUNCTION(population);
FUNCTION(summary);
FUNCTION(grid);
FUNCTION(write);
FUNCTION(render);

/* arrays.c */
FUNCTION(get_cells);
FUNCTION(set_cells);
FUNCTION(get_points);
FUNCTION(hints);

/* jobs.c */
FUNCTION(identify);
FUNCTION(verify);
FUNCTION(solve);
FUNCTION(odds);

#endif
