"""An episode for direct members, from `init` on, with Dovecot and Postfix and no list server."""

import asyncio
import re
from collections import Counter, defaultdict
from contextlib import asynccontextmanager
from urllib.parse import unquote

import pytest

from bot.clock import MovableClock
from bot.config import load_config
from bot.mail.smtp.client import Sender
from bot.simulate.demo.studio import BOT, HOST, Studio, person
from bot.simulate.demo.writing import parse, text_of
from bot.store.models import Episode, InboxRow, OutboxRow, Token
from bot.store.work import Store
from tests.support.command import buzzpost
from tests.support.mailstack import MailStack
from tests.support.members import crowd, pressing_unsubscribe, states
from tests.support.season import ANN, BOB, CY, DAY, DEE, EVE, Season

pytestmark = pytest.mark.servers
PLAYERS, LEAVER, BOUNCER, STRANGER = (ANN, BOB, CY), EVE, person("Flo"), person("Gus")
PASTED = [*PLAYERS, DEE, LEAVER, BOUNCER, *crowd(24)]
PRIVATE_ANSWER = "zanzibar walrus"


class MaildirStudio(Studio):
    """The readers' mail is read from disk, since a login for each would be slow."""

    def __init__(self, stack, store, clock):
        super().__init__(stack, store, clock)
        self._sender = Sender(stack.server("smtp", HOST.addr_spec), HOST.addr_spec)
        self._handed = defaultdict(set)

    async def send(self, mail):
        await self._sender.send(mail["To"].addresses[0].addr_spec, mail.as_bytes())
        await self.catch_up()

    async def catch_up(self):
        """Until Postfix is idle, and the bot has handled all that it brought, bounces too."""
        async with asyncio.timeout(60):
            await self._delivery()
            stored = None
            while stored != len(self._files(BOT)):
                came = len(self._files(BOT))
                await super().catch_up()
                stored = min(came, await self.store.run(lambda w: w.db.query(InboxRow).count()))
                await self._delivery()

    async def _delivery(self):
        queues = ("incoming", "active") * 2  # a bounce is queued as its mail leaves
        while any(any((self.server.dir / "queue" / name).iterdir()) for name in queues):
            await asyncio.sleep(0.005)

    def _files(self, reader):
        home = self.server.maildir(reader.addr_spec)
        return {*home.glob("new/*"), *home.glob("cur/*")}

    def new_mail_for(self, reader):
        paths = self._files(reader) - self._handed[reader.addr_spec]
        self._handed[reader.addr_spec] |= paths
        return [parse(p.read_bytes()) for p in sorted(paths, key=lambda p: p.stat().st_mtime_ns)]

    @asynccontextmanager
    async def running(self):
        await self.start_daemon()
        try:
            yield
        finally:
            await self.stop_daemon()
            await self._sender.close()

    async def close_mailbox(self, reader):
        """From now on Postfix takes their mail, and then bounces it."""
        await self.stop_daemon()
        with (self.server.dir / "postfix/main.cf").open("a") as config:
            route = f"{reader.addr_spec} = error:5.1.1 User unknown"
            config.write(f"transport_maps = inline:{{ {{{route}}} }}\n")
            config.write("smtpd_reject_unlisted_recipient = no\n")
        with self.server.without("postfix"):
            pass
        await self.start_daemon()


class DirectSeason(Season):
    def last(self, reader):
        """Posts aside, which come after a player's own mail."""
        return [mail for mail in self.mail(reader) if not mail["List-Id"]][-1]

    def posts(self, reader, words=""):
        return [m for m in self.mail(reader) if m["List-Id"] and words in m["Subject"]]


@pytest.fixture
async def season(tmp_path):
    with MailStack() as stack:
        flags = {
            "--address": BOT.addr_spec,
            "--host": HOST.addr_spec,
            "--server": stack.host,
            "--imap-port": stack.ports["imaps"],
            "--smtp-port": stack.ports["smtps"],
            "--ca-file": stack.ca,
            "--password-file": stack.password_file,
        }
        code, said = await buzzpost("init", *(f"{k}={v}" for k, v in flags.items()), cwd=tmp_path)
        assert code == 0 and "members add" in said, said
        config, clock = load_config(tmp_path / "buzzpost.toml"), MovableClock()
        with Store.open(config, clock, lambda: "07" * 32) as store:
            studio = MaildirStudio(stack, store, clock)
            async with studio.running():
                yield DirectSeason(studio)


def all_words(mail):
    headers = "\n".join(map(str, mail.values()))
    return f"{headers}\n{text_of(mail)}\n{mail.get_body(('html',)).get_content()}"


async def test_thirty_members_and_a_stranger_follow_an_episode(season):
    studio = season.studio
    await season.command("members add " + ",\n".join(map(str, PASTED)))
    assert [len(season.mail(each)) for each in PASTED] == [1] * 30
    await season.command("open net-poker")

    # A stranger asks, confirms, and gets the call that is open.
    await studio.write(STRANGER, "Your quiz", "How do I join?")
    await season.reply(STRANGER, "confirm")
    everyone = [*PASTED, STRANGER]
    assert list((await states(season)).values()) == ["active"] * 31
    assert [len(season.posts(each, "qualify now")) for each in everyone] == [1] * 31

    # Three enter, one leaves by the header's address, and one mailbox is closed.
    for guess, player in enumerate(PLAYERS, 987_654):
        await season.reply(player, f"My guess is {guess}", *season.posts(player, "qualify now"))
    await studio.send(pressing_unsubscribe(season.posts(LEAVER)[-1], "eve.at.work@example.test"))
    await studio.close_mailbox(BOUNCER)
    await season.wait(3 * DAY)
    gone = {name: state for name, state in (await states(season)).items() if state != "active"}
    assert gone == {"Eve": "left", "Flo": "suspended"}

    # The first round ends. Its questions go to those at home, without their answers.
    questions = await season.questions(ANN)
    await season.reply(ANN, f"1. {PRIVATE_ANSWER}, 42\n2. pass\n3. pass\n4. pass\n5. pass")
    await season.all_pass(BOB, CY)

    async def home_game_is_open():
        return bool(season.posts(DEE, "home game"))

    await season.play_on(until=home_game_is_open)
    (home_game,) = season.posts(DEE, "home game")
    assert season.posts(ANN, "home game") == []
    await season.command("post digest")
    public = "\n".join(text_of(mail) for mail in season.posts(DEE)).lower()
    assert all(question.text.lower() in public for question in questions)
    assert not any(re.search(rf"\b{q.answer.lower()}\b", public) for q in questions)
    answers = "\n".join(f"{n}. {each.answer}" for n, each in enumerate(questions, 1))
    await season.reply(DEE, answers, home_game)
    await season.reply(STRANGER, f"1. {PRIVATE_ANSWER}", *season.posts(STRANGER, "home game"))

    await season.play_on()
    while [each for each in await season.rows(Episode) if each.phase in ("playing", "over")]:
        assert await studio.wait_for_next_deadline()
    await season.wait(7 * DAY)
    assert any("home game" in m["Subject"] and not m["List-Id"] for m in season.mail(DEE))
    assert len(season.posts(DEE, "home game")) > 1
    later = "\n".join(text_of(mail) for mail in season.posts(PASTED[-1]))
    assert "champion" in later and "Dee" in later

    # Those who stayed had every post once. Nobody's post holds anything of anybody else's.
    subjects = [[m["Subject"].partition("[ref")[0] for m in season.posts(e)] for e in PASTED[6:]]
    assert all(each == subjects[0] for each in subjects)
    assert [len(season.posts(each, "Net Poker #1")) for each in (LEAVER, BOUNCER)] == [1, 1]
    assert sum("suspended" in mail["Subject"] for mail in season.mail(HOST)) == 1
    owners = {each.token: each.address for each in await season.rows(Token)}
    for reader in everyone:
        assert max(Counter(mail["Message-ID"] for mail in season.mail(reader)).values()) == 1
        for mail in season.posts(reader, "Net Poker") + season.posts(reader, "digest"):
            words = unquote(all_words(mail))
            assert mail["List-Unsubscribe"] and '"unsubscribe"' in words
            named = set(re.findall(r"(\w+)(?:\+[\w-]+)?@example\.test", words))
            assert named == {reader.username, BOT.username, "buzzpost"}
            tokens = owners.keys() & set(re.findall("[a-z2-7]{12}", words))
            assert {owners[token] for token in tokens} == {reader.addr_spec}
            assert PRIVATE_ANSWER not in words
            assert "07" * 32 not in words or "digest" in mail["Subject"]
    assert not await season.rows(OutboxRow, state="set_aside")
