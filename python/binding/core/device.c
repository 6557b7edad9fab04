/* The type Device: a device's side of a session. */
#include "session.h"

typedef struct {
    PyObject ob_base;
    PyObject *key, *gateway_key; /* `device` points into these */
    pqlizard_device device;
} Device;

static pqlizard_device *device_of(PyObject *self)
{
    return &((Device *)self)->device;
}

static PyObject *new_device(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    (void)keywords;
    pqlizard_device_config config = {.kem = &session_kem};
    PyObject *key, *gateway_key;
    Py_ssize_t id_bytes;
    if (!PyArg_ParseTuple(arguments, "y#OOHbbb", &config.id, &id_bytes, &key, &gateway_key,
                          &config.packet_size, &config.burst, &config.patience, &config.ask_every))
        return NULL;
    config.id_bytes = (size_t)id_bytes;
    config.key = use_private_key(key);
    config.gateway_key = config.key ? use_public_key(gateway_key) : NULL;
    Device *self = config.gateway_key ? (Device *)PyType_GenericAlloc(type, 0) : NULL;
    if (!self)
        return NULL;
    self->key = Py_NewRef(key);
    self->gateway_key = Py_NewRef(gateway_key);
    return unless_failed(pqlizard_device_init(&self->device, &config), (PyObject *)self);
}

static void free_device(PyObject *self)
{
    Py_DECREF(((Device *)self)->key);
    Py_DECREF(((Device *)self)->gateway_key);
    free_instance(self, sizeof(Device));
}

static size_t next_packet(void *self, uint8_t *packet, size_t capacity)
{
    return pqlizard_device_next_packet(device_of(self), packet, capacity);
}

static pqlizard_status take_packet(void *self, uint8_t *payload, size_t capacity,
                                   size_t *payload_bytes, const uint8_t *packet, size_t length)
{
    return pqlizard_device_receive(device_of(self), payload, capacity, payload_bytes, packet,
                                   length);
}

static pqlizard_status make_record(void *self, uint8_t *packet, size_t capacity,
                                   const uint8_t *payload, size_t payload_bytes)
{
    return pqlizard_device_send(device_of(self), packet, capacity, payload, payload_bytes);
}

static PyObject *packets_after(pqlizard_status status, PyObject *self)
{
    return status == PQLIZARD_OK ? collect_packets(next_packet, self) : raise_status(status);
}

static PyObject *device_connect(PyObject *self, PyObject *unused)
{
    (void)unused;
    return packets_after(pqlizard_device_connect(device_of(self)), self);
}

static PyObject *device_timeout(PyObject *self, PyObject *unused)
{
    (void)unused;
    return packets_after(pqlizard_device_timeout(device_of(self)), self);
}

static PyObject *device_receive(PyObject *self, PyObject *packet)
{
    const char *dropped;
    PyObject *payload = receive_packet(take_packet, self, packet, &dropped);
    if (!payload)
        return NULL;
    return Py_BuildValue("NNz", payload, collect_packets(next_packet, self), dropped);
}

static PyObject *device_send(PyObject *self, PyObject *payload)
{
    return send_record(make_record, self, payload);
}

static PyObject *device_close(PyObject *self, PyObject *unused)
{
    (void)unused;
    pqlizard_device_close(device_of(self));
    Py_RETURN_NONE;
}

static PyObject *device_state(PyObject *self, PyObject *unused)
{
    (void)unused;
    return PyLong_FromLong(pqlizard_device_get_state(device_of(self)));
}

static PyMethodDef device_methods[] = {
    {"connect", device_connect, METH_NOARGS, NULL},
    {"timeout", device_timeout, METH_NOARGS, NULL},
    {"receive", device_receive, METH_O, NULL},
    {"send", device_send, METH_O, NULL},
    {"close", device_close, METH_NOARGS, NULL},
    {"state", device_state, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot device_slots[] = {
    {Py_tp_new, new_device},
    {Py_tp_dealloc, free_device},
    {Py_tp_methods, device_methods},
    {0, NULL},
};

static PyType_Spec device_spec = {"pqlizard._core.Device", sizeof(Device), 0, Py_TPFLAGS_DEFAULT,
                                  device_slots};

int add_device(PyObject *module)
{
    if (PyModule_AddIntConstant(module, "MIN_PACKET_SIZE", PQLIZARD_MIN_PACKET_SIZE) < 0 ||
        PyModule_AddIntConstant(module, "MAX_PACKET_SIZE", PQLIZARD_MAX_PACKET_SIZE) < 0 ||
        PyModule_AddIntConstant(module, "MAX_DEVICE_ID_BYTES", PQLIZARD_MAX_DEVICE_ID_BYTES) < 0)
        return -1;
    return add_type(module, &device_spec) ? 0 : -1;
}
