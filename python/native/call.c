/* What every call shares: its arguments, the GIL, signals and exceptions. */
#include "native.h"

#include <inttypes.h>

static const char capsule_name[] = "moore.universe";

static void handle_free(PyObject *capsule) {
    struct handle *handle = PyCapsule_GetPointer(capsule, capsule_name);
    moore_universe_free(handle->universe);
    PyMem_Free(handle);
}

PyObject *handle_new(moore_universe *universe) {
    struct handle *handle = PyMem_Malloc(sizeof *handle);
    PyObject *capsule =
        handle ? PyCapsule_New(handle, capsule_name, handle_free) : PyErr_NoMemory();
    if (handle && capsule) {
        *handle = (struct handle){universe, false};
        return capsule;
    }
    moore_universe_free(universe);
    PyMem_Free(handle);
    return NULL;
}

int convert_handle(PyObject *capsule, void *call) {
    return (((struct call *)call)->handle = PyCapsule_GetPointer(capsule, capsule_name)) != NULL;
}

int convert_count(PyObject *number, void *count) {
    if (number == Py_None)
        return true;
    PyObject *integer = PyNumber_Index(number);
    if (!integer)
        return false;
    *(uint64_t *)count = PyLong_AsUnsignedLongLong(integer);
    if (PyErr_Occurred())
        PyErr_SetString(PyExc_ValueError, "a count is out of range; expected 0 to 2^64 - 1");
    Py_DECREF(integer);
    return !PyErr_Occurred();
}

static bool check_signals(void *context, const moore_progress *progress) {
    struct call *call = context;
    (void)progress;
    PyEval_RestoreThread(call->thread);
    call->is_interrupted = call->is_interrupted || PyErr_CheckSignals() != 0;
    call->thread = PyEval_SaveThread();
    return !call->is_interrupted;
}

/* Only the main thread has signals to check. Nor may another take the GIL in the middle of a job:
 * if the interpreter is exiting, that ends the thread, whose stack the job's workers use. */
int convert_limits(PyObject *tuple, void *context) {
    struct call *call = context;
    moore_limits *limits = &call->limits;
    uint64_t threads = 0;
    int is_main_thread = 0;
    *limits = (moore_limits)MOORE_LIMITS_INIT;
    if (!PyArg_Parse(tuple, "(O&dO&p)", convert_count, &threads, &limits->timeout, convert_count,
                     &limits->max_memory, &is_main_thread))
        return false;
    limits->threads = threads < UINT_MAX ? (unsigned)threads : UINT_MAX;
    limits->progress = is_main_thread ? check_signals : NULL;
    limits->context = call;
    return true;
}

bool call_begin(struct call *call) {
    if (call->handle && call->handle->is_busy) {
        PyErr_SetString(PyExc_RuntimeError, "the universe is in the middle of another call");
        return false;
    }
    if (call->handle)
        call->handle->is_busy = true;
    call->thread = PyEval_SaveThread();
    return true;
}

static void raise_error(const struct call *call, moore_status status) {
    const moore_error *error = &call->error;
    const char *name = status == MOORE_BAD_INPUT ? call->source_name : NULL;
    char place[48] = "";
    if (error->line)
        snprintf(place, sizeof place, "%s%" PRIu64 ":%" PRIu64, name ? ":" : "", error->line,
                 error->column);
    PyObject *type = PyExc_ValueError;
    if (status == MOORE_OUT_OF_MEMORY)
        type = PyExc_MemoryError;
    if (status == MOORE_TIMED_OUT)
        type = PyExc_TimeoutError;
    PyErr_Format(type, "%s%s%s%s", name ? name : "", place, name || *place ? ": " : "",
                 error->message);
}

bool call_end(struct call *call, moore_status status) {
    PyEval_RestoreThread(call->thread);
    if (call->handle)
        call->handle->is_busy = false;
    if (status != MOORE_OK && !call->is_interrupted)
        raise_error(call, status);
    return status == MOORE_OK && !call->is_interrupted;
}

moore_status call_fail(struct call *call, moore_status status, const char *message) {
    call->error = (moore_error){.status = status};
    snprintf(call->error.message, sizeof call->error.message, "%s", message);
    return status;
}

moore_status call_pattern(struct call *call, const moore_pattern **present) {
    return moore_universe_pattern(call->handle->universe, &call->limits, present, &call->error);
}

bool warn(const char *warning) {
    return !warning || PyErr_WarnEx(PyExc_UserWarning, warning, 3) == 0;
}
