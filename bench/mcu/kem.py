"""The native sets on simulated microcontrollers: cycles, RAM and flash."""

import rigs
from bench.results import Row, table, values
from rigs import exchange

OPERATIONS = ("keygen", "encaps", "decaps")
REPORTED = (*OPERATIONS, "check", "encaps-prepared", "decaps-prepared")
CIPHERTEXT_BYTES = {"rlizard-turbo": 1216, "rlizard104": 864, "rlizard128": 1696}

RECORDED = {
    "cortex-m3": ("Kyber768, pqm3 (published)", (886, 1067, 1022)),
    "cortex-m4": ("ML-KEM-768, pqm4 (published)", (642, 659, 708)),
    "atmega2560": ("Kyber768, Crystals-Kyber-on-AVR (recorded in simavr)", (8642, 11208, 10293)),
}
"""The fastest assembly known to us at the same level, in thousands of cycles. None is run here."""


VARIANTS = {"small": "PQLIZARD_ARM_SMALL", "portable": "PQLIZARD_BACKEND_PORTABLE"}
"""Other ways to build for a Cortex-M4."""


def costs(core: str, scheme: str, variant: str | None = None) -> list[Row]:
    """RAM is the call's stack, the library's static data, the work area and an opened key."""
    defines = [VARIANTS[variant]] if variant else []
    subject = f"{scheme}/{variant}" if variant else scheme
    flash, static_ram = exchange.footprint(core, scheme, defines)
    rows = [Row(core, subject, "all", "flash", flash)]
    for region in rigs.measure(core, exchange.every_form(core, scheme, defines)):
        if region.name in REPORTED:
            rows.append(Row(core, subject, region.name, "cycles", region.cycles))
            rows.append(Row(core, subject, region.name, "ram", static_ram + region.stack))
    return rows


def measure() -> list[Row]:
    builds = [costs(core, scheme) for core in exchange.CORES for scheme in exchange.SETS]
    builds += [costs("cortex-m4", "rlizard-turbo", variant) for variant in VARIANTS]
    return [row for rows in builds for row in rows]


def tables() -> dict[str, str]:
    found = values("mcu")

    def thousands(core: str, subject: str, operations: tuple[str, ...]) -> list[int | None]:
        cycles = [found.get((core, subject, operation, "cycles")) for operation in operations]
        return [None if value is None else round(value / 1000) for value in cycles]

    def memory(core: str, scheme: str) -> list[float]:
        ram = max(found.get((core, scheme, operation, "ram"), 0) for operation in REPORTED)
        with_ciphertext = (
            found[core, scheme, "decaps", "ram"] + CIPHERTEXT_BYTES[scheme.split("/")[0]]
        )
        return [ram, with_ciphertext, found[core, scheme, "all", "flash"]]

    peers: list[list[object]] = []
    for core in exchange.CORES:
        own = thousands(core, "rlizard-turbo", OPERATIONS)
        portable = thousands(core, "ml-kem-768/pqclean", OPERATIONS)
        others = [("ML-KEM-768, portable C (simulated)", tuple(portable))] if all(portable) else []
        others += [RECORDED[core]] if core in RECORDED else []
        peers.append([core, "`rlizard-turbo` (simulated)", *own, None])
        for title, cycles in others:
            ratio = sum(filter(None, cycles)) / sum(filter(None, own))
            peers.append([core, title, *cycles, f"{ratio:.1f}×"])

    pairs = [(core, scheme) for scheme in exchange.SETS for core in exchange.CORES]
    variants: list[list[object]] = []
    for name, macro in VARIANTS.items():
        subject = f"rlizard-turbo/{name}"
        ram, _, flash = memory("cortex-m4", subject)
        variants.append([f"`{macro}`", *thousands("cortex-m4", subject, OPERATIONS), ram, flash])
    return {
        "mcu-cycles": table(
            ["Set", "Core", *REPORTED],
            [[f"`{s}`", c, *thousands(c, s, REPORTED)] for c, s in pairs],
        ),
        "mcu-memory": table(
            ["Set", "Core", "RAM", "Decaps with its ciphertext", "Flash"],
            [[f"`{s}`", c, *memory(c, s)] for c, s in pairs],
        ),
        "mcu-variants": table(["Cortex-M4 with", *OPERATIONS, "RAM", "Flash"], variants),
        "mcu-peers": table(["Core", "Scheme", *OPERATIONS, "Time for all three"], peers),
    }
