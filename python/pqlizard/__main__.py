"""Makes `python -m pqlizard` the `pqlizard` command."""

from pqlizard.cli import main

main(prog_name="pqlizard")
