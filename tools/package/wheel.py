"""The sdist, and a wheel built from it and tagged with the oldest glibc that can load it."""

import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from tools.package.tree import ROOT


def _run(module: str, *arguments: str | Path) -> None:
    done = subprocess.run(
        [sys.executable, "-m", module, *arguments], capture_output=True, text=True, check=False
    )
    if done.returncode:
        raise SystemExit(f"{module} failed:\n{done.stdout}{done.stderr}")


def build(folder: Path) -> list[Path]:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        _run("build", "--no-isolation", "--outdir", scratch, ROOT)
        _run("auditwheel", "repair", "--wheel-dir", scratch / "tagged", *scratch.glob("*.whl"))
        built = [*scratch.glob("*.tar.gz"), *scratch.glob("tagged/*.whl")]
        return [Path(shutil.copy(path, folder)) for path in built]
