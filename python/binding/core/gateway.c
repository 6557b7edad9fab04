/* The types Gateway and Peer: a gateway's side of its sessions. */
#include "session.h"

#include "pqlizard/gateway.h"

typedef struct {
    PyObject ob_base;
    PyObject *key;
    pqlizard_handshake *handshakes;
    unsigned long long now; /* milliseconds: the latest time that any caller has given */
    pqlizard_gateway gateway;
} Gateway;

/* A device stays enrolled for as long as its Peer lives. */
typedef struct {
    PyObject ob_base;
    Gateway *owner; /* null until it is enrolled */
    PyObject *key;
    pqlizard_peer peer;
} Peer;

static PyTypeObject *peer_type;

static PyObject *new_gateway(PyTypeObject *type, PyObject *arguments, PyObject *keywords)
{
    (void)keywords;
    PyObject *key;
    unsigned count, lifetime;
    if (!PyArg_ParseTuple(arguments, "OII", &key, &count, &lifetime))
        return NULL;
    const pqlizard_private_key *prepared = prepared_private_key(key);
    Gateway *self = prepared ? (Gateway *)PyType_GenericAlloc(type, 0) : NULL;
    if (!self)
        return NULL;
    self->key = Py_NewRef(key);
    self->handshakes = calloc(count, sizeof *self->handshakes);
    pqlizard_status status = self->handshakes
                                 ? pqlizard_gateway_init(&self->gateway, &session_kem, prepared,
                                                         self->handshakes, count, lifetime)
                                 : PQLIZARD_ERROR_WORK;
    return unless_failed(status, (PyObject *)self);
}

/* Its peers have gone before it, and each wiped its own handshakes. */
static void free_gateway(PyObject *self)
{
    free(((Gateway *)self)->handshakes);
    Py_DECREF(((Gateway *)self)->key);
    free_instance(self, sizeof(Gateway));
}

/* Two threads can read a clock in one order and call in the other, so time is held from going back.
 */
static uint32_t advance(Gateway *gateway, unsigned long long now)
{
    if (now > gateway->now)
        gateway->now = now;
    return (uint32_t)gateway->now;
}

static PyObject *gateway_add(PyObject *self, PyObject *arguments)
{
    Gateway *gateway = (Gateway *)self;
    const uint8_t *id;
    Py_ssize_t id_bytes;
    PyObject *key;
    unsigned route;
    if (!PyArg_ParseTuple(arguments, "y#OI", &id, &id_bytes, &key, &route))
        return NULL;
    const pqlizard_public_key *opened = use_public_key(key);
    Peer *peer = opened ? (Peer *)PyType_GenericAlloc(peer_type, 0) : NULL;
    if (!peer)
        return NULL;
    peer->key = Py_NewRef(key);
    pqlizard_status status =
        pqlizard_gateway_add(&gateway->gateway, &peer->peer, id, (size_t)id_bytes, opened, route);
    if (status == PQLIZARD_OK)
        peer->owner = (Gateway *)Py_NewRef(self);
    return unless_failed(status, (PyObject *)peer);
}

static PyObject *gateway_expire(PyObject *self, PyObject *argument)
{
    Gateway *gateway = (Gateway *)self;
    unsigned long long now = PyLong_AsUnsignedLongLong(argument);
    if (PyErr_Occurred())
        return NULL;
    pqlizard_gateway_expire(&gateway->gateway, advance(gateway, now));
    Py_RETURN_NONE;
}

static PyObject *gateway_unfinished(PyObject *self, PyObject *unused)
{
    (void)unused;
    return PyLong_FromSize_t(pqlizard_gateway_unfinished(&((Gateway *)self)->gateway));
}

static void free_peer(PyObject *self)
{
    Peer *peer = (Peer *)self;
    if (peer->owner)
        pqlizard_gateway_remove(&peer->owner->gateway, &peer->peer);
    Py_XDECREF((PyObject *)peer->owner);
    Py_DECREF(peer->key);
    free_instance(self, sizeof *peer);
}

typedef struct {
    Peer *peer;
    uint32_t now;
    pqlizard_event event;
} Arrival;

static pqlizard_status take_packet(void *side, uint8_t *payload, size_t capacity,
                                   size_t *payload_bytes, const uint8_t *packet, size_t length)
{
    Arrival *arrival = side;
    pqlizard_status status =
        pqlizard_gateway_receive(&arrival->peer->owner->gateway, &arrival->peer->peer, arrival->now,
                                 payload, capacity, &arrival->event, packet, length);
    *payload_bytes = arrival->event.payload_bytes;
    return status;
}

static size_t next_packet(void *gateway, uint8_t *packet, size_t capacity)
{
    return pqlizard_gateway_next_packet(gateway, packet, capacity);
}

static pqlizard_status make_record(void *peer, uint8_t *packet, size_t capacity,
                                   const uint8_t *payload, size_t payload_bytes)
{
    return pqlizard_gateway_send(peer, packet, capacity, payload, payload_bytes);
}

static PyObject *peer_receive(PyObject *self, PyObject *arguments)
{
    Peer *peer = (Peer *)self;
    PyObject *packet;
    unsigned long long now;
    if (!PyArg_ParseTuple(arguments, "OK", &packet, &now))
        return NULL;
    Arrival arrival = {peer, advance(peer->owner, now), {0}};
    const char *dropped;
    PyObject *payload = receive_packet(take_packet, &arrival, packet, &dropped);
    if (!payload)
        return NULL;
    return Py_BuildValue("NNNz", payload, PyBool_FromLong(arrival.event.connected),
                         collect_packets(next_packet, &peer->owner->gateway), dropped);
}

static PyObject *peer_send(PyObject *self, PyObject *payload)
{
    return send_record(make_record, &((Peer *)self)->peer, payload);
}

static PyObject *lookup(PyObject *module, PyObject *packet)
{
    (void)module;
    Py_buffer view;
    if (PyObject_GetBuffer(packet, &view, PyBUF_SIMPLE) < 0)
        return NULL;
    pqlizard_lookup found;
    PyObject *result;
    if (pqlizard_gateway_lookup(&found, view.buf, (size_t)view.len) != PQLIZARD_OK)
        result = Py_NewRef(Py_None);
    else if (found.address)
        result = copy_bytes(found.address, PQLIZARD_ADDRESS_BYTES);
    else
        result = PyLong_FromUnsignedLong(found.route);
    PyBuffer_Release(&view);
    return result;
}

static PyMethodDef gateway_methods[] = {
    {"add", gateway_add, METH_VARARGS, NULL},
    {"expire", gateway_expire, METH_O, NULL},
    {"unfinished", gateway_unfinished, METH_NOARGS, NULL},
    {NULL, NULL, 0, NULL},
};

static PyMethodDef peer_methods[] = {
    {"receive", peer_receive, METH_VARARGS, NULL},
    {"send", peer_send, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

static PyType_Slot gateway_slots[] = {
    {Py_tp_new, new_gateway},
    {Py_tp_dealloc, free_gateway},
    {Py_tp_methods, gateway_methods},
    {0, NULL},
};

static PyType_Slot peer_slots[] = {
    {Py_tp_dealloc, free_peer},
    {Py_tp_methods, peer_methods},
    {0, NULL},
};

static PyType_Spec gateway_spec = {"pqlizard._core.Gateway", sizeof(Gateway), 0, Py_TPFLAGS_DEFAULT,
                                   gateway_slots};
static PyType_Spec peer_spec = {"pqlizard._core.Peer", sizeof(Peer), 0,
                                Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION, peer_slots};

static PyMethodDef functions[] = {
    {"lookup", lookup, METH_O, NULL},
    {NULL, NULL, 0, NULL},
};

int add_gateway(PyObject *module)
{
    peer_type = add_type(module, &peer_spec);
    if (!peer_type || !add_type(module, &gateway_spec))
        return -1;
    return PyModule_AddFunctions(module, functions);
}
