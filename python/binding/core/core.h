/* The parts of the module pqlizard._core. _core.pyi gives the signatures that Python sees. */
#ifndef PQLIZARD_BINDING_CORE_H
#define PQLIZARD_BINDING_CORE_H

#include "../binding.h"

#include "pqlizard/stream.h"

#define FAST_CALL(function) ((PyCFunction)(void (*)(void))(function))

/* Each adds its functions and types to the module, and returns -1 if it raised. */
int add_keys(PyObject *module);
int add_seal(PyObject *module);
int add_device(PyObject *module);
int add_gateway(PyObject *module);

/* Makes a type from its specification and adds it to the module. */
PyTypeObject *add_type(PyObject *module, PyType_Spec *spec);

/* Wipes an instance of `size` bytes past its header, and frees it. */
void free_instance(PyObject *self, size_t size);

/* Returns `result`, or drops it and raises. */
PyObject *unless_failed(pqlizard_status status, PyObject *result);

/* The same, for a call whose context came from new_kem(). */
PyObject *finish_call(const pqlizard_kem *kem, pqlizard_status status, PyObject *result);

/* A buffer's contents as a bytes object, copied only if they could change. A ciphertext that
 * another thread or process altered during decapsulation would defeat its check. */
PyObject *frozen_bytes(const Py_buffer *view);

/* The size of a private key as users store it: the seed for a native set, or else all of it. */
size_t stored_private_bytes(const pqlizard_scheme *scheme);

/* The key in a Key object, ready for use and valid while the object lives; or null, having raised.
 * A private key serves as a public one too. */
const pqlizard_public_key *use_public_key(PyObject *object);
const pqlizard_private_key *use_private_key(PyObject *object);

/* The same, for a caller that will keep the key and use it often. */
const pqlizard_private_key *prepared_private_key(PyObject *object);

#endif
