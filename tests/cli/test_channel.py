import random
from pathlib import Path

import pytest

import pqlizard
from pqlizard import sealing

PSK = "--psk psk --psk-id one"


@pytest.fixture
def sealed(shell):
    Path("psk").write_bytes(bytes(range(32)))
    Path("weak").write_bytes(b"password")
    Path("message").write_bytes(b"21.5 C\r\n\0")
    shell.run("keygen other")
    shell.run("keygen small --scheme rlizard104")
    shell.run("seal node.pub message -o plain")
    shell.run(f"seal node.pub message -o bound --info température --aad 7 {PSK}")
    Path("cut").write_bytes(Path("plain").read_bytes()[:-1])
    with Path("huge").open("wb") as sparse:
        sparse.truncate(sealing.MAX_BYTES + sealing.OVERHEAD + 1)
    Path("huge").rename("../huge")  # Out of sight of the comparison of files.
    return shell


def test_files_round_trip_and_match_the_python_calls(sealed):
    sealed.run(f"open node.key bound -o opened --info température --aad 7 {PSK}")
    assert Path("opened").read_bytes() == Path("message").read_bytes()
    assert Path("opened").stat().st_mode & 0o777 == 0o600
    key, data = pqlizard.load_private_key("node.key"), Path("bound").read_bytes()
    agreed = "température".encode(), b"7", bytes(range(32)), b"one"
    assert pqlizard.unseal(key, data, *agreed) == Path("message").read_bytes()


@pytest.mark.parametrize("size", [0, 16, 3_000_000])
def test_the_standard_streams_are_the_default(shell, size):
    message = random.Random(size).randbytes(size)
    data = shell.run("seal node.pub", message).stdout_bytes
    assert len(data) == size + 1232
    assert shell.run("open node.key", data).stdout_bytes == message


REFUSALS = {
    "open other.key plain": "made with another key",
    "open node.key cut -o message": "damaged",
    "open node.key message": "cut short",
    "open node.key bound --info température --aad 7": "PSK",
    f"open node.key bound --aad 7 {PSK}": "info",
    "open node.pub plain": "try node.key",
    "open node.key plain -o other.key": "never replaced",
    "open node.key ../huge": "too large",
    "seal node.pub ../huge": "at most 1,073,741,824 bytes",
    "seal small.pub message": "need a key for rlizard-turbo, not for rlizard104",
    "seal node.pub absent": "absent: No such file",
    "seal node.pub message -o message": "also an input",
    f"seal node.pub message -o psk {PSK}": "also an input",
    "seal node.pub message --psk psk": "go together",
    "seal node.pub message --psk weak --psk-id one": "at least 32 bytes",
    "seal node.pub message --psk other.pub --psk-id one": "other.pub is a key file, not a PSK",
    "gateway node.key absent": "absent: No such file",
    "gateway node.pub .": "try node.key",
    "gateway small.key .": "not for rlizard104",
    "gateway node.key . --udp 0 --serial absent": "choose one",
    "gateway node.key . --max-handshakes 0": "must be from",
}


@pytest.mark.parametrize(("line", "cause"), REFUSALS.items(), ids=list(REFUSALS))
def test_a_mistake_is_named_and_releases_nothing(sealed, line, cause):
    assert cause in sealed.refusal(line)
