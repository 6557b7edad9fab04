import errno
import os
import stat
import threading

import pytest

import pqlizard
from pqlizard.output import Output, write

KEY = pqlizard.dump_key(pqlizard.PrivateKey.from_seed_bytes(bytes(range(32))))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def test_a_secret_is_private_from_its_creation_whatever_the_umask(tmp_path, monkeypatch):
    modes = []
    real_open = os.open

    def spying_open(path, flags, *mode):
        descriptor = real_open(path, flags, *mode)
        if flags & os.O_CREAT:
            modes.append(stat.S_IMODE(os.fstat(descriptor).st_mode))
        return descriptor

    monkeypatch.setattr(os, "open", spying_open)
    previous = os.umask(0)
    try:
        write(Output(tmp_path / "secret", b"s", secret=True))
    finally:
        os.umask(previous)
    assert modes == [0o600]
    assert stat.S_IMODE((tmp_path / "secret").stat().st_mode) == 0o600


def test_a_secret_does_not_inherit_the_mode_of_the_file_it_replaces(tmp_path):
    path = tmp_path / "secret"
    path.write_bytes(b"old")
    path.chmod(0o666)
    write(Output(path, b"new", secret=True))
    assert (path.read_bytes(), stat.S_IMODE(path.stat().st_mode)) == (b"new", 0o600)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("renamed.txt", KEY),
        ("cut.txt", KEY[:60]),
        ("headless.txt", KEY[20:]),
        ("utf16.txt", KEY.decode().encode("utf-16")),
        ("separators.txt", KEY.replace(b" ", b"\x1c")),
        ("no-break-spaces.txt", KEY.replace(b" ", "\u00a0".encode())),
        ("commented.txt", b"# a long note\n" * 10_000 + KEY),
        ("bare.key", bytes(range(32))),
        ("bare.pub", bytes(range(200))),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_key_is_never_replaced_even_through_a_link(tmp_path, name, data):
    (tmp_path / name).write_bytes(data)
    (tmp_path / "link").symlink_to(name)
    for path in (name, "link"):
        with pytest.raises(pqlizard.OverwriteError, match="key file"):
            write(Output(tmp_path / path, b"x"))
    assert contents(tmp_path) == {name: data, "link": data}


def test_an_ordinary_file_is_replaced_through_its_link(tmp_path):
    (tmp_path / "file").write_bytes(b"old")
    (tmp_path / "link").symlink_to("file")
    write(Output(tmp_path / "link", b"new"))
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").read_bytes() == b"new"


def test_one_bad_path_stops_every_output(tmp_path):
    (tmp_path / "first").write_bytes(b"old")
    with pytest.raises(FileNotFoundError) as caught:
        write(Output(tmp_path / "first", b"new"), Output(tmp_path / "absent/second", b"new"))
    assert caught.value.filename == str(tmp_path / "absent/second")
    assert contents(tmp_path) == {"first": b"old"}


def test_a_full_disk_leaves_no_trace(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", failing(errno.ENOSPC))
    with pytest.raises(OSError, match="No space"):
        write(Output(tmp_path / "file", b"new"))
    assert contents(tmp_path) == {"file": b"old"}


def test_a_failed_stream_leaves_no_file(tmp_path):
    with pytest.raises(OSError, match="No space"):
        write(Output(tmp_path / "file", b"new"), Output("/dev/full", b"new"))
    assert contents(tmp_path) == {}


def test_losing_a_race_for_the_second_name_takes_back_the_first(tmp_path, monkeypatch):
    real_link = os.link

    def link_after_a_rival(source, target):
        (tmp_path / "b").write_bytes(b"rival")
        real_link(source, target)

    monkeypatch.setattr(os, "link", link_after_a_rival)
    with pytest.raises(FileExistsError):
        write(*(Output(tmp_path / name, b"ours", replace=False) for name in "ab"))
    assert contents(tmp_path) == {"b": b"rival"}


def test_new_files_work_without_hard_links(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "link", failing(errno.EPERM))
    write(Output(tmp_path / "new", b"data", replace=False))
    assert contents(tmp_path) == {"new": b"data"}


def test_a_read_only_file_is_kept(tmp_path, monkeypatch):
    (tmp_path / "file").write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda *_: False)  # Mode bits would not stop root.
    with pytest.raises(PermissionError):
        write(Output(tmp_path / "file", b"new"))
    assert contents(tmp_path) == {"file": b"old"}


def test_two_outputs_cannot_share_a_file(tmp_path):
    (tmp_path / "link").symlink_to("file")
    with pytest.raises(pqlizard.InputError, match="both"):
        write(Output(tmp_path / "file", b"a"), Output(tmp_path / "link", b"b"))


def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    write(Output(pipe, b"data"))
    reader.join(10)
    assert received == [b"data"]
    assert pipe.is_fifo()


def test_a_file_that_the_caller_opened_is_appended_to(tmp_path):
    with (tmp_path / "log").open("ab", buffering=0) as log:
        log.write(b"old ")
        write(Output(f"/dev/fd/{log.fileno()}", b"new"))
    assert contents(tmp_path) == {"log": b"old new"}
