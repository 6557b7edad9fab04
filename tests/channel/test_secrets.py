"""Secrets steer no branch or address, and do not outlive their use."""

import hmac
import io
import random
import subprocess

import pytest

from model import seal, session
from tests.channel.parties import HERE
from tests.support import native

pytestmark = pytest.mark.slow
COINS = random.Random(1).randbytes(80 + 32 + 64)
DEVICE_SEED, GATEWAY_SEED = b"\1" + bytes(31), b"\2" + bytes(31)


@pytest.fixture(scope="module")
def taint(tmp_path_factory):
    program = tmp_path_factory.mktemp("taint") / "taint"
    native.build(program, HERE / "taint.c", HERE / "parties.c")
    return ["valgrind", "--quiet", "--error-exitcode=9", program]


def test_no_branch_or_address_depends_on_a_secret(taint):
    native.run(*taint)


def test_valgrind_sees_a_planted_lookup_by_a_session_key(taint):
    assert subprocess.run([*taint, "leak"], capture_output=True).returncode == 9


@pytest.fixture(scope="module")
def secrets():
    """What the run must forget, which is all that HMAC handles; and the two session keys."""
    found = [COINS[:32], COINS[32:64], COINS[80:112], COINS[112:144], COINS[144:]]
    digest = hmac.digest

    def watched(key, message, name):
        result = digest(key, message, name)
        if key and key != session.sha256(session.PROTOCOL):
            found.extend([key, result])
        if len(message) == 32:  # a shared key, on its way into Noise's HKDF
            found.extend([message, result])
        return result

    publics = [session.KEM.keygen(seed) for seed in (DEVICE_SEED, GATEWAY_SEED)]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(hmac, "digest", watched)
        seal.seal(publics[1], b"", COINS[80:112])
        device, gateway = (session.Handshake(b"node7", *publics) for _ in range(2))
        gateway.read_hello(GATEWAY_SEED, device.write_hello(COINS[:80]))
        gateway.write_reply(COINS[112:])
        keys = set(gateway.split())
    return set(found) - keys, keys


def traces(secret):
    """Any eight bytes of a secret: as they are, under HMAC's pads, and as SHA-256's words."""
    for pad in (0, 0x36, 0x5C):
        padded = bytes(byte ^ pad for byte in secret)
        for at in range(0, 32, 8):
            yield padded[at : at + 8]
            yield padded[at : at + 4][::-1] + padded[at + 4 : at + 8][::-1]


def residue(program, *arguments):
    """What residue.c dumps, by name."""
    done = subprocess.run([program, *arguments], input=COINS, capture_output=True, check=True)
    output, dumps = io.BytesIO(done.stdout), {}
    for name, length in map(bytes.split, output):
        dumps[name.decode()] = dumps.get(name.decode(), b"") + output.read(int(length)).strip(b"\0")
    return dumps


def left(secrets, memory):
    return {secret for secret in secrets if any(trace in memory for trace in traces(secret))}


@pytest.mark.parametrize("flags", [native.PLAIN, ("-O2", "-flto")], ids=["plain", "lto"])
def test_only_a_live_session_holds_keys(tmp_path, secrets, flags):
    transient, keys = secrets
    sources = HERE / "residue.c", HERE / "parties.c"
    # Binding a symbol lazily would save every vector register on the stack.
    program = native.build(tmp_path / "residue", *sources, flags=flags, link=["-Wl,-z,now"])
    dumps = residue(program)
    assert len(transient) > 20
    assert left(transient | keys, dumps["scratch"]) == set()
    assert left(transient | keys, dumps["connected"]) == keys
    assert left(transient | keys, dumps["closed"]) == set()
    assert len(left(keys, residue(program, "leak")["scratch"])) == 1
