"""What the tests of each packaging share."""

import functools
import shutil
from pathlib import Path

from model.native import SCHEMES
from tests.support.native import ROOT, run

HERE = Path(__file__).parent
STRICT = ("-Wall", "-Wextra", "-Wpedantic", "-Werror")
COINS = bytes(range(32))


@functools.cache
def known_keys():
    """What consumer/exchange.h must show, according to the model."""
    scheme = SCHEMES["rlizard-turbo"]
    public = scheme.keygen(COINS)
    shared, ciphertext = scheme.encaps(public, COINS)
    altered = bytes([ciphertext[0] ^ 1]) + ciphertext[1:]
    return [shared, shared, scheme.decaps(COINS, public, altered)]


def copy_checkout(folder):
    """The files that a commit of the work tree would hold."""
    names = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in names.split("\0"):
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    return folder


def cmake(source, build, **variables):
    run("cmake", "-S", source, "-B", build, *(f"-D{k}={v}" for k, v in variables.items()))
    run("cmake", "--build", build)
    return build


def names(path, *options, prefix=""):
    """The symbols that nm lists, but for the linker's own table."""
    lines = run(f"{prefix}nm", "--format=posix", *options, path).splitlines()
    found = {line.split()[0] for line in lines if line and not line.endswith(":")}
    return found - {"_GLOBAL_OFFSET_TABLE_"}


def unprefixed(found):
    assert found
    return {name for name in found if not name.startswith(("pqlizard_", "PQLIZARD_"))}
