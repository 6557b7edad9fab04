import io
import re
import shlex
import stat
import subprocess
import sys
from pathlib import Path

import pytest
from intelhex import IntelHex

import pqlizard
from model import seed_store
from pqlizard.export import key_image
from tests.support import native


def read_hex(path):
    return IntelHex(io.StringIO(Path(path).read_text()))


def image_of(path):
    return key_image(pqlizard.load_key(path))


def array_in(header):
    return bytes(int(byte, 16) for byte in re.findall(r"0x(\w\w),", header))


def is_private(path):
    return stat.S_IMODE(Path(path).stat().st_mode) == 0o600


def test_a_header_holds_the_image_and_no_seed_so_it_is_always_the_same(shell):
    header = shell.run("export node.pub").stdout
    assert array_in(header) == image_of("node.pub")
    assert pqlizard.load_key("node.pub").fingerprint().hex() in header
    assert shell.run("export - --name node", Path("node.pub").read_bytes()).stdout == header


def test_a_private_header_is_a_private_file(shell):
    shell.run("export node.key -o node.h")
    assert array_in(Path("node.h").read_text()) == image_of("node.key")
    assert is_private("node.h")


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("node-7", "node_7"),
        ("7", "key_7"),
        ("pqlizard", "key_pqlizard"),
        ("passerelle é", "passerelle"),
        ("网关", "key"),
        ('a"\n#error x', "a___error_x"),
    ],
)
def test_any_file_name_gives_a_header_that_compiles(shell, stem, name):
    Path("node.pub").rename(f"{stem}.pub")
    shell.run(f"export {shlex.quote(stem)}.pub -o key.h")
    macro = name.upper()
    program = f"""#include "key.h"
        const pqlizard_source source = {macro}_SOURCE;
        const void *used[] = {{{macro}_SCHEME, {macro}_KEY}};
        char size_is_right[{macro}_KEY_BYTES == PQLIZARD_TURBO_PUBLIC_BYTES ? 1 : -1];"""
    for language in ("c", "c++"):
        flags = ["-fsyntax-only", "-Wall", "-Werror", "-I.", *native.INCLUDES]
        native.run("gcc", *flags, "-x", language, "-", input=program)


def test_an_eeprom_image_is_a_new_seed_and_then_the_keys(shell):
    shell.run("keygen gateway")
    seeds = set()
    for _ in range(3):
        result = shell.run("export node.key gateway.pub --eeprom --size 4096 -o board.hex")
        data = read_hex("board.hex").tobinstr()
        seed = data[4:36]
        assert data == seed_store.image(seed) + image_of("node.key") + image_of("gateway.pub")
        assert seed.hex() not in result.output.lower()
        seeds.add(seed)
    assert len(seeds) == 3
    assert is_private("board.hex")


def test_an_image_may_be_a_seed_alone(shell):
    shell.run("export --eeprom -o seed.hex")
    data = read_hex("seed.hex").tobinstr()
    assert data == seed_store.image(data[4:36])


def test_in_flash_each_slot_has_a_page_to_itself(shell):
    shell.run("export node.pub --eeprom --address 0x0800F000 --page-size 1024 -o board.hex")
    image = read_hex("board.hex")
    starts_and_sizes = [(start, end - start) for start, end in image.segments()]
    assert starts_and_sizes == [(0x0800F000, 48), (0x0800F400, 48), (0x0800F800, 1360)]
    assert image.gets(0x0800F800, 1360) == image_of("node.pub")


def test_a_packed_round1_private_key_fits_an_atmega2560(shell):
    shell.run("keygen old --scheme rlizard-r1-cat1")
    shell.run("export old.key --eeprom --size 4096 -o board.hex")
    assert read_hex("board.hex").tobinstr()[96:] == image_of("old.key")


def programmer(status):
    """Takes its file as avrdude does, and keeps its name, mode and contents."""
    script = f"""if True:
        import pathlib, shutil, sys
        path = sys.argv[1].split(":")[2]
        pathlib.Path("given").write_text(path)
        shutil.copy(path, "programmed.hex")
        sys.exit({status})"""
    return shlex.quote(shlex.join([sys.executable, "-c", script, "eeprom:w:{}:i"]))


def test_programming_twice_gives_two_seeds_and_leaves_no_file(shell):
    seeds = set()
    for _ in range(2):
        shell.run(f"export node.key --eeprom --program {programmer(0)}")
        assert is_private("programmed.hex")
        assert not Path(Path("given").read_text()).parent.exists()
        seeds.add(read_hex("programmed.hex").gets(4, 32))
    assert len(seeds) == 2


def test_a_failing_programmer_is_an_error_and_leaves_no_file(shell):
    result = shell.invoke(f"export --eeprom --program {programmer(3)}", None)
    assert result.exit_code == 1
    assert "failed with status 3" in result.stderr
    assert not Path(Path("given").read_text()).exists()


def test_being_stopped_while_programming_leaves_no_file():
    stops_its_parent = "sh -c 'echo $0; kill -TERM $PPID; exec sleep 60' {}"
    command = [sys.executable, "-m", "pqlizard", "export", "--eeprom", "--program"]
    done = subprocess.run([*command, stops_its_parent], capture_output=True, text=True, check=False)
    assert done.returncode == 1
    assert done.stdout.endswith("board.hex\n")
    assert not Path(done.stdout.strip()).parent.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("", "takes one key file"),
        ("node.key node.pub -o x.h", "takes one key file"),
        ("missing.pub", "missing.pub"),
        ("node.pub -o node.key", "never replaced"),
        ("node.pub -o board.hex", "add --eeprom"),
        ("node.key --prepared -o x.h", "only a public key"),
        ("node.pub --name 'x; int y'", "cannot start the names"),
        ("node.pub --name PQLIZARD_X", "cannot start the names"),
        ("node.pub --address 0", "--address needs --eeprom"),
        ("node.pub --eeprom", "either --program"),
        ("node.pub --eeprom -o x.hex --program 'true {}'", "either --program"),
        ("node.pub --eeprom --prepared -o x.hex", "--prepared is for a C header"),
        ("node.pub --eeprom --size 1024 -o x.hex", "takes 1,456 bytes"),
        ("--eeprom --page-size 32 -o x.hex", "must hold a seed slot"),
        ("--eeprom --page-size 256 --address 100 -o x.hex", "not the start"),
        ("--eeprom --address 0xFFFFFFF0 -o x.hex", "32-bit"),
        ("--eeprom --address -1 -o x.hex", "32-bit"),
        ("--eeprom --address ten -o x.hex", "--address"),
        ("--eeprom --size 4k -o x.hex", "'4k' is not a number such as 4096 or 0x1000"),
        ("--eeprom --program true", "needs {}"),
        ('--eeprom --program "true \'{}"', "cannot be read"),
        ("--eeprom --program './no-such-programmer {}'", "no-such-programmer"),
        (f"{'node.pub ' * 65} --eeprom -o x.hex", "at most 64 keys"),
    ],
)
def test_bad_requests_name_their_cause_and_change_nothing(shell, arguments, cause):
    assert cause in shell.refusal(f"export {arguments}")


@pytest.mark.parametrize("form", ["", "--eeprom"])
def test_a_bare_key_is_not_replaced_by_its_own_export(shell, form):
    Path("seed.bin").write_bytes(bytes(range(32)))
    line = f"export seed.bin --raw --scheme rlizard-turbo {form} -o seed.bin"
    assert "also an input" in shell.refusal(line)


def test_schemes_with_no_such_form_are_refused(shell):
    shell.run("keygen wide --scheme rlizard-r1-cat5")
    shell.run("keygen old --scheme rlizard-r1-cat1")
    assert "has no key image" in shell.refusal("export wide.pub")
    assert "has no prepared form" in shell.refusal("export old.pub --prepared")
