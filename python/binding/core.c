/* The module pqlizard._core: the registry here, and the rest in core/. */
#include "core/core.h"

PyTypeObject *add_type(PyObject *module, PyType_Spec *spec)
{
    PyTypeObject *type = (PyTypeObject *)PyType_FromSpec(spec);
    if (type && PyModule_AddType(module, type) < 0)
        Py_CLEAR(type);
    return type;
}

void free_instance(PyObject *self, size_t size)
{
    PyTypeObject *type = Py_TYPE(self);
    pqlizard_wipe(self + 1, size - sizeof *self);
    ((freefunc)PyType_GetSlot(type, Py_tp_free))(self);
    Py_DECREF(type);
}

PyObject *unless_failed(pqlizard_status status, PyObject *result)
{
    if (status == PQLIZARD_OK)
        return result;
    Py_DECREF(result);
    return raise_status(status);
}

PyObject *finish_call(const pqlizard_kem *kem, pqlizard_status status, PyObject *result)
{
    free(kem->work);
    return unless_failed(status, result);
}

PyObject *frozen_bytes(const Py_buffer *view)
{
    return PyBytes_CheckExact(view->obj) ? Py_NewRef(view->obj)
                                         : PyBytes_FromStringAndSize(view->buf, view->len);
}

static PyObject *noise_table(const pqlizard_noise *noise)
{
    PyObject *table = PyTuple_New(noise->entries);
    for (Py_ssize_t i = 0; table && i < noise->entries; i++) {
        PyObject *entry = PyLong_FromLong(noise->table[i]);
        if (!entry || PyTuple_SetItem(table, i, entry) < 0)
            Py_CLEAR(table);
    }
    return table;
}

static PyObject *describe_scheme(PyObject *module, PyObject *argument)
{
    (void)module;
    size_t index = PyLong_AsSize_t(argument);
    if (PyErr_Occurred())
        return NULL;
    const pqlizard_scheme *s = pqlizard_scheme_at(index);
    if (!s)
        Py_RETURN_NONE;
    return Py_BuildValue("s(nnnii)(iiiiiiiiiiNiN)", pqlizard_scheme_name(s),
                         (Py_ssize_t)s->public_bytes, (Py_ssize_t)stored_private_bytes(s),
                         (Py_ssize_t)s->ciphertext_bytes, s->shared_bytes, s->coins_bytes, s->n,
                         s->m, s->log_q, s->log_p, s->log_p2, 8 * s->coins_bytes, s->weight_s,
                         s->weight_r, s->sparsity, s->noise.bits, noise_table(&s->noise),
                         s->tag_bytes, PyBool_FromLong(s->centred));
}

static PyObject *backend(PyObject *module, PyObject *unused)
{
    (void)module;
    (void)unused;
    return PyUnicode_FromString(pqlizard_backend_name(pqlizard_backend_at(0)));
}

static PyMethodDef functions[] = {
    {"describe_scheme", describe_scheme, METH_O, NULL},
    {"backend", backend, METH_NOARGS, "Names the back end that this processor uses."},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pqlizard._core", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__core(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddStringConstant(module, "VERSION", PQLIZARD_VERSION) < 0 ||
                   add_keys(module) < 0 || add_seal(module) < 0 || add_device(module) < 0 ||
                   add_gateway(module) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
