import json
from pathlib import Path

import pytest

import pqlizard
from model import round1

NAMES = [scheme.name for scheme in pqlizard.schemes()]


def read(name):
    return Path(name).read_bytes()


@pytest.mark.parametrize("scheme", NAMES)
def test_both_sides_get_the_same_key(shell, scheme):
    shell.run(f"keygen a --scheme {scheme}")
    shell.run("encaps a.pub -o ct --secret sent")
    shell.run("decaps a.key ct --secret received")
    assert read("sent") == read("received")
    assert len(read("sent")) == pqlizard.get_scheme(scheme).shared_key_size


@pytest.mark.parametrize("scheme", NAMES)
def test_raw_keys_are_the_bare_bytes(shell, scheme):
    raw = f"--raw --scheme {scheme}"
    shell.run(f"keygen a {raw}")
    key = pqlizard.PrivateKey.from_private_bytes(read("a.key"), scheme)
    assert key.public_key().public_bytes_raw() == read("a.pub")
    shell.run(f"encaps a.pub -o ct --secret sent {raw}")
    shell.run(f"decaps a.key ct --secret received {raw}")
    assert read("sent") == read("received") == key.decapsulate(read("ct"))


def test_raw_files_from_the_round1_reference_work(shell):
    case = next(round1.reference_cases(round1.SETS["rlizard-r1-cat1"], 1))
    Path("reference.key").write_bytes(case.sk + case.pk)
    Path("ct").write_bytes(case.ct)
    shell.run("decaps reference.key ct --secret received --raw --scheme rlizard-r1-cat1")
    assert read("received") == case.ss


def test_a_dash_is_a_standard_stream(shell):
    private = shell.run("keygen -").stdout_bytes
    public = shell.run("pubkey -", private).stdout_bytes
    ciphertext = shell.run("encaps - -o - --secret sent", public).stdout_bytes
    Path("a.key").write_bytes(private)
    assert shell.run("decaps a.key - --secret -", ciphertext).stdout_bytes == read("sent")
    assert not Path("-").exists()


def test_the_seed_alone_brings_back_the_public_key_file(shell):
    assert len(read("node.key")) < 200
    shell.run("pubkey node.key -o again.pub")
    assert read("again.pub") == read("node.pub")


def test_an_altered_ciphertext_gives_another_key_and_no_error(shell):
    shell.run("encaps node.pub -o ct --secret sent")
    Path("ct").write_bytes(bytes([read("ct")[0] ^ 1]) + read("ct")[1:])
    assert shell.run("decaps node.key ct --secret received").output == ""
    assert read("sent") != read("received")


def test_outputs_that_are_not_keys_can_be_written_again(shell):
    shell.run("encaps node.pub -o ct --secret sent")
    first = read("sent")
    shell.run("encaps node.pub -o ct --secret sent")
    assert read("sent") != first


def test_a_pair_has_one_fingerprint_and_inspect_shows_no_secret(shell):
    made = json.loads(shell.run("keygen a --json").stdout)
    key = pqlizard.load_private_key(made["private_key"])
    for kind in ("private", "public"):
        shown = json.loads(shell.run(f"inspect {made[f'{kind}_key']} --json").stdout)
        assert (shown["kind"], shown["scheme"]) == (kind, "rlizard-turbo")
        assert shown["fingerprint"] == made["fingerprint"] == key.fingerprint().hex()
    text = shell.run("inspect a.key").output
    assert made["fingerprint"] in text
    assert key.private_bytes_raw().hex()[:16] not in text
    assert Path("a.key").read_text().splitlines()[-2][:16] not in text


def test_schemes_lists_sizes_security_and_failure(shell):
    table = shell.run("schemes").stdout
    turbo = next(line for line in table.splitlines() if line.startswith("rlizard-turbo"))
    assert turbo.split() == ["rlizard-turbo", "1,312", "32", "1,216", "32", "ML-KEM-768", "2^-167"]
    assert "long-lived" in table
    listed = json.loads(shell.run("schemes --json").stdout)
    assert [scheme["name"] for scheme in listed] == NAMES
    assert [scheme["name"] for scheme in listed if scheme["default"]] == ["rlizard-turbo"]


def test_every_command_has_help(shell):
    assert shell.run("--version").stdout == f"pqlizard {pqlizard.__version__}\n"
    listing = shell.run("--help").stdout.partition("Commands:\n")[2]
    names = [line.split()[0] for line in listing.splitlines()]
    assert {"keygen", "encaps", "decaps", "inspect", "schemes"} <= set(names)
    for name in names:
        assert f"Usage: pqlizard {name}" in shell.run(f"{name} --help").stdout
