"""The daemon and a real Mailman 3 list, behind Postfix and Dovecot."""

import asyncio
import re
from collections import Counter
from datetime import timedelta
from urllib.parse import parse_qs, unquote, urlsplit

import pytest
from selectolax.lexbor import LexborHTMLParser

from bot.clock import MovableClock
from bot.config import Config
from bot.referee.episodes import latest_step
from bot.referee.journal import Journal
from bot.render.digest_size import LARGEST_POST
from bot.simulate.demo.studio import BOT, HOST
from bot.simulate.demo.writing import new_mail, parse, text_of
from bot.store.models import Entrant, Episode, InboxRow, OutboxRow
from bot.store.work import Store
from tests.servers.test_episode import RealStudio
from tests.support.busy import play_without_mail
from tests.support.green_room import play_on
from tests.support.mailman import Mailman
from tests.support.mailstack import MailStack
from tests.support.season import ANN, BOB, CY, Season, newest_episode

pytestmark = pytest.mark.servers
MEMBERS = (ANN, BOB, CY)
HOUR = timedelta(hours=1)


class ListStudio(RealStudio):
    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.from_the_list = Counter()

    async def relayed(self, readers):
        """The next mail to reach each reader, which the list has sent. The bot handles its own."""
        mails = [await self._next_for(reader.addr_spec) for reader in readers if reader != BOT]
        self.written += BOT in readers
        await self.catch_up()
        return mails

    async def _next_for(self, address):
        mailbox, got = self.mailboxes[address], self.received[address]
        async with asyncio.timeout(60):
            while not (uids := await mailbox.uids_after(got[-1].uid if got else 0)):
                await mailbox.wait(asyncio.Event(), 1)
        [mail] = await mailbox.fetch(uids, 10**6)
        got.append(mail)
        self.from_the_list[address] += 1
        return parse(mail.raw)

    async def _count(self, model, **where):
        return await super()._count(model, **where) + self.from_the_list[where.get("recipient")]


@pytest.fixture
async def listed(tmp_path):
    stack = MailStack()
    with Mailman(stack) as mailman, stack:
        bot = {"address": BOT.addr_spec, "hosts": [HOST.addr_spec], "list": mailman.address}
        sections = {
            "bot": bot | {"list_copy_within": "1 hour"},
            "imap": stack.server("imaps", BOT.addr_spec).model_dump(),
            "smtp": stack.server("submission", BOT.addr_spec).model_dump(),
            "shows": {"net-poker": {"audience_games": []}},
        }
        config = Config.model_validate(sections, context={"folder": tmp_path})
        clock = MovableClock()
        mailman.do("subscribe", *(member.addr_spec for member in MEMBERS))
        with Store.open(config, clock, lambda: "07" * 32) as store:
            studio = ListStudio(stack, store, clock)
            await studio.start_daemon()
            yield Season(studio), mailman
            await studio.stop_daemon()
            for mailbox in studio.mailboxes.values():
                await mailbox.close()


def entry_link(post):
    """The address, subject and body that the post's one button writes."""
    page = LexborHTMLParser(post.get_body(("html",)).get_content())
    [link] = (urlsplit(a.attributes["href"]) for a in page.css('a[href^="mailto:"]'))
    query = parse_qs(link.query)
    return unquote(link.path), query["subject"][0], query.get("body", [""])[0]


def notices(season):
    return [mail for mail in season.mail(HOST) if re.search("list .*a post", mail["Subject"])]


async def test_from_a_held_post_to_an_entry_from_the_digest(listed):
    season, mailman = listed
    studio = season.studio

    # The bot is no member. Mailman holds its post, and says so.
    await season.command("open net-poker")
    mailman.do("take", 1)
    [request] = mailman.do("held")
    await studio.relayed([BOT])
    for _ in range(3):
        await season.wait(HOUR)
    [notice] = notices(season)
    assert "is holding a post" in notice["Subject"]
    assert f"subscribe {BOT.addr_spec}" in text_of(notice)
    assert len(await season.rows(InboxRow, state="ignored")) == 1

    # The moderator rejects it, of which the host need not hear again.
    mailman.do("moderate", request, "reject")
    await studio.relayed([BOT])
    assert len(notices(season)) == 1

    # A list that refuses non-members outright says so.
    mailman.do("treat_non_members", "reject")
    await season.command("extend 1 day")
    mailman.do("take", 1)
    await studio.relayed([BOT])
    _, notice = notices(season)
    assert "refused a post" in notice["Subject"]
    assert "I am not a member" in text_of(notice)

    # Subscribed, the bot reaches every member, and one enters by replying.
    mailman.do("subscribe", BOT.addr_spec)
    await season.command("extend 1 day")
    mailman.do("take", 1)
    announcements = await studio.relayed([BOT, *MEMBERS])
    assert all(mail["Subject"].startswith("[Show] Net Poker #1") for mail in announcements)
    await season.reply(ANN, "My guess is 1,234", announcements[0])
    assert "You're in" in season.text(ANN)

    # A period with far more news than fits still gets through, and one enters by its button.
    await season.store.run(play_without_mail, ["dealers-choice", "big-risk"] * 4)
    await season.command("post digest")
    mailman.do("take", 1)
    digests = await studio.relayed([BOT, *MEMBERS])
    assert all("size limit" in text_of(mail) for mail in digests)
    assert LARGEST_POST / 2 < studio.received[BOB.addr_spec][-1].size < 40_000
    to, subject, body = entry_link(digests[1])
    await studio.send(new_mail(BOB, to, subject, body + "567", studio.clock.now()))
    assert [entrant.entry["move"] for entrant in await season.rows(Entrant)] == [1234, 567]

    # The bot's own copies set nothing off, and nobody has had a post twice.
    for _ in range(2):
        await season.wait(HOUR)
    assert mailman.do("held") == []
    assert len(notices(season)) == 2
    assert len(await season.rows(OutboxRow, recipient=mailman.address)) == 4
    assert len(await season.rows(InboxRow, note="our own mail")) == 2
    for member, receipts in zip(MEMBERS, (1, 1, 0), strict=True):
        assert len(await studio.mailboxes[member.addr_spec].uids_after(0)) == 2 + receipts


def play_a_step(work):
    episode = newest_episode(work)
    first = latest_step(work, episode)
    play_on(work, episode, until=lambda step: step is not first)


def home_answers(work):
    home_game = work.db.query(Episode).filter(Episode.parent_id.is_not(None)).one()
    return [question.answer for question in Journal(work, home_game).game.questions.values()]


async def test_a_round_post_and_its_home_game(listed):
    season, mailman = listed
    studio = season.studio
    mailman.do("subscribe", BOT.addr_spec)
    await season.command("open net-poker with dee@example.test, eve@example.test, flo@example.test")
    mailman.do("take", 1)
    starting = await studio.relayed([BOT, *MEMBERS])

    # Cy asks for the posts directly, and gets the round's with a token of his own.
    await season.reply(CY, "watch", starting[2])
    await season.reply(CY, "confirm")
    while len(await season.rows(Episode)) == 1:
        await season.store.run(play_a_step)
        await studio.catch_up()
    direct = season.last(CY)
    mailman.do("take", 1)
    posts = await studio.relayed([BOT, *MEMBERS])
    assert all("home game" in mail["Subject"] for mail in (*posts, direct))
    assert direct["Reply-To"] != posts[0]["Reply-To"]
    assert [len(mail.get_all("List-Id")) for mail in (posts[0], direct)] == [1, 1]
    assert Mailman.domain in posts[0]["List-Unsubscribe"]
    assert studio.received[ANN.addr_spec][-1].size < 40_000

    # The list's token takes a first set of answers, and no second. A watcher's takes both.
    answers = await season.store.run(home_answers)
    assert not any(re.search(rf"(?i)\b{re.escape(a)}\b", text_of(posts[0])) for a in answers[:5])
    right = "\n".join(f"{n}. {answer}" for n, answer in enumerate(answers, 1))
    passes = "\n".join(f"{n}. pass" for n, _ in enumerate(answers, 1))
    for words, writer, post in [
        (right, ANN, posts[0]),
        (passes, ANN, posts[0]),
        (passes, CY, direct),
        (right, CY, direct),
    ]:
        await season.reply(writer, words, post)
    await season.command("close home game")
    await season.command("confirm")
    for player in (ANN, CY):
        assert f"{len(answers)} of {len(answers)}" in season.text(player)
    assert mailman.do("held") == notices(season) == []
