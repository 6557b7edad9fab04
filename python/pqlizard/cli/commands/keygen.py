"""`pqlizard keygen`"""

import os

import click

from pqlizard.cli.options import json_option, print_fields, refuse_terminal
from pqlizard.keys import PrivateKey
from pqlizard.output import STANDARD_STREAM, Output, write
from pqlizard.registry import DEFAULT_SCHEME
from pqlizard.storage import dump_key


@click.command("keygen")
@click.argument("name")
@click.option(
    "--scheme",
    default=DEFAULT_SCHEME,
    show_default=True,
    metavar="SCHEME",
    help="One of those that `pqlizard schemes` lists.",
)
@click.option("--raw", is_flag=True, help="Write bare bytes, not key files.")
@json_option
def command(name: str, scheme: str, raw: bool, as_json: bool) -> None:
    """Make a key pair: NAME.key and NAME.pub.

    NAME.key is secret, and only you can read it. Neither file may exist already. If NAME is -,
    the private key alone goes to standard output.
    """
    piped = name == STANDARD_STREAM
    if piped and as_json:
        raise click.UsageError("the key and --json cannot both use standard output")
    if not name.rpartition(os.sep)[2].strip("."):
        raise click.UsageError("NAME must end in a name for the key, as in keys/node7")
    refuse_terminal(name)

    key = PrivateKey.generate(scheme)
    private = key.private_bytes_raw() if raw else dump_key(key)
    fields = {"scheme": key.scheme.name, "fingerprint": key.fingerprint().hex()}
    if piped:
        write(Output(name, private, secret=True))
    else:
        public = key.public_key().public_bytes_raw() if raw else dump_key(key.public_key())
        write(
            Output(f"{name}.key", private, secret=True, replace=False),
            Output(f"{name}.pub", public, replace=False),
        )
        fields |= {"private_key": f"{name}.key", "public_key": f"{name}.pub"}
    print_fields(fields, as_json, err=piped)
