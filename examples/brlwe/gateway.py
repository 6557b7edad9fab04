"""`make demo-brlwe`: makes a key, runs device.c in QEMU and decrypts its readings."""

import tempfile
from pathlib import Path

import rigs
from pqlizard.export import eeprom_image
from pqlizard.research import brlwe


def c_array(declaration: str, data: bytes) -> str:
    return f"{declaration}[] = {{{', '.join(map(str, data))}}};\n"


def readings() -> list[bytes]:
    key = brlwe.PrivateKey.generate(n=256)

    with tempfile.TemporaryDirectory() as folder:
        provisioned = Path(folder, "provisioned.c")
        provisioned.write_text(
            c_array("const unsigned char gateway_key", key.public_key().public_bytes_raw())
            + c_array("unsigned char seed_pages", eeprom_image())
        )
        sources = [Path(__file__).with_name("device.c"), provisioned]
        run = rigs.run("cortex-m0", rigs.build("cortex-m0", sources, ["PQLIZARD_RESEARCH"]))
    if run.status:
        raise SystemExit(f"the device stopped with status {run.status}")
    return [key.decrypt(ciphertext) for ciphertext in run.values()["ciphertext"]]


if __name__ == "__main__":
    for reading in readings():
        print("the gateway decrypted:", reading.decode())
