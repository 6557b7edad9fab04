"""The C channel through ctypes, with scripted randomness, which the Python package never allows."""

import ctypes as c
import hashlib
from enum import IntEnum
from pathlib import Path

from tests.support.library import RefusedError, Status, load

HERE = Path(__file__).parent
SOURCES = HERE / "parties.c", HERE / "layout.c"
State = IntEnum("State", "CLOSED CONNECTING WAITING CONNECTED", start=0)
size = c.c_size_t


def check(status):
    if status:
        raise RefusedError(Status(status))


def lib():
    return load(*SOURCES)


def layout(name):
    return size.in_dll(lib(), f"layout_{name}").value


def memory(name, count=1):
    return c.create_string_buffer(layout(name) * count)


def sized(data):
    return data, size(len(data))


def drain(next_packet, owner, capacity):
    packets, buffer = [], c.create_string_buffer(capacity)
    while length := next_packet(owner, buffer, size(capacity)):
        packets.append(buffer[:length])
    return packets


def make_record(send, owner, payload):
    packet = c.create_string_buffer(len(payload) + 24)
    check(send(owner, *sized(packet), *sized(payload)))
    return packet.raw


class Options(c.Structure):
    _fields_ = tuple(
        field
        for name in ("info", "aad", "psk", "psk_id")
        for field in ((name, c.c_char_p), (f"{name}_bytes", size))
    )

    @classmethod
    def of(cls, **given):
        lengths = {f"{name}_bytes": len(value) for name, value in given.items()}
        return c.byref(cls(**given, **lengths)) if given else None


class Party:
    """A context and a key pair. `name` is the seed if it is bytes, and picks one otherwise."""

    def __init__(self, name):
        self.seed = name if isinstance(name, bytes) else hashlib.sha256(name.encode()).digest()
        self.kem = memory("party")
        lib().party_init(self.kem, self.seed, c.c_uint64(int.from_bytes(self.seed[:8])))
        self.key, self.public_key = (
            c.c_void_p(c.addressof(self.kem) + layout(f"party_{field}"))
            for field in ("key", "public_key")
        )
        self.public = self.kem[layout("party_public_bytes") :][:1312]

    def script(self, coins):
        lib().party_script(self.kem, *sized(coins))

    def fail_draw(self, number):
        """Makes the random source fail once, at this draw from now."""
        draws = c.c_uint.from_buffer(self.kem, layout("party_draws")).value
        c.c_uint.from_buffer(self.kem, layout("party_failing_draw")).value = draws + number

    def seal(self, message, coins=None, **options):
        sealed = c.create_string_buffer(len(message) + 1232)
        arguments = self.kem, *sized(sealed), *sized(message), self.public_key
        if coins is None:
            check(lib().pqlizard_seal(*arguments, Options.of(**options)))
        else:
            check(lib().pqlizard_seal_from_coins(*arguments, Options.of(**options), *sized(coins)))
        return sealed.raw

    def unseal(self, sealed, **options):
        untouched = b"\xaa" * max(len(sealed) - 1232, 0)
        message = c.create_string_buffer(untouched, len(untouched))
        status = lib().pqlizard_unseal(
            self.kem, *sized(message), *sized(sealed), self.key, Options.of(**options)
        )
        assert not status or message.raw == untouched, "plaintext was released"
        check(status)
        return message.raw


class Config(c.Structure):
    _fields_ = (
        *((name, c.c_void_p) for name in ("kem", "key", "gateway_key")),
        ("id", c.c_char_p),
        ("id_bytes", size),
        ("packet_size", c.c_uint16),
        *((name, c.c_uint8) for name in ("burst", "patience", "ask_every")),
    )


class Device:
    def __init__(self, party, gateway_party, id=b"node7", packet_size=51, **settings):
        self.party, self.gateway_party, self.id = party, gateway_party, id
        self.memory, self.packet_size, self.delivered = memory("device"), packet_size, []
        keys = c.addressof(party.kem), party.key, gateway_party.public_key
        config = Config(*keys, id, len(id), packet_size, **settings)
        check(lib().pqlizard_device_init(self.memory, c.byref(config)))

    @property
    def state(self):
        return State(lib().pqlizard_device_get_state(self.memory))

    def packets(self):
        return drain(lib().pqlizard_device_next_packet, self.memory, self.packet_size + 100)

    def connect(self):
        check(lib().pqlizard_device_connect(self.memory))
        return self.packets()

    def close(self):
        lib().pqlizard_device_close(self.memory)

    def timeout(self):
        return Status(lib().pqlizard_device_timeout(self.memory))

    def send(self, payload):
        return make_record(lib().pqlizard_device_send, self.memory, payload)

    def receive(self, packet):
        payload, length = c.create_string_buffer(len(packet)), size()
        status = lib().pqlizard_device_receive(
            self.memory, *sized(payload), c.byref(length), *sized(packet)
        )
        if length.value:
            self.delivered.append(payload[: length.value])
        return Status(status)

    def skip_to_record(self, number):
        c.c_uint32.from_buffer(self.memory, layout("device_sent")).value = number


class Lookup(c.Structure):
    _fields_ = (("address", c.c_void_p), ("route", c.c_uint32))


class Event(c.Structure):
    _fields_ = (("payload_bytes", size), ("connected", c.c_bool))


class Gateway:
    """`delivered` collects (device id, payload), and `connected` the id of each new session."""

    def __init__(self, party, handshakes=4, lifetime=1000, capacity=3000):
        self.party, self.lifetime, self.capacity, self.now = party, lifetime, capacity, 0
        self.memory, self.pool = memory("gateway"), memory("handshake", handshakes)
        self.enrolled, self.delivered, self.connected = {}, [], []
        self.restart()

    def restart(self):
        count = size(len(self.pool) // layout("handshake"))
        check(
            lib().pqlizard_gateway_init(
                self.memory, self.party.kem, self.party.key, self.pool, count, self.lifetime
            )
        )
        self.peers, self.ids = {}, {}
        for id, (party, route) in self.enrolled.items():
            self.add(id, party, route)

    def add(self, id, party, route=7):
        peer = memory("peer")
        check(lib().pqlizard_gateway_add(self.memory, peer, *sized(id), party.public_key, route))
        self.enrolled[id], self.peers[id] = (party, route), peer
        self.ids[route] = self.ids[hashlib.sha256(id).digest()[:8]] = id

    def remove(self, id):
        lib().pqlizard_gateway_remove(self.memory, self.peers[id])

    @property
    def unfinished(self):
        lib().pqlizard_gateway_expire(self.memory, c.c_uint32(self.now))
        return lib().pqlizard_gateway_unfinished(self.memory)

    def snapshot(self):
        """The state of every handshake and session."""
        return self.pool.raw, [peer.raw for peer in self.peers.values()]

    def send(self, id, payload):
        return make_record(lib().pqlizard_gateway_send, self.peers[id], payload)

    def receive(self, packet):
        """Returns the packets of the answer, and sets `status`."""
        lookup, event = Lookup(), Event()
        self.status = Status(lib().pqlizard_gateway_lookup(c.byref(lookup), *sized(packet)))
        id = self.ids.get(c.string_at(lookup.address, 8) if lookup.address else lookup.route)
        if self.status or id is None:
            self.status = Status.PACKET
            return []
        payload = c.create_string_buffer(len(packet))
        sender = self.memory, self.peers[id], c.c_uint32(self.now)
        self.status = Status(
            lib().pqlizard_gateway_receive(*sender, *sized(payload), c.byref(event), *sized(packet))
        )
        if event.connected:
            self.connected.append(id)
        if event.payload_bytes:
            self.delivered.append((id, payload[: event.payload_bytes]))
        return drain(lib().pqlizard_gateway_next_packet, self.memory, self.capacity)

    def answer(self, packets):
        return [answer for packet in packets for answer in self.receive(packet)]


def exchange(device, gateway, packets):
    """One round trip with no loss. Returns what the device sends next."""
    for answer in gateway.answer(packets):
        device.receive(answer)
    return device.packets()


def settle(device, gateway, packets):
    """Round trips until the device has no more to say. Returns all that it sent."""
    sent = []
    while packets:
        sent += packets
        packets = exchange(device, gateway, packets)
    return sent


def spoiled(data):
    """Every truncation of the data, every byte of it flipped, and one byte more."""
    for at in range(len(data)):
        yield data[:at]
        yield data[:at] + bytes([data[at] ^ 1 << at % 8]) + data[at + 1 :]
    yield data + b"\0"
