"""`pqlizard schemes`"""

import click

from pqlizard.cli.options import json_option, print_json
from pqlizard.registry import DEFAULT_SCHEME, Scheme, schemes

_HEADERS = ("scheme", "public key", "private key", "ciphertext", "shared", "security", "failure")
_LEGEND = f"""
Sizes are in bytes. The default is {DEFAULT_SCHEME}. Security is the highest ML-KEM level that
the known attacks support; no scheme here is a NIST standard. Failure is the chance that an
honest exchange gives two different keys."""


def _record(scheme: Scheme) -> dict[str, object]:
    return {
        **scheme._asdict(),
        "parameters": scheme.parameters._asdict(),
        "default": scheme.name == DEFAULT_SCHEME,
    }


def _line(scheme: Scheme) -> tuple[object, ...]:
    return (
        scheme.name,
        scheme.public_key_size,
        scheme.private_key_size,
        scheme.ciphertext_size,
        scheme.shared_key_size,
        scheme.security,
        f"2^{scheme.log2_failure_rate}",
    )


@click.command("schemes")
@json_option
def command(as_json: bool) -> None:
    """List the schemes: sizes, security, failure rate."""
    if as_json:
        print_json([_record(scheme) for scheme in schemes()])
        return
    from tabulate import tabulate  # Slow to import, and `pqlizard --help` loads this module.

    click.echo(tabulate(map(_line, schemes()), _HEADERS, intfmt=","))
    click.echo(_LEGEND)
    for scheme in schemes():
        if scheme.caution:
            click.echo(f"\n{scheme.name}: {scheme.caution}.")
