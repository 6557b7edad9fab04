"""Sessions and sealed messages in the C library, on one core. A handshake counts both sides."""

import subprocess

from bench.host.kem import HERE, link
from bench.results import ROOT, Row, table, values

SUBJECT = "rlizard-turbo"
BACKENDS = {"avx2": "", "portable": "PORTABLE"}
LINES = {
    "handshake": ("Handshakes a second, both sides", 1),
    "record": ("16-byte records a second, sent, received and answered", 1),
    "seal": ("16-byte messages sealed a second", 1),
    "unseal": ("16-byte messages opened a second", 1),
    "seal-64KiB": ("Sealing 64 KiB, MB/s", 2**16 / 1e6),
    "unseal-64KiB": ("Opening 64 KiB, MB/s", 2**16 / 1e6),
    "seal-100MiB": ("Sealing 100 MiB, MB/s", 100 * 2**20 / 1e6),
    "unseal-100MiB": ("Opening 100 MiB, MB/s", 100 * 2**20 / 1e6),
}


def measure() -> list[Row]:
    rows = []
    for platform, backend in BACKENDS.items():
        timer = link("channel", [HERE / "channel.c", ROOT / "tests/channel/parties.c"], backend)
        for line in subprocess.check_output([timer], text=True).splitlines():
            operation, metric, value = line.split()
            rows.append(Row(platform, SUBJECT, operation, metric, float(value)))
    return rows


def tables() -> dict[str, str]:
    found = values("host")
    lines = [
        [title, *(scale * found[platform, SUBJECT, name, "per_second"] for platform in BACKENDS)]
        for name, (title, scale) in LINES.items()
    ]
    return {"channel-host": table(["", *BACKENDS], lines)}
