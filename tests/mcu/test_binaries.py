import re

import pytest

import rigs
from rigs import compiler, exchange
from tests.support import mcu

DIVISION = r"\b[su]div\b|\b__\w*(?:div|mod)\w*"
# These finish early on small operands. A 64-bit product calls on them too.
M3_LONG_MULTIPLY = r"\b[su]m(?:ull|lal)\w*|__aeabi_lmul|__muldi3"


def variable_time(core, binary):
    """The functions of an image or an object that hold or call such an instruction."""
    pattern = f"{DIVISION}|{M3_LONG_MULTIPLY}" if core == "cortex-m3" else DIVISION
    parts = re.split(r"^[0-9a-f]+ <(.+)>:$", rigs.disassemble(core, binary), flags=re.MULTILINE)
    assert len(parts) > 1
    return [
        name
        for name, code in zip(parts[1::2], parts[2::2], strict=True)
        if re.search(pattern, code)
    ]


@mcu.for_every_set
@mcu.on_every_core
def test_firmware_that_names_one_set_has_no_other_and_no_heap_or_division(core, scheme):
    elf = exchange.three_operations(core, scheme)
    names = "\n".join(rigs.symbols(elf))
    sets = re.findall(r"^pqlizard_(r?lizard\w+)$", names, re.MULTILINE)
    assert sets == [scheme.replace("-", "_")]
    assert not re.findall(r".*(?:alloc|sbrk|free|round1|matrix|brlwe|lanes_).*", names)
    assert not re.findall(DIVISION, names)
    assert variable_time(core, elf) == []


@pytest.mark.parametrize("level", ["-O0", "-O1", "-O2", "-O3", "-Os"])
@mcu.on_every_core
def test_the_library_never_divides_or_multiplies_in_variable_time(core, level, tmp_path):
    """The whole library as one object, the portable back end and research code included."""
    sources = [path for path in compiler.library_sources() if path.suffix == ".c"]
    (tmp_path / "all.c").write_text("".join(f'#include "{path}"\n' for path in sources))
    tools = rigs.toolchain(core)
    flags = compiler.library_flags(tools, ["PQLIZARD_RESEARCH"], [level])
    compiler.call(
        [f"{tools.prefix}gcc", *flags, "-c", tmp_path / "all.c", "-o", tmp_path / "all.o"]
    )
    assert variable_time(core, tmp_path / "all.o") == []


@mcu.on_every_core
def test_a_planted_division_is_caught(core):
    assert "fault" in variable_time(core, mcu.planted(core))


def test_a_planted_long_multiply_is_caught():
    assert re.search(M3_LONG_MULTIPLY, rigs.disassemble("cortex-m3", mcu.planted("cortex-m3")))
