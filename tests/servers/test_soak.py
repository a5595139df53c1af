"""A short soak. `make soak` is the long one."""

import pytest

from tests.soak.run import soak

pytestmark = pytest.mark.servers


def test_a_few_kills_lose_nothing_and_double_nothing(tmp_path):
    result = soak(tmp_path, ["high-survivor", "quiz"], kills=8, seed=1)
    assert {check: faults for check, faults in result.faults.items() if faults} == {}
    assert sum(result.figures["kills"].values()) == 8
    assert result.figures["replies"]["move"]
