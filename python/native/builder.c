/* From the values that the library describes to Python's objects. */
#include "native.h"

#include <string.h>

static PyObject *list_of_rows(const char *text) {
    PyObject *whole = PyUnicode_FromString(text);
    PyObject *rows = whole ? PyUnicode_Splitlines(whole, false) : NULL;
    Py_XDECREF(whole);
    return rows;
}

static PyObject *object_of(const struct builder *builder, const moore_value *value) {
    switch (value->type) {
    case MOORE_VALUE_BOOL:
        return PyBool_FromLong(value->count != 0);
    case MOORE_VALUE_COUNT:
        return PyLong_FromUnsignedLongLong(value->count);
    case MOORE_VALUE_INTEGER:
        return PyLong_FromLongLong(value->integer);
    case MOORE_VALUE_REAL:
        return PyFloat_FromDouble(value->real);
    case MOORE_VALUE_TEXT:
        return PyUnicode_DecodeUTF8(value->text, (Py_ssize_t)strlen(value->text), "replace");
    case MOORE_VALUE_ROWS:
        return list_of_rows(value->text);
    case MOORE_VALUE_OBJECT:
        return PyObject_CallNoArgs(builder->type);
    case MOORE_VALUE_ARRAY:
        return PyList_New(0);
    default:
        return Py_NewRef(Py_None);
    }
}

static void put(void *context, const moore_value *value) {
    struct builder *builder = context;
    if (builder->has_failed)
        return;
    PyObject *parent = builder->open[builder->depth];
    if (value->type == MOORE_VALUE_END) {
        builder->depth--;
        Py_DECREF(parent);
        return;
    }
    PyObject *object = object_of(builder, value);
    builder->has_failed =
        !object || (value->key ? PyMapping_SetItemString(parent, value->key, object)
                               : PyList_Append(parent, object)) != 0;
    if (object && (value->type == MOORE_VALUE_OBJECT || value->type == MOORE_VALUE_ARRAY))
        builder->open[++builder->depth] = object;
    else
        Py_XDECREF(object);
}

moore_value_sink builder_start(struct builder *builder, PyObject *type) {
    PyObject *result = PyObject_CallNoArgs(type);
    *builder = (struct builder){.type = type, .open = {result}, .has_failed = !result};
    return (moore_value_sink){put, builder};
}

PyObject *builder_finish(struct builder *builder) {
    if (!builder->has_failed)
        return builder->open[0];
    for (size_t i = 0; i <= builder->depth; i++)
        Py_XDECREF(builder->open[i]);
    return NULL;
}
