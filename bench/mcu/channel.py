"""Sessions and sealed readings on simulated cores. RAM is the whole firmware's, stack included."""

import hashlib
import random
from pathlib import Path

import pqlizard
import rigs
from bench.results import ROOT, Row, table, values
from model import seal, session
from model.session import Type
from pqlizard.export import c_header

FIRMWARE = Path(__file__).with_name("channel_firmware")
SUBJECT = "rlizard-turbo"
SESSION_CORES = ("atmega2560", *rigs.ARM_CORES)
SEAL_CORES = ("atmega328p", *rigs.ARM_CORES)
ROUTE = 1
MAIN_FRAME_BYTES = 16
"""Allowed for the stack above a measured region: main's return address and saved registers."""

LINKS = {SUBJECT: (1280, 1), f"{SUBJECT}/51-byte-packets": (51, 255)}
"""Packet size and burst. The first is the serial line of examples/sensor."""


def _array(name: str, data: bytes) -> str:
    return f"static const uint8_t {name}[] BENCH_FLASH = {{{','.join(map(str, data))}}};\n"


def _build(core: str, program: str, inputs: str, defines: list[str]) -> Path:
    header = ROOT / "build" / "channel" / f"{hashlib.sha256(inputs.encode()).hexdigest()[:12]}.h"
    if not header.exists():
        header.parent.mkdir(parents=True, exist_ok=True)
        header.write_text(inputs)
    return rigs.build(core, [FIRMWARE / program], [f'INPUTS="{header}"', *defines])


def _turns(
    device: session.Handshake, hello: bytes, reply: bytes, packet_size: int, burst: int
) -> list[list[bytes]]:
    """What the device and the gateway send, in turn, over a link that loses nothing."""
    turns: list[list[bytes]] = []
    step = burst * ((packet_size - 19) // session.BLOCK)
    reply_id = device.h[:1] + ROUTE.to_bytes(3)
    for first, end in ((0, 38), (38, 77)):
        for start in range(first, end, step):
            wanted = range(start, min(start + step, end))
            bodies = session.fragments(reply, packet_size, wanted)
            turns.append([device.poll(len(turns) // 2 + 1, 0, wanted, packet_size)])
            turns.append([device.packet(Type.REPLY, reply_id, body) for body in bodies])
    turns[0][:0] = device.hello_packets(hello, packet_size)
    up, down = device.split()
    for number, payload in enumerate((b"", bytes(16))):
        turns.append([session.record(up, Type.ASKING_RECORD, ROUTE, number, payload)])
        turns.append([session.record(down, Type.RECORD, ROUTE, number, b"")])
    return turns


def session_firmware(core: str, packet_size: int, burst: int, seed: int = 0) -> Path:
    """An image that exits with 0 only if it sends the model's bytes. `seed` picks every secret."""
    rng = random.Random(seed)
    device_seed, gateway_seed, coins = rng.randbytes(32), rng.randbytes(32), rng.randbytes(80)
    key, gateway_key = map(pqlizard.PrivateKey.from_seed_bytes, (device_seed, gateway_seed))
    known = b"node7", session.KEM.keygen(device_seed), session.KEM.keygen(gateway_seed)
    device, gateway = session.Handshake(*known), session.Handshake(*known)
    hello = device.write_hello(coins)
    gateway.read_hello(gateway_seed, hello)
    reply = gateway.write_reply(rng.randbytes(64))
    turns = _turns(gateway, hello, reply, packet_size, burst)
    script = b"".join(len(p).to_bytes(2) + p for turn in turns for p in [*turn, b""])
    inputs = c_header(key, "device") + c_header(gateway_key.public_key(), "gateway")
    inputs += _array("fixed_coins", coins) + _array("script", script)
    sizes = [f"PACKET_SIZE={packet_size}", f"BURST={burst}", "WORK_BYTES=PQLIZARD_TURBO_WORK_BYTES"]
    return _build(core, "session.c", inputs, sizes)


def seal_firmware(core: str, seed: int = 0) -> Path:
    rng = random.Random(seed)
    key, coins = pqlizard.PrivateKey.from_seed_bytes(rng.randbytes(32)), rng.randbytes(32)
    public = key.public_key()
    sealed = seal.seal(public.public_bytes_raw(), bytes(16), coins, psk=bytes(32), psk_id=b"node7")
    inputs = c_header(public, "gateway", prepared=True)
    inputs += _array("fixed_coins", coins) + _array("script", sealed)
    work = "FLASH_WORK" if core in rigs.AVR_CORES else "WORK"
    return _build(core, "seal.c", inputs, [f"WORK_BYTES=PQLIZARD_TURBO_{work}_BYTES"])


def ram(regions: list[rigs.Measurement]) -> int:
    return regions[0].static_ram + MAIN_FRAME_BYTES + max(region.stack for region in regions)


def measure() -> list[Row]:
    rows = []
    for core in SESSION_CORES:
        for subject, link in LINKS.items():
            start, handshake, record = regions = rigs.measure(core, session_firmware(core, *link))
            rows += [
                Row(core, subject, "session-start", "cycles", start.cycles),
                Row(core, subject, "handshake", "cycles", handshake.cycles),
                Row(core, subject, "record", "cycles", record.cycles),
                Row(core, subject, "handshake", "ram", ram(regions)),
            ]
    for core in SEAL_CORES:
        regions = rigs.measure(core, seal_firmware(core))
        rows += [
            Row(core, SUBJECT, "seal", "cycles", regions[-1].cycles),
            Row(core, SUBJECT, "seal", "ram", ram(regions)),
        ]
    return rows


def tables() -> dict[str, str]:
    found = values("mcu")
    sessions = []
    for core in SESSION_CORES:
        for subject, (packet_size, _) in LINKS.items():
            steps = ("session-start", "handshake", "record")
            cycles = [found[core, subject, step, "cycles"] / 1000 for step in steps]
            used = found[core, subject, "handshake", "ram"]
            sessions.append([core, packet_size, *cycles, sum(cycles), used])
    seals = [
        [core, found[core, SUBJECT, "seal", "cycles"] / 1000, found[core, SUBJECT, "seal", "ram"]]
        for core in SEAL_CORES
    ]
    headers = ["core", "packet size", "start", "handshake", "reading", "all", "RAM, bytes"]
    return {
        "channel-mcu-session": table(headers, sessions),
        "channel-mcu-seal": table(["core", "seal", "RAM, bytes"], seals),
    }
