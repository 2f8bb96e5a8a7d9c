/* Making a universe, stepping it, and looking at it as a whole. */
#include "native.h"

#include <stdlib.h>

static moore_status read_pattern(struct call *call, struct source source,
                                 const moore_read_options *options, bool is_answer,
                                 moore_pattern **pattern) {
    static const char no_cells[] = "x = 0, y = 0\n!";
    moore_span text = source.text ? (moore_span){source.text, (size_t)source.size}
                                  : (moore_span){no_cells, sizeof no_cells - 1};
    call->source_name = source.name;
    if (source.text && is_answer)
        return moore_answer_read(moore_span_source(&text), &call->limits, pattern, &call->error);
    if (source.name && !source.text)
        return moore_pattern_builtin_with(source.name, options, &call->limits, pattern,
                                          &call->error);
    return moore_pattern_read_with(moore_span_source(&text), options, &call->limits, pattern,
                                   &call->error);
}

FUNCTION(load) {
    struct call call = {0};
    struct source source;
    moore_read_options reading = MOORE_READ_OPTIONS_INIT;
    const char *folders[3] = {NULL};
    int engine = 0, is_answer = 0, keeps_marks = 0;
    if (!PyArg_ParseTuple(arguments, SOURCE_FORMAT "zyypipO&", SOURCE_MEMBERS(source),
                          &reading.rule, &folders[0], &folders[1], &keeps_marks, &engine,
                          &is_answer, convert_limits, &call) ||
        !call_begin(&call))
        return NULL;
    reading.rule_folders = folders;
    reading.keeps_marks = keeps_marks;
    moore_run_options options = {.size = sizeof options, .engine = (moore_engine)engine};
    moore_pattern *pattern = NULL;
    moore_universe *universe = NULL;
    moore_status status = read_pattern(&call, source, &reading, is_answer, &pattern);
    if (status == MOORE_OK)
        status = moore_universe_new(pattern, &options, &universe, &call.error);
    bool is_made = call_end(&call, status) && warn(moore_pattern_note(pattern, MOORE_NOTE_WARNING));
    moore_pattern_free(pattern);
    if (is_made)
        return handle_new(universe);
    moore_universe_free(universe);
    return NULL;
}

static moore_status copy_moved(struct call *call, const moore_transform *move,
                               moore_universe **universe) {
    const moore_pattern *present = NULL;
    moore_pattern *copy = NULL;
    TRY(call_pattern(call, &present));
    TRY(moore_pattern_copy(present, &call->limits, &copy, &call->error));
    moore_status status = moore_pattern_transform(copy, move, &call->limits, &call->error);
    if (status == MOORE_OK)
        status = moore_universe_new(copy, NULL, universe, &call->error);
    moore_pattern_free(copy);
    return status;
}

FUNCTION(moved) {
    struct call call = {0};
    moore_transform move = MOORE_TRANSFORM_INIT;
    moore_universe *universe = NULL;
    if (PyArg_ParseTuple(arguments, "O&ssO&", convert_handle, &call, &move.dx, &move.dy,
                         convert_limits, &call) &&
        call_begin(&call) && call_end(&call, copy_moved(&call, &move, &universe)))
        return handle_new(universe);
    moore_universe_free(universe);
    return NULL;
}

FUNCTION(step) {
    struct call call = {0};
    const char *count = NULL;
    if (!PyArg_ParseTuple(arguments, "O&sO&", convert_handle, &call, &count, convert_limits,
                          &call) ||
        !call_begin(&call) ||
        !call_end(&call,
                  moore_universe_advance(call.handle->universe, count, &call.limits, &call.error)))
        return NULL;
    Py_RETURN_NONE;
}

FUNCTION(generation) {
    struct call call = {0};
    uint64_t count = 0;
    if (!PyArg_ParseTuple(arguments, "O&", convert_handle, &call) || !call_begin(&call) ||
        !call_end(&call, moore_universe_generation(call.handle->universe, &count, &call.error)))
        return NULL;
    return PyLong_FromUnsignedLongLong(count);
}

FUNCTION(population) {
    struct call call = {0};
    uint64_t count = 0;
    if (!PyArg_ParseTuple(arguments, "O&", convert_handle, &call) || !call_begin(&call) ||
        !call_end(&call, moore_universe_population(call.handle->universe, &count, &call.error)))
        return NULL;
    return PyLong_FromUnsignedLongLong(count);
}

static moore_status summarize(struct call *call, moore_summary *summary) {
    const moore_pattern *present = NULL;
    TRY(call_pattern(call, &present));
    return moore_pattern_summarize(present, &call->limits, summary, &call->error);
}

FUNCTION(summary) {
    struct call call = {0};
    moore_summary summary = MOORE_SUMMARY_INIT;
    if (!PyArg_ParseTuple(arguments, "O&O&", convert_handle, &call, convert_limits, &call) ||
        !call_begin(&call) || !call_end(&call, summarize(&call, &summary)))
        return NULL;
    return Py_BuildValue("{sssssss(ssss)}", "generation", summary.generation, "population",
                         summary.population, "rule", summary.rule, "box", summary.x, summary.y,
                         summary.width, summary.height);
}

FUNCTION(grid) {
    struct call call = {0};
    moore_window grid = {0};
    if (!PyArg_ParseTuple(arguments, "O&", convert_handle, &call) || !call_begin(&call))
        return NULL;
    moore_universe_grid(call.handle->universe, &grid);
    call_end(&call, MOORE_OK);
    return Py_BuildValue("LLnn", (long long)grid.x, (long long)grid.y, (Py_ssize_t)grid.width,
                         (Py_ssize_t)grid.height);
}

/* Text and pictures */

typedef moore_status writer(struct call *call, const moore_pattern *pattern, int format,
                            moore_sink sink);

static moore_status write_text(struct call *call, const moore_pattern *pattern, int format,
                               moore_sink sink) {
    enum { WHOLE = -1 };
    moore_pattern *copy = NULL; /* writing needs room in the pattern */
    TRY(moore_pattern_copy(pattern, &call->limits, &copy, &call->error));
    if (format != WHOLE && moore_pattern_losses(copy, MOORE_FORMAT_RLE) & MOORE_LOSES_BOUNDARY)
        call->warning = "the boundary cells are left out, so what is written evolves differently; "
                        "keep_marks=True writes them";
    moore_status status =
        format == WHOLE
            ? moore_pattern_write_whole(copy, sink, &call->limits, &call->error)
            : moore_pattern_write(copy, (moore_format)format, sink, &call->limits, &call->error);
    moore_pattern_free(copy);
    return status;
}

static moore_status write_picture(struct call *call, const moore_pattern *pattern, int format,
                                  moore_sink sink) {
    moore_render_options options = {.size = sizeof options, .format = (moore_picture_format)format};
    return moore_pattern_render(pattern, &options, sink, &call->limits, NULL, &call->error);
}

static PyObject *bytes_from(writer *write, PyObject *arguments) {
    struct call call = {0};
    int format = 0;
    if (!PyArg_ParseTuple(arguments, "O&iO&", convert_handle, &call, &format, convert_limits,
                          &call) ||
        !call_begin(&call))
        return NULL;
    const moore_pattern *present = NULL;
    char *bytes = NULL;
    size_t size = 0;
    FILE *file = open_memstream(&bytes, &size);
    moore_status status = call_pattern(&call, &present);
    if (status == MOORE_OK)
        status = write(&call, present, format, moore_file_sink(file));
    if (!file || fclose(file) != 0 || !bytes || status == MOORE_IO_FAILED)
        status = call_fail(&call, MOORE_OUT_OF_MEMORY, "out of memory");
    PyObject *result = call_end(&call, status) && warn(call.warning)
                           ? PyBytes_FromStringAndSize(bytes, (Py_ssize_t)size)
                           : NULL;
    free(bytes);
    return result;
}

FUNCTION(write) {
    return bytes_from(write_text, arguments);
}

FUNCTION(render) {
    return bytes_from(write_picture, arguments);
}
