"""The lab's progress bar."""

from typing import NoReturn

from tqdm import tqdm


def progress_bar(total: int, unit: str, label: str | None = None) -> "tqdm[NoReturn]":
    """Shows on standard error if that is a terminal, once a run has lasted a second."""
    return tqdm(desc=label, total=total, unit=f" {unit}", delay=1, disable=None, leave=False)
