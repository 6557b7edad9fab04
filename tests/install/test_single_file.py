"""The generated pqlizard.c and pqlizard.h."""

import ctypes
import re
import subprocess

import pytest

import pqlizard
import rigs
from pqlizard import export
from rigs.results import hex_values
from tests.install.artefacts import COINS, STRICT, known_keys, names, unprefixed
from tests.support import library
from tests.support.native import run

FREESTANDING = ("-std=c99", "-ffreestanding", "-nostdinc", *STRICT)
COMPILERS_OWN = re.compile(r"memcpy|memset|__aeabi_\w+|__gnu_thumb1_\w+")


def freestanding(cc, pair, *options):
    """Compiles the pair with no headers but the compiler's own."""
    headers = run(cc, "-print-file-name=include").strip()
    run(cc, *FREESTANDING, "-isystem", headers, *options, pair / "pqlizard.c")


@pytest.fixture
def scalar(once, pair):
    """A host object for where vector registers are out of bounds, as in a kernel."""

    def make(folder):
        options = ["-O1", "-fPIC", "-mgeneral-regs-only", "-c", "-o", folder / "pqlizard.o"]
        freestanding("gcc", pair, *options)

    return once("scalar", make) / "pqlizard.o"


def test_holds_no_other_back_end_and_no_research_code(pair):
    text = (pair / "pqlizard.h").read_text() + (pair / "pqlizard.c").read_text()
    assert set(re.findall(r"==== src/backend/(\w+)/", text)) == {"portable", "lanes"}
    assert not re.search("brlwe|intrin[.]h|_mm_|_mm256_|__builtin_ia32", text, re.IGNORECASE)


def test_has_no_simd_opcodes_heap_os_calls_or_variables(scalar):
    code = run("objdump", "--disassemble", "--no-show-raw-insn", scalar)
    assert "<pqlizard_decaps>:" in code
    assert not re.search(r"%[xyz]?mm\d|\t(syscall|cpuid)", code)
    assert names(scalar, "--undefined-only") <= {"memcpy", "memset"}
    assert not re.search(r"^\.(bss|data|data\.rel\.local) +[1-9]", run("size", "-A", scalar), re.M)
    assert not unprefixed(names(scalar, "--extern-only", "--defined-only"))


@pytest.mark.parametrize("scheme", pqlizard.schemes(), ids=str)
def test_every_scheme_agrees_with_the_whole_library(scalar, tmp_path, scheme):
    run("cc", "-shared", scalar, "-o", tmp_path / "pair.so")
    single = library.Kem(ctypes.CDLL(tmp_path / "pair.so"), scheme.name)
    public, private = single.keygen(COINS)
    key = pqlizard.PrivateKey.from_seed_bytes(COINS, scheme=scheme.name)
    assert public == key.public_key().public_bytes_raw()
    shared, ciphertext = single.encaps(public, bytes(scheme.coins_size))
    assert single.decaps(private, ciphertext) == key.decapsulate(ciphertext) == shared


def test_clang_builds_it_for_the_known_answers(pair, consumer):
    freestanding("clang", pair, "-c", "-o", consumer / "pqlizard.o")
    host = (consumer / "host.c").read_text().replace("pqlizard/kem.h", "pqlizard.h")
    run("cc", f"-I{pair}", "pqlizard.o", "-xc", "-", input=host, cwd=consumer)
    assert hex_values(run(consumer / "a.out"))["key"] == known_keys()


def test_cortex_m0_gives_the_known_answers(pair, consumer):
    tools = rigs.toolchain("cortex-m0")
    cc, code = f"{tools.prefix}gcc", consumer / "pqlizard.o"
    freestanding(cc, pair, *tools.flags, "-ffunction-sections", "-fdata-sections", "-c", "-o", code)
    assert all(map(COMPILERS_OWN.fullmatch, names(code, "--undefined-only", prefix=tools.prefix)))

    rig = [f"-I{rigs.compiler.FIRMWARE}", rigs.compiler.FIRMWARE / "print.c", *tools.runtime]
    flags = [*tools.flags, *tools.link_flags, "-Wl,--gc-sections", "-include", pair / "pqlizard.h"]
    run(cc, *flags, "board.c", *rig, code, cwd=consumer)
    assert rigs.run("cortex-m0", consumer / "a.out").values()["key"] == known_keys()


def test_exported_key_header_compiles_after_it(pair):
    key = export.c_header(pqlizard.PrivateKey.generate().public_key(), "gateway")
    text = f'#include "pqlizard.h"\n{key}const pqlizard_source source = GATEWAY_SOURCE;\n'
    run("cc", *STRICT, f"-I{pair}", "-fsyntax-only", "-xc", "-", input=text)


def test_avr_is_sent_to_its_own_back_end(pair):
    command = ["avr-gcc", "-mmcu=atmega2560", "-E", pair / "pqlizard.h"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode and "use the Arduino library" in done.stderr
