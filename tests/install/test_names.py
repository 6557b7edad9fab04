"""Our names stay out of the way of other libraries and of chip vendors' headers."""

import json
import re

import pytest

import rigs
from tests.install.artefacts import HERE, STRICT, names, unprefixed
from tests.support.native import ROOT, run

# A harness includes nist.h to get NIST's generic names. No other header includes it.
HEADERS = [path for path in sorted(ROOT.glob("include/pqlizard/*.h")) if path.name != "nist.h"]
SYSTEM = "#include <stdbool.h>\n#include <stddef.h>\n#include <stdint.h>\n"
EVERY_HEADER = SYSTEM + "".join(f'#include "pqlizard/{path.name}"\n' for path in HEADERS)
OURS = (f"-I{ROOT / 'include'}", "-DPQLIZARD_RESEARCH")

# Peripherals and helpers that vendors' headers define. A use of any of them would not compile.
PERIPHERALS = "RNG TRNG AES CRC CRYP HASH PKA SHA SHA256 HMAC ECB RTC DMA FLASH EEPROM UART PI"
HELPERS = "OK ERROR SUCCESS SET RESET ENABLE DISABLE DEFAULT INPUT OUTPUT HIGH LOW TRUE FALSE"
FUNCTIONS = "MIN MAX BIT UNUSED ARRAY_SIZE min max abs round bit word"
VENDOR_MACROS = [
    *(f"-D{name}=(@)" for name in f"{PERIPHERALS} {HELPERS}".split()),
    *(f"-D{name}(...)=(@)" for name in FUNCTIONS.split()),
]
TARGETS = ["host", "cortex-m4", "atmega2560"]


def compiler(target, language="gcc"):
    if target == "host":
        return [language, *OURS]
    tools = rigs.toolchain(target)
    backend = [f"-D{tools.backend}"] if tools.backend else []
    return [tools.prefix + language, *tools.flags, *backend, *OURS]


def new_macros(target, text):
    def defined(source):
        system = "#ifdef __AVR__\n#include <avr/io.h>\n#endif\n" + SYSTEM
        listed = run(*compiler(target), "-E", "-dM", "-", input=system + source)
        return set(re.findall(r"^#define (\w+)", listed, re.MULTILINE))

    return defined(text) - defined("")


def new_declarations(text):
    """Types, tags, enumerators, functions and objects at file scope."""

    def declared(source):
        dump = ["-fsyntax-only", "-Xclang", "-ast-dump=json"]
        top = json.loads(run("clang", *OURS, *dump, "-xc", "-", input=SYSTEM + source))["inner"]
        inner = [item for node in top if node["kind"] == "EnumDecl" for item in node["inner"]]
        return {node["name"] for node in top + inner if node.get("name")}

    return declared(text) - declared("")


def test_every_global_symbol_has_the_prefix(static):
    assert not unprefixed(names(static / "lib/libpqlizard.a", "--extern-only", "--defined-only"))


@pytest.mark.parametrize("target", TARGETS)
def test_every_public_macro_has_the_prefix(target):
    planted = "#define PLANTED 1\n"
    assert unprefixed(new_macros(target, EVERY_HEADER + planted)) == {"PLANTED"}


def test_the_single_header_adds_no_other_macro(pair):
    assert not unprefixed(new_macros("host", f'#include "{pair}/pqlizard.h"\n'))


def test_every_public_declaration_has_the_prefix():
    planted = "enum tag { VALUE }; typedef int type;\n"
    assert unprefixed(new_declarations(EVERY_HEADER + planted)) == {"tag", "VALUE", "type"}


@pytest.mark.parametrize("target", TARGETS)
def test_headers_compile_as_cpp_among_vendor_macros(target):
    flags = ["-std=c++11", *STRICT, *VENDOR_MACROS, "-fsyntax-only"]
    run(*compiler(target, "g++"), *flags, "-xc++", "-", input=EVERY_HEADER)


def test_each_header_compiles_alone():
    run(
        *compiler("host"),
        "-std=c99",
        "-Wall",
        "-Wextra",
        "-Werror",
        "-fsyntax-only",
        "-xc",
        *HEADERS,
    )


def test_sources_compile_among_vendor_macros():
    flags = [f"-I{ROOT / 'src'}", *VENDOR_MACROS, "-fsyntax-only"]
    run(*compiler("cortex-m4"), *flags, *ROOT.glob("src/**/*.c"))


def test_links_statically_beside_libsodium_and_ml_kem(static, consumer):
    target = ROOT / "build" / "mlkem"
    run(ROOT / "tools/require-cargo", "1.85")
    run("cargo", "build", "--quiet", "--target-dir", target, cwd=HERE / "mlkem")
    whole = ["-Wl,--whole-archive", static / "lib/libpqlizard.a", "-lsodium"]
    rest = ["-Wl,--no-whole-archive", target / "debug/libmlkem.a"]
    run("cc", "-static", f"-I{static}/include", "beside.c", *whole, *rest, cwd=consumer)
    run(consumer / "a.out")
