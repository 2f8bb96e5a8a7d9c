#include "native.h"

#define METHOD(name)                                                                               \
    { #name, native_##name, METH_VARARGS, NULL }

static PyMethodDef methods[] = {METHOD(load),       METHOD(moved),      METHOD(step),
                                METHOD(generation), METHOD(population), METHOD(summary),
                                METHOD(grid),       METHOD(write),      METHOD(render),
                                METHOD(get_cells),  METHOD(set_cells),  METHOD(get_points),
                                METHOD(hints),      METHOD(identify),   METHOD(verify),
                                METHOD(solve),      METHOD(odds),       {NULL, NULL, 0, NULL}};

static bool add_names(PyObject *module, const char *key, const char *(*name_at)(size_t index)) {
    PyObject *names = PyList_New(0);
    bool is_added = PyModule_AddObjectRef(module, key, names) == 0;
    for (size_t i = 0; is_added && name_at(i); i++) {
        PyObject *name = PyUnicode_FromString(name_at(i));
        is_added = name && PyList_Append(names, name) == 0;
        Py_XDECREF(name);
    }
    Py_XDECREF(names);
    return is_added;
}

static const char *engine_name(size_t index) {
    return moore_engine_name((moore_engine)index);
}

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "moore._native",
                                     .m_methods = methods};
#ifdef MOORE_HAS_LIBPNG
    PyObject *has_png = Py_True;
#else
    PyObject *has_png = Py_False;
#endif
    PyObject *module = PyModule_Create(&definition);
    if (module && PyModule_AddStringConstant(module, "VERSION", moore_version()) == 0 &&
        PyModule_AddObjectRef(module, "HAS_PNG", has_png) == 0 &&
        add_names(module, "PATTERNS", moore_pattern_builtin_name) &&
        add_names(module, "PUZZLES", moore_puzzle_builtin_name) &&
        add_names(module, "ENGINES", engine_name))
        return module;
    Py_XDECREF(module);
    return NULL;
}
