/* The type Key, the base of PublicKey and PrivateKey. It wipes its memory when it is freed. */
#include "core.h"

typedef struct {
    PyObject ob_base;
    const pqlizard_scheme *scheme;
    int is_private;
    uint8_t *bytes;
    size_t index;     /* of the scheme, in the registry */
    uint8_t *storage; /* what `prepared` points to */
    unsigned uses;    /* counted up to 2 */
    /* These are filled with the GIL held, and never change once a call may be reading them. A
     * public key uses only their member public_key. */
    pqlizard_private_key opened;
    pqlizard_private_key prepared;
    const pqlizard_private_key *best; /* null until the key is opened */
} Key;

static PyTypeObject *key_type;

static int is_native(const pqlizard_scheme *scheme)
{
    return scheme->private_bytes ==
           PQLIZARD_SEED_BYTES + PQLIZARD_FINGERPRINT_BYTES + scheme->public_bytes;
}

size_t stored_private_bytes(const pqlizard_scheme *scheme)
{
    return is_native(scheme) ? PQLIZARD_SEED_BYTES : scheme->private_bytes;
}

static size_t secret_bytes(const Key *key)
{
    return key->is_private ? key->scheme->private_bytes - key->scheme->public_bytes : 0;
}

static size_t storage_bytes(const Key *key)
{
    const pqlizard_scheme *scheme = key->scheme;
    return key->is_private ? scheme->prepared_private_bytes : scheme->prepared_public_bytes;
}

static Key *as_key(PyObject *object)
{
    if (PyObject_TypeCheck(object, key_type))
        return (Key *)object;
    PyErr_SetString(PyExc_TypeError, "expected a key");
    return NULL;
}

static Key *new_key(PyObject *type, size_t index, int is_private)
{
    const pqlizard_scheme *scheme = pqlizard_scheme_at(index);
    if (!scheme) {
        PyErr_SetString(PyExc_TypeError, "expected a scheme's index, then the key's bytes if any");
        return NULL;
    }
    Key *key = (Key *)PyType_GenericAlloc((PyTypeObject *)type, 0);
    if (!key)
        return NULL;
    key->scheme = scheme;
    key->index = index;
    key->is_private = is_private;
    key->bytes = malloc(secret_bytes(key) + scheme->public_bytes);
    if (!key->bytes) {
        Py_DECREF(key);
        return (Key *)PyErr_NoMemory();
    }
    return key;
}

static void free_key(PyObject *self)
{
    Key *key = (Key *)self;
    if (key->bytes)
        pqlizard_wipe(key->bytes, secret_bytes(key));
    if (key->storage && key->is_private)
        pqlizard_wipe(key->storage, storage_bytes(key));
    free(key->bytes);
    free(key->storage);
    free_instance(self, sizeof *key);
}

static pqlizard_kem kem_for(const Key *key)
{
    return new_kem(key->scheme, key->scheme->work_bytes);
}

static int open_key(Key *key)
{
    if (key->best)
        return 0;
    const pqlizard_scheme *scheme = key->scheme;
    pqlizard_kem kem = kem_for(key);
    pqlizard_status status =
        key->is_private
            ? pqlizard_open_private(&kem, &key->opened, key->bytes, scheme->private_bytes)
            : pqlizard_open_public(&kem, &key->opened.public_key, key->bytes, scheme->public_bytes);
    free(kem.work);
    if (status != PQLIZARD_OK) {
        raise_status(status);
        return -1;
    }
    key->best = &key->opened;
    return 0;
}

/* Preparing only saves time, so a key that cannot be prepared is simply used as it is. */
static void prepare_key(Key *key)
{
    size_t size = storage_bytes(key);
    key->storage = size ? malloc(size) : NULL;
    if (!key->storage)
        return;
    pqlizard_kem kem = kem_for(key);
    key->prepared = key->opened;
    pqlizard_status status =
        key->is_private
            ? pqlizard_prepare_private(&kem, &key->prepared, key->storage, size)
            : pqlizard_prepare_public(&kem, &key->prepared.public_key, key->storage, size);
    free(kem.work);
    if (status == PQLIZARD_OK)
        key->best = &key->prepared;
}

/* Most keys are used once or very often, so the second use is the one that prepares. */
static const pqlizard_private_key *use_key(Key *key)
{
    if (!key || open_key(key) < 0)
        return NULL;
    if (key->uses < 2 && ++key->uses == 2)
        prepare_key(key);
    return key->best;
}

const pqlizard_public_key *use_public_key(PyObject *object)
{
    const pqlizard_private_key *key = use_key(as_key(object));
    return key ? &key->public_key : NULL;
}

const pqlizard_private_key *use_private_key(PyObject *object)
{
    Key *key = as_key(object);
    if (key && !key->is_private) {
        PyErr_SetString(PyExc_TypeError, "expected a private key");
        return NULL;
    }
    return use_key(key);
}

const pqlizard_private_key *prepared_private_key(PyObject *object)
{
    return use_private_key(object) ? use_private_key(object) : NULL;
}

/* Gets the bytes of an argument that must have exactly `length` of them. */
static int get_exactly(Py_buffer *view, PyObject *object, size_t length,
                       const pqlizard_scheme *scheme, const char *what)
{
    if (PyObject_GetBuffer(object, view, PyBUF_SIMPLE) < 0)
        return -1;
    if ((size_t)view->len == length)
        return 0;
    raise_error("InputError", "%s for %s must have %zu bytes, not %zd", what,
                pqlizard_scheme_name(scheme), length, view->len);
    PyBuffer_Release(view);
    return -1;
}

static int write_at_cursor(void *cursor, const uint8_t *data, size_t length)
{
    uint8_t **next = cursor;
    memcpy(*next, data, length);
    *next += length;
    return 0;
}

/* For a matrix key, since a second copy of its megabytes would cost more than making them. */
static pqlizard_status derive_in_place(const pqlizard_kem *kem, Key *key, const uint8_t *seed)
{
    uint8_t *next_secret = key->bytes, *next_public = key->bytes + secret_bytes(key);
    pqlizard_writer secret_out = {write_at_cursor, &next_secret};
    pqlizard_writer public_out = {write_at_cursor, &next_public};
    return pqlizard_keygen_to(kem, &public_out, &secret_out, seed, seed ? PQLIZARD_SEED_BYTES : 0);
}

/* For a ring key, which the library makes faster in buffers than through writers. */
static pqlizard_status derive_in_buffers(const pqlizard_kem *kem, Key *key, const uint8_t *seed)
{
    size_t public_bytes = key->scheme->public_bytes, private_bytes = key->scheme->private_bytes;
    uint8_t *copy = malloc(public_bytes); /* The private key ends in the same bytes. */
    if (!copy)
        return PQLIZARD_ERROR_WORK;
    pqlizard_status status =
        seed ? pqlizard_keygen_from_seed(kem, copy, public_bytes, key->bytes, private_bytes, seed,
                                         PQLIZARD_SEED_BYTES)
             : pqlizard_keygen(kem, copy, public_bytes, key->bytes, private_bytes);
    free(copy);
    return status;
}

/* With a null seed, draws one. The key is opened when it is first used. */
static PyObject *derive_key(Key *key, const uint8_t *seed)
{
    pqlizard_kem kem = kem_for(key);
    PyThreadState *thread = PyEval_SaveThread();
    pqlizard_status status =
        (key->scheme->m ? derive_in_place : derive_in_buffers)(&kem, key, seed);
    PyEval_RestoreThread(thread);
    return finish_call(&kem, status, (PyObject *)key);
}

/* Copies an argument of exactly `length` bytes, so that no other thread can change it under us. */
static int copy_exactly(uint8_t *out, size_t length, PyObject *data, const Key *key,
                        const char *what)
{
    Py_buffer view;
    if (get_exactly(&view, data, length, key->scheme, what) < 0)
        return -1;
    memcpy(out, view.buf, length);
    PyBuffer_Release(&view);
    return 0;
}

/* These two fill a new key and return it, or drop it and raise. */
static PyObject *fill_from_seed(Key *key, PyObject *data, const char *what)
{
    uint8_t seed[PQLIZARD_SEED_BYTES];
    if (copy_exactly(seed, sizeof seed, data, key, what) < 0) {
        Py_DECREF(key);
        return NULL;
    }
    PyObject *result = derive_key(key, seed);
    pqlizard_wipe(seed, sizeof seed);
    return result;
}

static PyObject *fill_from_bytes(Key *key, PyObject *data, const char *what)
{
    size_t length = secret_bytes(key) + key->scheme->public_bytes;
    if (copy_exactly(key->bytes, length, data, key, what) < 0 || open_key(key) < 0)
        Py_CLEAR(key);
    return (PyObject *)key;
}

/* The constructors are class methods. They take a scheme's place in the registry, then any data. */
static PyObject *generate(PyObject *type, PyObject *index)
{
    Key *key = new_key(type, PyLong_AsSize_t(index), 1);
    return key ? derive_key(key, NULL) : NULL;
}

static Key *new_key_for_data(PyObject *type, PyObject *const *arguments, Py_ssize_t count,
                             int is_private)
{
    return new_key(type, count == 2 ? PyLong_AsSize_t(arguments[0]) : SIZE_MAX, is_private);
}

static PyObject *from_seed(PyObject *type, PyObject *const *arguments, Py_ssize_t count)
{
    Key *key = new_key_for_data(type, arguments, count, 1);
    return key ? fill_from_seed(key, arguments[1], "a seed") : NULL;
}

static PyObject *from_private(PyObject *type, PyObject *const *arguments, Py_ssize_t count)
{
    Key *key = new_key_for_data(type, arguments, count, 1);
    if (!key)
        return NULL;
    return is_native(key->scheme) ? fill_from_seed(key, arguments[1], "a private key")
                                  : fill_from_bytes(key, arguments[1], "a private key");
}

static PyObject *from_public(PyObject *type, PyObject *const *arguments, Py_ssize_t count)
{
    Key *key = new_key_for_data(type, arguments, count, 0);
    return key ? fill_from_bytes(key, arguments[1], "a public key") : NULL;
}

/* A copy, so that a public key keeps no secret alive. */
static PyObject *public_half(PyObject *type, PyObject *object)
{
    Key *key = as_key(object);
    Key *copy = key ? new_key(type, key->index, 0) : NULL;
    if (copy)
        memcpy(copy->bytes, key->bytes + secret_bytes(key), key->scheme->public_bytes);
    return (PyObject *)copy;
}

static PyObject *scheme_index(PyObject *self, PyObject *unused)
{
    (void)unused;
    return PyLong_FromSize_t(((Key *)self)->index);
}

static PyObject *public_bytes(PyObject *self, PyObject *unused)
{
    (void)unused;
    Key *key = (Key *)self;
    return copy_bytes(key->bytes + secret_bytes(key), key->scheme->public_bytes);
}

static PyObject *private_bytes(PyObject *self, PyObject *unused)
{
    (void)unused;
    Key *key = (Key *)self;
    return copy_bytes(key->bytes, key->is_private ? stored_private_bytes(key->scheme) : 0);
}

static PyObject *fingerprint(PyObject *self, PyObject *unused)
{
    (void)unused;
    Key *key = (Key *)self;
    uint8_t *out;
    PyObject *result = open_key(key) < 0 ? NULL : new_bytes(&out, PQLIZARD_FINGERPRINT_BYTES);
    if (!result)
        return NULL;
    pqlizard_kem kem = kem_for(key);
    return finish_call(&kem, pqlizard_fingerprint(&kem, out, &key->opened.public_key), result);
}

static int append_to_bytearray(void *array, const uint8_t *data, size_t length)
{
    Py_ssize_t used = PyByteArray_Size(array);
    if (PyByteArray_Resize(array, used + (Py_ssize_t)length) < 0)
        return -1;
    memcpy(PyByteArray_AsString(array) + used, data, length);
    return 0;
}

static PyObject *expand(PyObject *self, PyObject *unused)
{
    (void)unused;
    Key *key = (Key *)self;
    PyObject *result = open_key(key) < 0 ? NULL : PyByteArray_FromStringAndSize(NULL, 0);
    if (!result)
        return NULL;
    pqlizard_kem kem = kem_for(key);
    pqlizard_writer out = {append_to_bytearray, result};
    return finish_call(&kem, pqlizard_expand_public(&kem, &out, &key->opened.public_key), result);
}

/* Counts the use if it is the first of a key that is not yet open. The plain call then serves,
 * which is faster than opening the key and using it. */
static int take_plain_use(Key *key)
{
    if (key->best || key->uses)
        return 0;
    key->uses = 1;
    return 1;
}

/* With null coins, draws them. */
static PyObject *encapsulate_with(Key *key, const uint8_t *coins)
{
    const pqlizard_public_key *opened = NULL;
    if (coins || !take_plain_use(key)) {
        opened = use_public_key((PyObject *)key);
        if (!opened)
            return NULL;
    }
    const pqlizard_scheme *scheme = key->scheme;
    uint8_t *shared_data;
    uint8_t *ciphertext_data;
    PyObject *shared = new_bytes(&shared_data, scheme->shared_bytes);
    PyObject *ciphertext = new_bytes(&ciphertext_data, scheme->ciphertext_bytes);
    PyObject *result = shared && ciphertext ? PyTuple_Pack(2, shared, ciphertext) : NULL;
    Py_XDECREF(shared);
    Py_XDECREF(ciphertext);
    if (!result)
        return NULL;
    pqlizard_kem kem = kem_for(key);
    PyThreadState *thread = PyEval_SaveThread();
    pqlizard_status status =
        opened ? pqlizard_encaps_opened(&kem, shared_data, scheme->shared_bytes, ciphertext_data,
                                        scheme->ciphertext_bytes, opened, coins,
                                        coins ? scheme->coins_bytes : 0)
               : pqlizard_encaps(&kem, shared_data, scheme->shared_bytes, ciphertext_data,
                                 scheme->ciphertext_bytes, key->bytes + secret_bytes(key),
                                 scheme->public_bytes);
    PyEval_RestoreThread(thread);
    return finish_call(&kem, status, result);
}

static PyObject *encapsulate(PyObject *self, PyObject *unused)
{
    (void)unused;
    return encapsulate_with((Key *)self, NULL);
}

static PyObject *encapsulate_from_coins(PyObject *self, PyObject *coins)
{
    const pqlizard_scheme *scheme = ((Key *)self)->scheme;
    Py_buffer view;
    if (get_exactly(&view, coins, scheme->coins_bytes, scheme, "coins") < 0)
        return NULL;
    PyObject *result = encapsulate_with((Key *)self, view.buf);
    PyBuffer_Release(&view);
    return result;
}

static PyObject *decapsulate_bytes(Key *key, const uint8_t *ciphertext)
{
    const pqlizard_private_key *opened = NULL;
    if (!key->is_private || !take_plain_use(key)) {
        opened = use_private_key((PyObject *)key);
        if (!opened)
            return NULL;
    }
    const pqlizard_scheme *scheme = key->scheme;
    uint8_t *shared;
    PyObject *result = new_bytes(&shared, scheme->shared_bytes);
    if (!result)
        return NULL;
    pqlizard_kem kem = kem_for(key);
    PyThreadState *thread = PyEval_SaveThread();
    pqlizard_status status =
        opened ? pqlizard_decaps_opened(&kem, shared, scheme->shared_bytes, ciphertext,
                                        scheme->ciphertext_bytes, opened)
               : pqlizard_decaps(&kem, shared, scheme->shared_bytes, ciphertext,
                                 scheme->ciphertext_bytes, key->bytes, scheme->private_bytes);
    PyEval_RestoreThread(thread);
    return finish_call(&kem, status, result);
}

static PyObject *decapsulate(PyObject *self, PyObject *argument)
{
    Key *key = (Key *)self;
    Py_buffer view;
    if (get_exactly(&view, argument, key->scheme->ciphertext_bytes, key->scheme, "a ciphertext") <
        0)
        return NULL;
    PyObject *ciphertext = frozen_bytes(&view);
    PyBuffer_Release(&view);
    if (!ciphertext)
        return NULL;
    PyObject *shared = decapsulate_bytes(key, (const uint8_t *)PyBytes_AsString(ciphertext));
    Py_DECREF(ciphertext);
    return shared;
}

static PyMethodDef key_methods[] = {
    {"_generate", generate, METH_CLASS | METH_O, NULL},
    {"_from_seed", FAST_CALL(from_seed), METH_CLASS | METH_FASTCALL, NULL},
    {"_from_private", FAST_CALL(from_private), METH_CLASS | METH_FASTCALL, NULL},
    {"_from_public", FAST_CALL(from_public), METH_CLASS | METH_FASTCALL, NULL},
    {"_public_half", public_half, METH_CLASS | METH_O, NULL},
    {"_scheme_index", scheme_index, METH_NOARGS, NULL},
    {"_public_bytes", public_bytes, METH_NOARGS, NULL},
    {"_private_bytes", private_bytes, METH_NOARGS, NULL},
    {"_fingerprint", fingerprint, METH_NOARGS, NULL},
    {"_expand", expand, METH_NOARGS, NULL},
    {"_encapsulate", encapsulate, METH_NOARGS, NULL},
    {"_encapsulate_from_coins", encapsulate_from_coins, METH_O, NULL},
    {"_decapsulate", decapsulate, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot key_slots[] = {
    {Py_tp_dealloc, free_key},
    {Py_tp_methods, key_methods},
    {0, NULL},
};

static PyType_Spec key_spec = {
    "pqlizard._core.Key", sizeof(Key), 0,
    Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_DISALLOW_INSTANTIATION, key_slots};

int add_keys(PyObject *module)
{
    key_type = add_type(module, &key_spec);
    return key_type ? 0 : -1;
}
