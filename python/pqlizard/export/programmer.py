"""Hands a board's image to the tool that programs it, and leaves no file to be used again."""

import shlex
import subprocess
import tempfile
from pathlib import Path

from pqlizard.errors import Error, InputError
from pqlizard.output import Output, write

PLACEHOLDER = "{}"


def program(command: str, intel_hex: str) -> None:
    """Runs `command`, without a shell, with PLACEHOLDER replaced by a private temporary file."""
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise InputError(f"the programmer's command cannot be read: {error}") from None
    if not any(PLACEHOLDER in word for word in words):
        raise InputError(f"the programmer's command needs {PLACEHOLDER} where the HEX file goes")

    with tempfile.TemporaryDirectory(prefix="pqlizard-") as folder:
        path = Path(folder, "board.hex")
        write(Output(path, intel_hex.encode(), secret=True))
        done = subprocess.run([word.replace(PLACEHOLDER, str(path)) for word in words], check=False)
    if done.returncode:
        raise Error(
            f"{words[0]} failed with status {done.returncode}, so the board is not provisioned "
            "(run this command again: it makes a new seed)"
        )
