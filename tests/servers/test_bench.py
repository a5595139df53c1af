"""The smallest run of `make bench`, so that it cannot rot. No timing is judged."""

from dataclasses import replace

import pytest

from tests.bench.peers.contenders import Buzzpost, Floor
from tests.bench.peers.post import Post
from tests.bench.peers.seasons import build_seasons
from tests.bench.peers.timing import drain
from tests.bench.report import Row, as_tables
from tests.support.mailstack import MailStack

pytestmark = pytest.mark.servers


def test_the_benchmarks_replies_are_real_moves_and_each_is_answered(monkeypatch):
    monkeypatch.setattr("tests.bench.peers.seasons.MOST_REAL_MIXES", 1)
    with MailStack() as stack:
        post = Post(stack)
        [(_, season)] = build_seasons(post, {2})
        assert len(season.warm_up) == len(season.replies) == 20
        buzzpost = Buzzpost(post, season.file, judged=True)
        buzzpost.database.add_old_mail(200, season.warm_up)
        received = buzzpost.database.received()
        seconds = {}
        for contender in (buzzpost, Floor(post)):
            with contender.running():
                seconds[contender.name] = [drain(contender, season.replies).seconds]
        assert "Floor: " in as_tables([Row("A backlog", "s", seconds, {"Floor": 2})])

        misread, *others = season.replies
        [fault] = buzzpost.database.faults([replace(misread, moves={}), *others], received)
        assert fault.startswith(f"{misread.sender} meant")
