import json

import pytest
from click.testing import CliRunner

from pqlizard.cli import main


@pytest.fixture
def lab():
    """Runs `pqlizard lab`, which must end with that status."""

    def run(*arguments, status=0):
        result = CliRunner().invoke(main, ["lab", *map(str, arguments)], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return json.loads(result.stdout) if "--json" in arguments else result.output

    return run
