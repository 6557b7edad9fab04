"""One library folder, packed as a zip for the Arduino IDE and as a tarball for PlatformIO."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.package.tree import DESCRIPTION, INCLUDE, QUOTED_INCLUDE, ROOT, SOURCE, VERSION, shipped

# Both tools put a library's src/ on everyone's include path, so all of ours but pqlizard.h lies in
# a folder with our name.
INTERNAL = "pqlizard/internal"

AUTHOR = "The pqlizard authors"
ARDUINO = {
    "name": "pqlizard",
    "version": VERSION,
    "author": AUTHOR,
    "maintainer": AUTHOR,
    "sentence": f"{DESCRIPTION}.",
    "paragraph": "RLizard, sealed messages and sessions. Not a NIST standard, and not audited.",
    "category": "Communication",
    "url": "",
    "architectures": "avr",
    "includes": "pqlizard.h",
}
# With a "license" field, packing would fetch the SPDX list. The package holds LICENSE instead.
PLATFORMIO = {
    "name": "pqlizard",
    "version": VERSION,
    "description": DESCRIPTION,
    "keywords": ["cryptography", "post-quantum", "kem"],
    "authors": [{"name": AUTHOR}],
    "frameworks": "*",
    "platforms": "*",
    "headers": "pqlizard.h",
}
PLATFORMIO_OFFLINE = {
    "PLATFORMIO_SETTING_ENABLE_TELEMETRY": "false",
    "PLATFORMIO_DISABLE_UPGRADE_CHECK": "true",
}


def _moved(include: re.Match[str]) -> str:
    is_public = include[1].startswith("pqlizard/")
    return include[0] if is_public else f'#include "{INTERNAL}/{include[1]}"'


def _files() -> dict[str, str]:
    """The library's text, by path."""
    headers = {path.relative_to(INCLUDE): path.read_text() for path in shipped(INCLUDE, "*.h")}
    every = "".join(f'#include "{name}"\n' for name in headers if name.parent.name != "target")
    files = {
        "library.properties": "".join(f"{key}={value}\n" for key, value in ARDUINO.items()),
        "library.json": json.dumps(PLATFORMIO, indent=2) + "\n",
        "LICENSE": (ROOT / "LICENSE").read_text(),
        "src/pqlizard.h": f"/* Every public header. */\n{every}",
    }
    files |= {f"src/{name}": text for name, text in headers.items()}
    for path in shipped(SOURCE, "*"):
        text = QUOTED_INCLUDE.sub(_moved, path.read_text())
        files[f"src/{INTERNAL}/{path.relative_to(SOURCE)}"] = text
    for path in ROOT.glob("examples/arduino/*/*.ino"):
        files[f"examples/{path.parent.name}/{path.name}"] = path.read_text()
    return files


def build(folder: Path) -> list[Path]:
    tarball = folder / f"pqlizard-platformio-{VERSION}.tar.gz"
    with tempfile.TemporaryDirectory() as scratch:
        library = Path(scratch, "pqlizard")
        for name, text in _files().items():
            (library / name).parent.mkdir(parents=True, exist_ok=True)
            (library / name).write_text(text)
        stem = folder / f"pqlizard-arduino-{VERSION}"
        archive = shutil.make_archive(str(stem), "zip", scratch, library.name)

        pack = [sys.executable, "-m", "platformio", "pkg", "pack", str(library), "-o", str(tarball)]
        settings = os.environ | PLATFORMIO_OFFLINE | {"PLATFORMIO_CORE_DIR": f"{scratch}/core"}
        subprocess.run(pack, env=settings, stdout=subprocess.DEVNULL, check=True)
    return [folder / Path(archive).name, tarball]
