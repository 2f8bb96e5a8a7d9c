/* Cells in bulk. An array comes as a flat buffer and a width, so its height follows from its real
 * size, and it cannot be freed or resized while it is held. */
#include "native.h"

static moore_window window_of(const Py_buffer *cells, long long x, long long y, Py_ssize_t width) {
    return (moore_window){x, y, width > 0 ? (size_t)width : 0,
                          width > 0 ? (size_t)(cells->len / width) : 0};
}

static PyObject *none_if(bool has_succeeded) {
    return has_succeeded ? Py_NewRef(Py_None) : NULL;
}

static PyObject *copy_cells(PyObject *arguments, bool is_setting) {
    struct call call = {0};
    Py_buffer cells;
    long long x = 0, y = 0;
    Py_ssize_t width = 0;
    if (!PyArg_ParseTuple(arguments, is_setting ? "O&LLny*" : "O&LLnw*", convert_handle, &call, &x,
                          &y, &width, &cells))
        return NULL;
    moore_universe *universe = call.handle->universe;
    moore_window window = window_of(&cells, x, y, width);
    bool is_done =
        call_begin(&call) &&
        call_end(&call, is_setting ? moore_universe_set_cells(universe, window, cells.buf,
                                                              window.width, &call.error)
                                   : moore_universe_get_cells(universe, window, cells.buf,
                                                              window.width, &call.error));
    PyBuffer_Release(&cells);
    return none_if(is_done);
}

FUNCTION(get_cells) {
    return copy_cells(arguments, false);
}

FUNCTION(set_cells) {
    return copy_cells(arguments, true);
}

FUNCTION(get_points) {
    struct call call = {0};
    Py_buffer points;
    size_t count = 0;
    if (!PyArg_ParseTuple(arguments, "O&w*", convert_handle, &call, &points))
        return NULL;
    bool is_aligned = (uintptr_t)points.buf % _Alignof(moore_point) == 0;
    size_t capacity = is_aligned ? (size_t)points.len / sizeof(moore_point) : 0;
    bool is_done = call_begin(&call) &&
                   call_end(&call, moore_universe_get_points(call.handle->universe, points.buf,
                                                             NULL, capacity, &count, &call.error));
    PyBuffer_Release(&points);
    return is_done ? PyLong_FromSize_t(count) : NULL;
}

FUNCTION(hints) {
    struct call call = {0};
    Py_buffer mines, hints;
    Py_ssize_t width = 0;
    if (!PyArg_ParseTuple(arguments, "ny*w*", &width, &mines, &hints))
        return NULL;
    moore_window size = window_of(mines.len < hints.len ? &mines : &hints, 0, 0, width);
    bool is_done =
        call_begin(&call) && call_end(&call, moore_hints(mines.buf, size.width, size.height,
                                                         size.width, hints.buf, &call.error));
    PyBuffer_Release(&mines);
    PyBuffer_Release(&hints);
    return none_if(is_done);
}
