import shlex
from pathlib import Path

import pytest

from pqlizard import keyfile


@pytest.fixture
def cluttered(shell):
    shell.run("encaps node.pub -o ct --secret sent")
    shell.run("keygen small --scheme rlizard104")
    shell.run("encaps small.pub -o small.ct --secret sent")
    public = Path("node.pub").read_bytes()
    files = {
        "cut.pub": public[:500],
        "altered.pub": public.replace(b"rlizard-turbo", b"rlizard128"),
        "blank.pub": keyfile.encode(keyfile.KeyFile("public", "rlizard-turbo", b"\xff" * 1312)),
        "blank.bin": bytes(1312),
        "seed.bin": bytes(range(32)),
        "short.ct": Path("ct").read_bytes()[:-1],
        "backup": Path("node.key").read_bytes(),
        "half.pub": public,
    }
    for name, data in files.items():
        Path(name).write_bytes(data)
    Path("folder").mkdir()
    Path("dangling.key").symlink_to("nowhere")
    Path("linked.key").symlink_to("sent")
    return shell


RAW = "--raw --scheme rlizard-turbo"
REFUSALS = {
    "keygen node": "node.key already exists",
    "keygen half": "half.pub already exists",
    "keygen dangling": "dangling.key already exists",
    "keygen linked": "linked.key already exists",
    "keygen absent/a": "absent/a.key: No such file",
    "keygen ct/a": "ct/a.key: Not a directory",
    "keygen folder/": "must end in a name",
    "keygen a --scheme kyber": "unknown scheme 'kyber' (choose from rlizard-turbo,",
    "keygen - --json": "cannot both",
    "pubkey node.key -o node.pub": "already exists",
    "encaps absent.pub -o c --secret s": "absent.pub: No such file",
    "encaps folder -o c --secret s": "folder: Is a directory",
    "encaps node.key -o c --secret s": "is a private key, but this needs the public key (try node.",
    "encaps cut.pub -o c --secret s": "cut.pub: the key file is cut short",
    "encaps altered.pub -o c --secret s": "checksum does not match",
    "encaps blank.pub -o c --secret s": "blank",
    f"encaps blank.bin -o c --secret s {RAW}": "blank",
    f"encaps node.pub -o c --secret s {RAW}": "leave out --raw",
    f"encaps ct -o c --secret s {RAW}": "ct has 1,216 bytes, but a bare rlizard-turbo key has",
    "encaps blank.bin -o c --secret s --raw": "--raw needs --scheme",
    "encaps ct -o c --secret s": "ct: not a key file",
    "encaps node.pub -o c --secret s --scheme rlizard104": "for rlizard-turbo, not for rlizard104",
    "encaps node.pub -o absent/c --secret s": "absent/c: No such file",
    "encaps node.pub -o - --secret absent/s": "absent/s: No such file",
    "encaps node.pub -o folder --secret s": "folder: Is a directory",
    "encaps node.pub -o /dev/full --secret s": "/dev/full: No space",
    "encaps node.pub -o node.key --secret s": "never replaced",
    "encaps node.pub -o c --secret backup": "never replaced",
    "encaps node.pub -o same --secret ./same": "both go to",
    "encaps node.pub -o - --secret -": "both go to standard output",
    "decaps node.pub ct --secret s": "is a public key, but this needs the private key (try node.k",
    "decaps node.key short.ct --secret s": "1216 bytes, not 1215",
    "decaps node.key small.ct --secret s": "made for a key of rlizard104?",
    "decaps node.key /dev/zero --secret s": "too large",
    "decaps node.key ct --secret ct": "also an input",
    f"decaps seed.bin ct --secret seed.bin {RAW}": "also an input",
    "decaps node.key ct --secret ''": "'--secret': the name is empty",
    "export node.key -o ''": "the name is empty",
    "gateway node.key ''": "the name is empty",
    "inspect ''": "the name is empty",
    "inspect /dev/null": "empty",
    "frobnicate": "No such command",
}


@pytest.mark.parametrize(("line", "cause"), REFUSALS.items(), ids=list(REFUSALS))
def test_a_mistake_is_named_and_loses_nothing(cluttered, line, cause):
    assert cause in cluttered.refusal(line)


def test_standard_input_serves_only_one_argument(shell):
    assert "only one" in shell.refusal("decaps - - --secret s", Path("node.key").read_bytes())


@pytest.mark.parametrize("line", ["open {}", "inspect -- {}", "{}"])
def test_a_private_key_in_place_of_its_name_is_not_repeated(shell, line):
    text = Path("node.key").read_text()
    message = shell.refusal(line.format(shlex.quote(text)))
    assert "private key's text" in message
    assert text.splitlines()[5][:16] not in message
