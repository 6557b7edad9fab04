"""Failure rates, energy estimates and power analysis. Needs the extra `pqlizard[lab]`."""
