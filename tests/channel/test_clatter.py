import json

import pytest

from tests.channel.clatter import STORED, check

TRANSCRIPTS = json.loads(STORED.read_text())


@pytest.mark.parametrize("transcript", TRANSCRIPTS)
def test_both_sides_send_and_accept_what_clatter_did(transcript):
    check(transcript)


@pytest.mark.parametrize("part", ["hello", "reply", "up", "down"])
def test_check_notices_a_part_from_another_session(part):
    with pytest.raises(AssertionError):
        check({**TRANSCRIPTS[0], part: TRANSCRIPTS[1][part]})
