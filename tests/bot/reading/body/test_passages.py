import pytest

from tests.support import clients
from tests.support.parsing import parsed
from tests.support.turns import as_sent

OURS = """\
Two answers need your ruling before the step can close.

1. Ann answered "thighbone" for "femur".
2. Bob answered "Bombay" for "Mumbai".

Reply with your rulings, or leave them to stand.
"""


@pytest.mark.parametrize("joint", [" ", "\n"])
@pytest.mark.parametrize("client", [clients.outlook_desktop, clients.gmail, clients.yahoo])
def test_each_passage_knows_the_line_above_it(client, joint):
    edited = OURS.replace('femur".', f'femur".{joint}right')
    found = parsed(client("Here you go", edited), as_sent(OURS)).passages
    assert [(each.under, each.lines) for each in found] == [
        ("", ["Here you go"]),
        ('1. Ann answered "thighbone" for "femur".', ["right"]),
    ]
