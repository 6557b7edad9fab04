/* Sealed messages. */
#include "core.h"

#include <sys/mman.h>

#include "pqlizard/seal.h"

typedef struct {
    PyObject *key;
    Py_buffer data, info, aad, psk, psk_id;
    pqlizard_seal_options options;
} Arguments;

/* A PSK and its id are None when absent: an empty PSK is a mistake, not the base mode. */
static int get_optional(Py_buffer *view, PyObject *object)
{
    return object == Py_None ? 0 : PyObject_GetBuffer(object, view, PyBUF_SIMPLE);
}

static PyObject *with_arguments(PyObject *tuple, PyObject *(*call)(const Arguments *))
{
    Arguments a = {0};
    PyObject *psk, *psk_id, *result = NULL;
    if (!PyArg_ParseTuple(tuple, "Oy*y*y*OO", &a.key, &a.data, &a.info, &a.aad, &psk, &psk_id))
        return NULL;
    if (get_optional(&a.psk, psk) == 0 && get_optional(&a.psk_id, psk_id) == 0) {
        a.options = (pqlizard_seal_options){
            a.info.buf, (size_t)a.info.len, a.aad.buf,    (size_t)a.aad.len,
            a.psk.buf,  (size_t)a.psk.len,  a.psk_id.buf, (size_t)a.psk_id.len};
        result = call(&a);
    }
    Py_buffer *views[] = {&a.data, &a.info, &a.aad, &a.psk, &a.psk_id};
    for (size_t i = 0; i < sizeof views / sizeof(Py_buffer *); i++)
        PyBuffer_Release(views[i]);
    return result;
}

/* Faulting a large result in by small pages takes longer than encrypting it. */
static PyObject *new_result(uint8_t **data, size_t length)
{
    PyObject *result = new_bytes(data, length);
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20;
    if (result && length >= 2 * huge) {
        size_t skip = -(uintptr_t)*data % huge;
        (void)madvise(*data + skip, (length - skip) / huge * huge, MADV_HUGEPAGE);
    }
#endif
    return result;
}

static PyObject *seal_message(const Arguments *a)
{
    size_t length = (size_t)a->data.len;
    if (length > PQLIZARD_SEAL_MAX_BYTES)
        return raise_error("InputError", "a message may have at most %zu bytes, not %zu",
                           PQLIZARD_SEAL_MAX_BYTES, length);
    const pqlizard_public_key *key = use_public_key(a->key);
    uint8_t *sealed;
    PyObject *result = key ? new_result(&sealed, length + PQLIZARD_SEAL_OVERHEAD) : NULL;
    if (!result)
        return NULL;
    pqlizard_kem kem = new_kem(key->scheme, key->scheme->work_bytes);
    PyThreadState *thread = PyEval_SaveThread();
    pqlizard_status status = pqlizard_seal(&kem, sealed, length + PQLIZARD_SEAL_OVERHEAD,
                                           a->data.buf, length, key, &a->options);
    PyEval_RestoreThread(thread);
    return finish_call(&kem, status, result);
}

static PyObject *unseal_message(const Arguments *a)
{
    size_t length = (size_t)a->data.len;
    if (length < PQLIZARD_SEAL_OVERHEAD)
        return raise_error("InputError",
                           "cut short: a sealed message has at least %u bytes, not %zu",
                           PQLIZARD_SEAL_OVERHEAD, length);
    if (length - PQLIZARD_SEAL_OVERHEAD > PQLIZARD_SEAL_MAX_BYTES)
        return raise_error("InputError", "a sealed message has at most %zu bytes, not %zu",
                           PQLIZARD_SEAL_MAX_BYTES + PQLIZARD_SEAL_OVERHEAD, length);
    const pqlizard_private_key *key = use_private_key(a->key);
    PyObject *frozen = key ? frozen_bytes(&a->data) : NULL;
    uint8_t *message;
    PyObject *result = frozen ? new_result(&message, length - PQLIZARD_SEAL_OVERHEAD) : NULL;
    if (result) {
        const pqlizard_scheme *scheme = key->public_key.scheme;
        const uint8_t *sealed = (const uint8_t *)PyBytes_AsString(frozen);
        pqlizard_kem kem = new_kem(scheme, scheme->work_bytes);
        PyThreadState *thread = PyEval_SaveThread();
        pqlizard_status status = pqlizard_unseal(&kem, message, length - PQLIZARD_SEAL_OVERHEAD,
                                                 sealed, length, key, &a->options);
        PyEval_RestoreThread(thread);
        result = finish_call(&kem, status, result);
    }
    Py_XDECREF(frozen);
    return result;
}

static PyObject *seal(PyObject *module, PyObject *arguments)
{
    (void)module;
    return with_arguments(arguments, seal_message);
}

static PyObject *unseal(PyObject *module, PyObject *arguments)
{
    (void)module;
    return with_arguments(arguments, unseal_message);
}

static PyMethodDef functions[] = {
    {"seal", seal, METH_VARARGS, NULL},
    {"unseal", unseal, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

int add_seal(PyObject *module)
{
    if (PyModule_AddIntConstant(module, "SEAL_MAX_BYTES", PQLIZARD_SEAL_MAX_BYTES) < 0 ||
        PyModule_AddIntConstant(module, "SEAL_OVERHEAD", PQLIZARD_SEAL_OVERHEAD) < 0)
        return -1;
    return PyModule_AddFunctions(module, functions);
}
