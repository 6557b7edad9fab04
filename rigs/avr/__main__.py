"""Runs an AVR image and prints its output and profile: python -m rigs.avr CORE IMAGE.elf."""

import sys
from pathlib import Path

import click
from intelhex import IntelHex, IntelHexError

from rigs import AVR_CORES, RigError
from rigs.avr import simulate

_FILE = click.Path(exists=True, dir_okay=False, path_type=Path)


@click.command()
@click.argument("core", type=click.Choice(AVR_CORES))
@click.argument("elf", type=_FILE)
@click.option("--eeprom", type=_FILE, help="An Intel HEX file to program into the EEPROM.")
@click.option("--send", type=_FILE, help="Bytes for UART0 to receive.")
@click.option("--cycles", type=click.IntRange(1), help="Cut the power after this many cycles.")
def main(core: str, elf: Path, eeprom: Path | None, send: Path | None, cycles: int | None) -> None:
    """Run ELF on a simulated CORE at 16 MHz."""
    try:
        image = IntelHex(str(eeprom)).tobinstr(start=0) if eeprom else None
        received = send.read_bytes() if send else b""
        done = simulate(core, elf, eeprom=image, uart_input=received, cut_power_at=cycles)
    except (RigError, IntelHexError) as error:
        raise click.ClickException(str(error)) from error
    click.echo(done.output, nl=False)
    for region in done.measurements:
        click.echo(f"{region.name}: {region.cycles:,} cycles, {region.stack:,} bytes of stack")
        for function, spent in region.profile.items():
            click.echo(f"{spent:>12,}  {function}")
    click.echo(f"simulated {done.cycles:,} cycles; {done.free_ram:,} bytes of RAM unused", err=True)
    sys.exit(done.status)


if __name__ == "__main__":
    main()
