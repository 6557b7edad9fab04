"""The benchmark's count of area hides nothing."""

from collections import Counter

import pytest

from bench.rtl.synthesis import area


def test_inverters_and_lut_ram_count_as_luts():
    cells = Counter(LUT6=10, INV=1, RAM128X1S=3, CARRY4=2, FDRE=4, RAMB16BWER=1, RAMB8BWER=1)
    assert area(cells) == {"luts": 17, "ffs": 4, "brams": 1.5}


def test_a_dsp_is_an_error():
    with pytest.raises(ValueError, match="DSP48A1"):
        area(Counter(LUT6=10, DSP48A1=1))
