"""`pqlizard export`"""

import re
from pathlib import Path
from typing import TYPE_CHECKING

import click

from pqlizard.cli.options import FILE, raw_option, read_key, refuse_terminal, scheme_option
from pqlizard.errors import InputError
from pqlizard.keys import PrivateKey, PublicKey
from pqlizard.output import STANDARD_STREAM, Output, write

if TYPE_CHECKING:
    from pqlizard.export import Region


def number(text: str) -> int:
    """Decimal, or hexadecimal after 0x, as data sheets give addresses."""
    try:
        return int(text, 0)
    except ValueError:
        raise ValueError(f"{text!r} is not a number such as 4096 or 0x1000") from None


@click.command("export")
@click.argument("paths", metavar="[FILE]...", nargs=-1, type=FILE)
@click.option("-o", "--output", type=FILE, help="Where the header or the HEX file goes.")
@click.option("--name", help="What a header's names start with. By default, the key file's name.")
@click.option("--prepared", is_flag=True, help="Expand a public key now, for AVR and Cortex-M.")
@click.option("--eeprom", is_flag=True, help="Intel HEX for ONE board: a new seed, then the keys.")
@click.option(
    "--program",
    metavar="COMMAND",
    help="With --eeprom: run COMMAND, with {} for the HEX file, and keep no copy.",
)
@click.option("--address", type=number, help="With --eeprom: where the image starts.")
@click.option("--page-size", type=number, help="With --eeprom, for flash: the erase unit in bytes.")
@click.option("--size", type=number, help="With --eeprom: refuse an image of more bytes than this.")
@raw_option
@scheme_option
def command(
    paths: tuple[str, ...],
    output: str | None,
    name: str | None,
    prepared: bool,
    eeprom: bool,
    program: str | None,
    address: int | None,
    page_size: int | None,
    size: int | None,
    raw: bool,
    scheme: str | None,
) -> None:
    """Turn keys into a C header, or into an EEPROM image with a new seed.

    \b
    pqlizard export gateway.pub -o gateway_key.h
    pqlizard export node7.key gateway.pub --eeprom \\
        --program "avrdude -c usbasp -p m2560 -U eeprom:w:{}:i"

    An EEPROM image programmed twice repeats every key that the board makes. With --program, no
    file is left that could be.
    """
    if eeprom:
        _refuse("is for a C header, not for --eeprom", name=name, prepared=prepared or None)
        if (output is None) == (program is None):
            raise click.UsageError("--eeprom needs either --program COMMAND or -o FILE")
    else:
        _refuse("needs --eeprom", program=program, address=address, page_size=page_size, size=size)
        if len(paths) != 1:
            raise click.UsageError("a C header takes one key file (several need --eeprom)")
        if output and Path(output).suffix.lower() in (".hex", ".eep"):
            raise click.UsageError(f"{output} would be a C header: add --eeprom for Intel HEX")

    from pqlizard.export import board_regions  # It loads intelhex, which other commands can spare.

    keys = [read_key(path, raw, scheme) for path in paths]
    if eeprom:
        _provision(board_regions(keys, address or 0, page_size), size, output, program, paths)
    else:
        _write_header(keys[0], paths[0], name, prepared, output or STANDARD_STREAM)


def _refuse(reason: str, **options: object) -> None:
    for option, value in options.items():
        if value is not None:
            raise click.UsageError(f"--{option.replace('_', '-')} {reason}")


def _write_header(
    key: PublicKey | PrivateKey, path: str, name: str | None, prepared: bool, output: str
) -> None:
    from pqlizard.export import c_header

    if name is None:
        name = re.sub(r"\W", "_", Path(path).stem, flags=re.ASCII).strip("_")[:40]
        if not name[:1].isalpha() or name.lower().startswith("pqlizard"):
            name = f"key_{name}".rstrip("_")
    secret = isinstance(key, PrivateKey)
    if secret:
        refuse_terminal(output)
    write(Output(output, c_header(key, name, prepared).encode(), secret=secret), keep=[path])


def _provision(
    regions: list["Region"],
    size: int | None,
    output: str | None,
    program: str | None,
    paths: tuple[str, ...],
) -> None:
    from pqlizard.export import intel_hex, programmer

    length = regions[-1].end - regions[0].address
    if size is not None and length > size:
        raise InputError(f"the image takes {length:,} bytes, and the memory has {size:,}")
    if program is not None:
        programmer.program(program, intel_hex(regions))
    elif output is not None:
        refuse_terminal(output)
        write(Output(output, intel_hex(regions).encode(), secret=True), keep=paths)
    for region in regions:
        click.echo(f"{region.address:#06x} {len(region.data):5} bytes  {region.name}", err=True)
    if output is not None:
        click.echo("This image is for one board, once: delete it after programming.", err=True)
