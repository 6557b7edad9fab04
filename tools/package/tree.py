"""What the packagers know of the source tree."""

import re
import tomllib
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
INCLUDE = ROOT / "include"
SOURCE = ROOT / "src"

DESCRIPTION: str = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["description"]
VERSION: str = re.findall(r'VERSION +"(.+)"', (INCLUDE / "pqlizard/config.h").read_text())[0]

QUOTED_INCLUDE = re.compile(r'^#\s*include "(.+?)"', re.MULTILINE)

# No firmware gets the research code, nor the adapter whose purpose is to take NIST's generic names.
LEFT_OUT = re.compile(r"brlwe|/nist\.h$")


def shipped(folder: Path, pattern: str) -> list[Path]:
    files = (path for path in sorted(folder.rglob(pattern)) if path.is_file())
    return [path for path in files if not LEFT_OUT.search(path.relative_to(folder).as_posix())]
