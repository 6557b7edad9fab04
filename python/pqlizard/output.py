"""Writing files so that nothing is lost: whole or not at all, and never over a key."""

import contextlib
import errno
import os
import stat
import sys
import warnings
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO, NamedTuple

from pqlizard import keyfile
from pqlizard.errors import InputError, OverwriteError

StrPath = str | os.PathLike[str]

STANDARD_STREAM = "-"

# A bare key has no mark inside it, so its name is all that can protect it.
_KEY_SUFFIXES = (".key", ".pub")

# These name what the caller has opened already, perhaps in order to append to it.
_OPEN_FILES = ("/dev/stdout", "/dev/stderr", "/dev/fd/")


class Output(NamedTuple):
    """One file to write. The path "-" is standard output."""

    path: StrPath
    data: bytes
    secret: bool = False
    """The file has mode 0600 from its creation."""
    replace: bool = True
    """An existing file may be replaced, unless it is a key."""

    def __repr__(self) -> str:
        return f"<Output {os.fspath(self.path)!r}>"


class ExposedSecretWarning(UserWarning):
    """A secret went to a file that the caller opened and that other users can read."""


def write(*outputs: Output, keep: Iterable[StrPath] = ()) -> None:
    """Writes every output, or raises and leaves the files as they were.

    Each file is first written and flushed under a temporary name. Only then do any take their
    real names, so a full disk or a missing folder shows before anything has changed. The
    paths in `keep`, such as a command's inputs, are never replaced.
    """
    _check_distinct(outputs)
    streams = [output for output in outputs if _is_stream(output)]
    # New files go first, because only they can be taken back.
    files = sorted((o for o in outputs if o not in streams), key=lambda output: output.replace)
    kept = {os.path.realpath(path) for path in keep if path != STANDARD_STREAM}
    targets = [_target(output, kept) for output in files]

    with contextlib.ExitStack() as temporaries, contextlib.ExitStack() as undo:
        staged = [
            temporaries.enter_context(_staged(output, target))
            for output, target in zip(files, targets, strict=True)
        ]
        for output in streams:
            with _blaming(output):
                _write_stream(output)
        for output, temporary, target in zip(files, staged, targets, strict=True):
            with _blaming(output):
                if output.replace:
                    temporary.replace(target)
                else:
                    _create(temporary, target)
                    undo.callback(target.unlink)
        undo.pop_all()
    for folder in {target.parent for target in targets}:
        _sync_folder(folder)


def destination(path: StrPath) -> str:
    """Returns a name that is the same for every way of naming one output."""
    return os.path.realpath("/dev/stdout" if path == STANDARD_STREAM else path)


def _check_distinct(outputs: tuple[Output, ...]) -> None:
    paths = [destination(output.path) for output in outputs]
    for output, path in zip(outputs, paths, strict=True):
        if paths.count(path) > 1 and path != os.devnull:
            raise InputError(f"two outputs would both go to {_name(output)}")


def _name(output: Output) -> str:
    return "standard output" if output.path == STANDARD_STREAM else os.fspath(output.path)


def _is_stream(output: Output) -> bool:
    """Whether the output is a pipe or a device, which is written to and never replaced."""
    if output.path == STANDARD_STREAM or os.fspath(output.path).startswith(_OPEN_FILES):
        return True
    try:
        mode = Path(output.path).stat().st_mode
    except FileNotFoundError:
        return False
    return output.replace and (stat.S_ISFIFO(mode) or stat.S_ISCHR(mode))


def _target(output: Output, kept: set[str]) -> Path:
    """Returns the path that will receive the output, if it may."""
    name = _name(output)
    if not output.replace and os.path.lexists(name):
        raise OverwriteError(f"{name} already exists (choose another name, or remove it first)")
    target = Path(os.path.realpath(name))
    if name.endswith(os.sep) or target.is_dir():
        raise IsADirectoryError(errno.EISDIR, os.strerror(errno.EISDIR), name)
    if target.exists():
        if not target.is_file():
            raise OverwriteError(f"{name} is not a regular file")
        if _is_key(name, target):
            raise OverwriteError(
                f"{name} looks like a key file, and those are never replaced (choose another name)"
            )
        if str(target) in kept:
            raise OverwriteError(f"{name} is also an input (choose another name)")
        # Renaming asks only the folder's permission, but a read-only file is meant to be kept.
        if not os.access(target, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), name)
    return target


def _is_key(name: str, target: Path) -> bool:
    size = target.stat().st_size
    if name.endswith(_KEY_SUFFIXES) or target.name.endswith(_KEY_SUFFIXES):
        return size > 0
    return size <= keyfile.MAX_BYTES and keyfile.resembles_key(target.read_bytes())


@contextlib.contextmanager
def _blaming(output: Output) -> Iterator[None]:
    """Makes an OSError name the user's path, not our temporary one."""
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, _name(output)) from None


@contextlib.contextmanager
def _staged(output: Output, target: Path) -> Iterator[Path]:
    """Yields a finished temporary file beside `target`, and removes it afterwards."""
    temporary = target.with_name(f".pqlizard-{os.urandom(8).hex()}.tmp")
    mode = 0o600 if output.secret else 0o666
    try:
        with _blaming(output):
            descriptor = os.open(temporary, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
            with os.fdopen(descriptor, "wb") as file:
                file.write(output.data)
                file.flush()
                os.fsync(descriptor)
        yield temporary
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink()


def _create(temporary: Path, target: Path) -> None:
    """Gives `temporary` the name `target`, unless that name has been taken meanwhile."""
    try:
        os.link(temporary, target)
    except OSError as error:
        if error.errno not in (errno.EPERM, errno.ENOTSUP):
            raise
        # FAT, as on a memory stick, has no hard links: claim the name, then fill it.
        os.close(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600))
        temporary.replace(target)


def _sync_folder(folder: Path) -> None:
    """Makes new names survive a power cut, on the file systems that can."""
    with contextlib.suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def _write_stream(output: Output) -> None:
    with contextlib.ExitStack() as stack:
        if output.path == STANDARD_STREAM:
            sys.stdout.flush()
            stream = sys.stdout.buffer
        else:
            stream = stack.enter_context(Path(output.path).open("ab"))
        if output.secret and _others_can_read(stream):
            warnings.warn(
                "a secret was redirected to a file that other users can read "
                "(chmod 600 it, or give the file's name so that it is created private)",
                ExposedSecretWarning,
                stacklevel=3,
            )
        # Under `python -u` the stream is unbuffered, and one write may take only a part.
        left = memoryview(output.data)
        while left:
            left = left[stream.write(left) :]
        stream.flush()


def _others_can_read(stream: BinaryIO) -> bool:
    try:
        mode = os.fstat(stream.fileno()).st_mode
    except OSError:  # Standard output has been replaced by an object in memory.
        return False
    return stat.S_ISREG(mode) and bool(mode & (stat.S_IRGRP | stat.S_IROTH))
