import hashlib
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

import pqlizard
from pqlizard import keyfile

SEED = bytes(range(32))
KEY = pqlizard.PrivateKey.from_seed_bytes(SEED)

# Users keep these files for years: the next two values must never change.
FROZEN_PRIVATE = """\
-----BEGIN PQLIZARD PRIVATE KEY-----
Version: 1
Scheme: rlizard-turbo
Checksum: 2b92b1439afa1ab1

AAECAwQFBgcICQoLDA0ODxAREhMUFRYXGBkaGxwdHh8=
-----END PQLIZARD PRIVATE KEY-----
"""
FROZEN_PUBLIC_SHA256 = "22a093e18227d08dd63fd509ae059a5b10b1e4f9aff8cd30eb89891fcac90e6d"

SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: "\ufeff" + text,
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing spaces": lambda text: text.replace("\n", " \t\n"),
    "indented": lambda text: textwrap.indent(text, "    "),
    "one line": lambda text: text.replace("\n", " "),
    "rewrapped": lambda text: textwrap.fill(text, 20),
    "no-break spaces": lambda text: text.replace(" ", "\u00a0"),
    "in a letter": lambda text: f"Grüße, here is the key:\n```\n{text}```\nBye\n",
}


def test_the_frozen_files_are_written_and_read():
    assert pqlizard.dump_key(KEY).decode() == FROZEN_PRIVATE
    key = pqlizard.parse_key(FROZEN_PRIVATE)
    assert key.private_bytes_raw() == SEED
    assert hashlib.sha256(pqlizard.dump_key(key.public_key())).hexdigest() == FROZEN_PUBLIC_SHA256


def test_the_checksum_is_the_documented_one():
    digest = hashlib.sha256(b"pqlizard key 1 private rlizard-turbo\n" + SEED).hexdigest()
    assert f"Checksum: {digest[:16]}\n" in FROZEN_PRIVATE


@pytest.mark.parametrize("change", SAVED_AS.values(), ids=SAVED_AS)
def test_a_file_as_people_save_it_gives_the_same_key(change):
    assert pqlizard.parse_key(change(FROZEN_PRIVATE).encode()).private_bytes_raw() == SEED
    public = pqlizard.dump_key(KEY.public_key()).decode()
    assert pqlizard.parse_key(change(public).encode()) == KEY.public_key()


def test_every_truncation_is_refused():
    for length in range(len(FROZEN_PRIVATE.rstrip())):
        with pytest.raises(pqlizard.KeyFileError):
            pqlizard.parse_key(FROZEN_PRIVATE[:length])


def test_every_flipped_bit_is_refused_unless_it_only_changes_white_space():
    original = FROZEN_PRIVATE.rstrip().encode()
    for bit in range(8 * len(original)):
        changed = bytearray(original)
        changed[bit // 8] ^= 1 << bit % 8
        if changed.split() != original.split():
            with pytest.raises(pqlizard.KeyFileError):
                pqlizard.parse_key(bytes(changed))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"-----BEGIN PRIVATE KEY-----\nAAAA\n-----END PRIVATE KEY-----\n", "no '-----BEGIN"),
        (FROZEN_PRIVATE.encode("utf-16"), "UTF-8"),
        (FROZEN_PRIVATE.encode("utf-16-le"), "UTF-8"),
        (FROZEN_PRIVATE * 2, "more than one key"),
        (FROZEN_PRIVATE[:-20], "cut short"),
        (FROZEN_PRIVATE.replace("Version: 1", "Version: 2"), "version 2.*upgrade"),
        (FROZEN_PRIVATE.replace("Version: 1\n", ""), "Version line"),
        (FROZEN_PRIVATE.replace("Scheme", "Schema"), "Scheme or Checksum"),
        (FROZEN_PRIVATE.replace("-turbo", "128"), "checksum"),
        (FROZEN_PRIVATE.replace("PRIVATE", "PUBLIC"), "checksum"),
        (FROZEN_PRIVATE.replace("AAEC", "AAED"), "checksum"),
        (FROZEN_PRIVATE.replace("AAEC", "AA*C"), "base64"),
        (FROZEN_PRIVATE.replace("AAEC", "AAéC"), "base64"),
        (keyfile.encode(keyfile.KeyFile("private", "brlwe256", SEED)), "unknown scheme"),
        (keyfile.encode(keyfile.KeyFile("private", "rlizard104", SEED[1:])), "31"),
        (keyfile.encode(keyfile.KeyFile("public", "rlizard-turbo", bytes(1312))), "blank"),
    ],
    ids=lambda value: value if len(value) < 25 else "",
)
def test_a_refusal_names_the_file_and_the_cause_and_no_secret(tmp_path, data, cause):
    path = tmp_path / "node.key"
    path.write_bytes(data.encode() if isinstance(data, str) else data)
    with pytest.raises(pqlizard.KeyFileError, match=rf"node\.key: .*{cause}") as caught:
        pqlizard.load_key(path)
    error = caught.value
    while error:
        assert "BgcICQoL" not in repr(error)
        error = error.__context__


def test_the_largest_key_survives_its_file(tmp_path):
    key = pqlizard.PrivateKey.generate(max(pqlizard.schemes(), key=lambda s: s.private_key_size))
    pqlizard.save_key(key, tmp_path / "large.key")
    assert pqlizard.load_key(tmp_path / "large.key").private_bytes_raw() == key.private_bytes_raw()


def test_an_endless_file_is_refused():
    with pytest.raises(pqlizard.KeyFileError, match="larger than 16 MiB"):
        pqlizard.load_key("/dev/zero")


def test_saving_never_replaces_and_loading_checks_the_kind(tmp_path):
    private, public = tmp_path / "a.key", tmp_path / "a.pub"
    pqlizard.save_key(KEY, private)
    pqlizard.save_key(KEY.public_key(), public)
    with pytest.raises(pqlizard.OverwriteError):
        pqlizard.save_key(pqlizard.PrivateKey.generate(), private)
    assert private.stat().st_mode & 0o777 == 0o600
    assert pqlizard.load_private_key(private).public_key() == pqlizard.load_public_key(public)
    with pytest.raises(pqlizard.KeyFileError, match=r"is a public key.*try .*a\.key"):
        pqlizard.load_private_key(public)
    with pytest.raises(pqlizard.KeyFileError, match=r"is a private key.*try .*a\.pub"):
        pqlizard.load_public_key(private)


@pytest.mark.slow
def test_a_short_seeded_fuzzing_pass_finds_nothing(tmp_path):
    harness = Path(__file__).with_name("fuzz_keyfile.py")
    command = [sys.executable, harness, "-seed=1", "-runs=20000"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr[-3000:]
    assert "Done 20000 runs" in result.stderr


def test_a_key_may_come_as_the_buffer_that_a_database_driver_gives():
    assert pqlizard.parse_key(memoryview(pqlizard.dump_key(KEY))).private_bytes_raw() == SEED


def test_the_manual_shows_a_real_key():
    page = Path(__file__).parents[2] / "docs" / "key-files.md"
    assert pqlizard.dump_key(KEY).decode() in page.read_text()


def test_a_private_key_in_place_of_its_path_is_not_repeated():
    text = pqlizard.dump_key(pqlizard.PrivateKey.generate()).decode()
    with pytest.raises(pqlizard.InputError, match="use parse_key") as caught:
        pqlizard.load_private_key(text)
    assert text.splitlines()[5][:16] not in str(caught.value)
