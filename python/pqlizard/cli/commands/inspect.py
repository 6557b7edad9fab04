"""`pqlizard inspect`"""

import click

from pqlizard import keyfile
from pqlizard.cli.options import (
    FILE,
    json_option,
    print_fields,
    raw_option,
    read_key,
    scheme_option,
)
from pqlizard.keys import PrivateKey


@click.command("inspect")
@click.argument("path", metavar="FILE", type=FILE)
@raw_option
@scheme_option
@json_option
def command(path: str, raw: bool, scheme: str | None, as_json: bool) -> None:
    """Check a key and show its fingerprint.

    Both keys of a pair have the same fingerprint. Nothing secret is shown.
    """
    key = read_key(path, raw, scheme)
    fields = {
        "kind": "private" if isinstance(key, PrivateKey) else "public",
        "scheme": key.scheme.name,
        "security": key.scheme.security,
        "fingerprint": key.fingerprint().hex(),
    }
    print_fields(fields if raw else {**fields, "format_version": keyfile.VERSION}, as_json)
