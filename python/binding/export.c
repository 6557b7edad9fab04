/* The module pqlizard._export: the heads of key images, and new seed stores. */
#include "binding.h"

#include "pqlizard/packed_key_image.h"

/* `layout` is 0 for an image of the key itself, which may be private; else `tables` follow. */
static pqlizard_status make_head(const pqlizard_kem *kem, uint8_t *head, const uint8_t *bytes,
                                 size_t length, int layout, const uint8_t *tables,
                                 size_t tables_bytes)
{
    const int packed = kem->scheme == &pqlizard_rlizard_r1_cat1;
    const int is_private = !layout && length == kem->scheme->private_bytes;
    pqlizard_private_key key;
    pqlizard_status status = is_private ? pqlizard_open_private(kem, &key, bytes, length)
                                        : pqlizard_open_public(kem, &key.public_key, bytes, length);

    if (status) {
        return status;
    }
    if (layout) {
        return pqlizard_prepared_image_head(kem, head, &key.public_key,
                                            (pqlizard_tables_layout)layout, tables, tables_bytes);
    }
    if (is_private) {
        return (packed ? pqlizard_packed_private_image_head
                       : pqlizard_private_image_head)(kem, head, &key);
    }
    return (packed ? pqlizard_packed_public_image_head
                   : pqlizard_public_image_head)(kem, head, &key.public_key);
}

static PyObject *image_head(PyObject *module, PyObject *arguments)
{
    const char *name;
    const uint8_t *key, *tables = NULL;
    Py_ssize_t key_bytes, tables_bytes = 0;
    int layout = 0;
    uint8_t head[PQLIZARD_IMAGE_HEAD_BYTES];

    (void)module;
    if (!PyArg_ParseTuple(arguments, "sy#|iy#", &name, &key, &key_bytes, &layout, &tables,
                          &tables_bytes)) {
        return NULL;
    }
    const pqlizard_scheme *scheme = pqlizard_scheme_named(name);
    if (!scheme) {
        return raise_status(PQLIZARD_ERROR_ARGUMENT);
    }
    pqlizard_kem kem = new_kem(scheme, scheme->work_bytes);
    pqlizard_status status =
        make_head(&kem, head, key, (size_t)key_bytes, layout, tables, (size_t)tables_bytes);
    free(kem.work);
    return status ? raise_status(status) : copy_bytes(head, sizeof head);
}

static PyObject *new_seed_store(PyObject *module, PyObject *unused)
{
    uint8_t seed[PQLIZARD_SEED_BYTES], *image;

    (void)module;
    (void)unused;
    if (os_random(NULL, seed, sizeof seed) != 0) {
        return raise_status(PQLIZARD_ERROR_RANDOM);
    }
    PyObject *result = new_bytes(&image, PQLIZARD_SEED_STORE_BYTES);
    if (result) {
        pqlizard_seed_store_format(image, seed);
    }
    pqlizard_wipe(seed, sizeof seed);
    return result;
}

static PyMethodDef functions[] = {
    {"image_head", image_head, METH_VARARGS, NULL},
    {"new_seed_store", new_seed_store, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyModuleDef definition = {PyModuleDef_HEAD_INIT, .m_name = "pqlizard._export", .m_size = -1,
                                 .m_methods = functions};

PyMODINIT_FUNC PyInit__export(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddIntConstant(module, "IMAGE_VERSION", PQLIZARD_IMAGE_VERSION) < 0 ||
                   PyModule_AddIntConstant(module, "TABLES_ARM", PQLIZARD_TABLES_ARM) < 0 ||
                   PyModule_AddIntConstant(module, "TABLES_AVR", PQLIZARD_TABLES_AVR) < 0)) {
        Py_CLEAR(module);
    }
    return module;
}
