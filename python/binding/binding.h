/* What every extension module needs: randomness, work areas and exceptions. */
#ifndef PQLIZARD_BINDING_H
#define PQLIZARD_BINDING_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <stdlib.h>
#include <string.h>

#include "pqlizard/kem.h"
#include "random.h"

/* Raises the class `name` of pqlizard.errors, and returns null. */
static inline PyObject *raise_error(const char *name, const char *format, ...)
{
    PyObject *errors = PyImport_ImportModule("pqlizard.errors");
    PyObject *type = errors ? PyObject_GetAttrString(errors, name) : NULL;
    if (type) {
        va_list arguments;
        va_start(arguments, format);
        PyErr_FormatV(type, format, arguments);
        va_end(arguments);
    }
    Py_XDECREF(type);
    Py_XDECREF(errors);
    return NULL;
}

/* Raises the exception for a status other than PQLIZARD_OK, and returns null. */
static inline PyObject *raise_status(pqlizard_status status)
{
    const char *name = "InputError";
    switch (status) {
    case PQLIZARD_ERROR_WORK: /* We size every work area rightly, so malloc() failed. */
        return PyErr_NoMemory();
    case PQLIZARD_ERROR_RANDOM:
        name = "RandomnessError";
        break;
    case PQLIZARD_ERROR_AUTHENTICATION:
        name = "AuthenticationError";
        break;
    case PQLIZARD_ERROR_NO_SESSION:
    case PQLIZARD_ERROR_TIMEOUT:
        name = "SessionError";
        break;
    default:
        break;
    }
    return raise_error(name, "%s", pqlizard_status_text(status));
}

/* The context for one call, with a work area of its own: free(kem.work) afterwards. If there is no
 * memory, the area is empty and the call that uses it fails. */
static inline pqlizard_kem new_kem(const pqlizard_scheme *scheme, size_t work_bytes)
{
    void *work = malloc(work_bytes);
    pqlizard_kem kem = {scheme, work, work ? work_bytes : 0, {os_random, NULL}, NULL};
    return kem;
}

/* A new bytes object, to be filled through `*data` before anyone else sees it. */
static inline PyObject *new_bytes(uint8_t **data, size_t length)
{
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, (Py_ssize_t)length);
    *data = bytes ? (uint8_t *)PyBytes_AsString(bytes) : NULL;
    return bytes;
}

static inline PyObject *copy_bytes(const uint8_t *data, size_t length)
{
    return PyBytes_FromStringAndSize((const char *)data, (Py_ssize_t)length);
}

#endif
