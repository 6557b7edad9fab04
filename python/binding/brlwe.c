/* The module pqlizard._brlwe: the n-bit primitive, with the default multiplier. */
#include "binding.h"

#include "pqlizard/brlwe.h"

#define LARGEST_N 512

/* A call's context, with room for the work and the results of either size. */
typedef struct {
    pqlizard_brlwe brlwe;
    uint8_t work[PQLIZARD_BRLWE_WORK_BYTES(LARGEST_N)];
    uint8_t out[PQLIZARD_BRLWE_CIPHERTEXT_BYTES(LARGEST_N)];
} context;

static const pqlizard_brlwe *start(context *c, unsigned n)
{
    c->brlwe = (pqlizard_brlwe){
        .n = n, .work = c->work, .work_bytes = sizeof c->work, .random = {os_random, NULL}};
    return &c->brlwe;
}

static PyObject *finish(context *c, pqlizard_status status, size_t length)
{
    PyObject *result = status ? raise_status(status) : copy_bytes(c->out, length);
    pqlizard_wipe(c->out, sizeof c->out);
    return result;
}

/* Returns the public key and then the private key. */
static PyObject *keygen(PyObject *module, PyObject *arguments)
{
    unsigned n;
    const uint8_t *coins;
    Py_ssize_t coins_bytes;
    context c;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "Iz#", &n, &coins, &coins_bytes)) {
        return NULL;
    }
    n = n <= LARGEST_N ? n : 0;
    size_t public_bytes = PQLIZARD_BRLWE_PUBLIC_BYTES(n);
    size_t private_bytes = PQLIZARD_BRLWE_PRIVATE_BYTES(n);
    pqlizard_status status =
        pqlizard_brlwe_keygen(start(&c, n), c.out, public_bytes, c.out + public_bytes,
                              private_bytes, coins, (size_t)coins_bytes);
    return finish(&c, status, public_bytes + private_bytes);
}

static PyObject *encrypt_block(PyObject *module, PyObject *arguments)
{
    unsigned n;
    const uint8_t *key, *block;
    Py_ssize_t key_bytes, block_bytes;
    context c;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "Iy#y#", &n, &key, &key_bytes, &block, &block_bytes)) {
        return NULL;
    }
    size_t length = PQLIZARD_BRLWE_CIPHERTEXT_BYTES(n);
    pqlizard_status status = pqlizard_brlwe_encrypt(
        start(&c, n), c.out, length, block, (size_t)block_bytes, key, (size_t)key_bytes, NULL, 0);
    return finish(&c, status, length);
}

static PyObject *decrypt_block(PyObject *module, PyObject *arguments)
{
    unsigned n;
    const uint8_t *key, *ciphertext;
    Py_ssize_t key_bytes, ciphertext_bytes;
    context c;

    (void)module;
    if (!PyArg_ParseTuple(arguments, "Iy#y#", &n, &key, &key_bytes, &ciphertext,
                          &ciphertext_bytes)) {
        return NULL;
    }
    size_t length = PQLIZARD_BRLWE_MESSAGE_BYTES(n);
    pqlizard_status status = pqlizard_brlwe_decrypt(
        start(&c, n), c.out, length, ciphertext, (size_t)ciphertext_bytes, key, (size_t)key_bytes);
    return finish(&c, status, length);
}

static PyMethodDef functions[] = {
    {"keygen", keygen, METH_VARARGS, NULL},
    {"encrypt", encrypt_block, METH_VARARGS, NULL},
    {"decrypt", decrypt_block, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pqlizard._brlwe", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__brlwe(void)
{
    return PyModule_Create(&definition);
}
