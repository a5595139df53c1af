"""What is sent for each mail command, and the daemon's own jobs. Only the last step is timed."""

from sqlalchemy import select, update

from bot.commands.host.league_sheets import bring_league
from bot.commands.order import Order
from bot.commands.table import HOST_COMMANDS, PLAYER_COMMANDS
from bot.daemon.scheduler import _what_is_next
from bot.intake.list_posts import miss_the_copies
from bot.leagues.reading import read_league
from bot.questions import bank
from bot.questions.export import as_csv
from bot.referee import lifecycle, steps
from bot.referee.deadlines import act_on_deadlines
from bot.referee.episodes import latest_step, league_episode
from bot.render.digest import post_digest, post_digest_if_due
from bot.render.round_posts import post_rounds
from bot.simulate.demo.studio import person
from bot.store.models import BankRow, Correction, Episode, InboxRow, Member, Turn
from bot.store.pruning import prune
from rules.engine.questions import Need
from tests.bench.commands import inputs
from tests.bench.commands.by_mail import Mail
from tests.bench.commands.stage import ANN, GUS
from tests.support.green_room import play_on
from tests.support.quizzing import newest_crowd

_NEWCOMER, _ANN_AT_WORK = person("Newcomer"), person("Ann.Work")
_QUIZZED = person("Player7")
_NOTE = Mail("note for the digest: Welcome back!")
_RESERVE = Mail("reserve theme Voyages 5 for net-poker 900 round 1")
_BAN = Mail("ban player7@example.test")


def _set_aside(work):
    work.db.execute(update(InboxRow).filter_by(id=1).values(state="set_aside", note="A fault"))


def _hold_back_a_figure(work):
    for winnings in (b"5", b"7"):
        sheet = b"name,address,winnings\nZed,zed@example.org," + winnings
        bring_league(work, Order(), read_league("league.csv", sheet), "dealers-choice")
        work.db.flush()


def _watching(work):
    work.db.execute(update(Member).filter_by(person_id=1).values(watcher=True))


def _entry_subject(work):
    return f"Enter {league_episode(work, 'big-risk').billing}"


_HOSTS = {
    "approve": Mail("approve", to="ruling"),
    "rulings": "rulings net-poker {playing}",
    "overrule": "overrule 1 net-poker {playing}",
    "open": "open dealers-choice",
    "schedule": "schedule net-poker after 3 days",
    "extend": "extend top-up-blackjack 2 days",
    "close": "close top-up-blackjack",
    "cancel": "cancel net-poker {playing}",
    "pause": "pause top-up-blackjack",
    "resume": [Mail("pause top-up-blackjack"), Mail("resume top-up-blackjack")],
    "season": "season dealers-choice",
    "name season": "name season: Spring",
    "preview": "preview net-poker 900",
    "swap": "swap question 12",
    "throw out": Mail("throw out 1", to="ruling"),
    "nudge": "nudge Gus",
    "move for": "move for Gus: bet 10",
    "replace": "replace Gus with newcomer@example.test",
    "autoplay": "autoplay Ann",
    "tell": "tell Player7: Your prize is in the post.",
    "say": "say to the list: No show next week.",
    "note": _NOTE,
    "notes": [_NOTE, Mail("notes")],
    "delete note": [_NOTE, Mail("delete note 1")],
    "sign as": "sign as Pat",
    "members add": f"members add {_NEWCOMER}",
    "members remove": "members remove Player7",
    "rename": "rename Player7 to Pat Lee",
    "ban": _BAN,
    "unban": [_BAN, Mail("unban player7@example.test")],
    "forget": "forget player7@example.test",
    "set": "set dealers-choice Player7 winnings 500",
    "league update": [
        _hold_back_a_figure,
        Mail("set dealers-choice Zed winnings 9"),
        _hold_back_a_figure,
        Mail("league update"),
    ],
    "add question": "add question: What is the capital of Tuva? answer: Kyzyl",
    "fix question": "fix question 12 comment: A hard one.",
    "delete question": "delete question 12",
    "accept": "accept for question 12: Zorblat",
    "find": "find voyage 123",
    "reserve": _RESERVE,
    "release": [_RESERVE, Mail("release net-poker 900")],
    "plans": [_RESERVE, Mail("plans")],
    "set aside": [_set_aside, Mail("set aside")],
    "retry": [_set_aside, Mail("retry in 1")],
    "dismiss": [_set_aside, Mail("dismiss in 1")],
}
_HOSTS["confirm"], _RUNS = _HOSTS["swap"], {"confirm": "swap"}
_LINK = Mail(f"link {_ANN_AT_WORK.addr_spec}", ANN)
_PLAYERS = {
    "away": "away for 5 days",
    "back": [Mail("away for 5 days", ANN), Mail("I'm back", ANN)],
    "name": "display name Ann Lee",
    "timezone": "timezone Paris",
    "link": _LINK,
    "linked": [_LINK, Mail("confirm", _ANN_AT_WORK)],
    "subscribe": Mail("subscribe", _NEWCOMER, subject=lambda _: "subscribe"),
    "enter": Mail("My guess is 500", _NEWCOMER, subject=_entry_subject),
    "unwatch": [_watching, Mail("unwatch", ANN)],
    "all posts": [Mail("digest only", ANN), Mail("all posts", ANN)],
    "forget": "forget me",
}
_PLAYED = select(InboxRow.id).filter_by(state="helpful")
_NO_COMMANDS = {
    "Player: a move": Mail("bet 10", GUS, adds=select(Turn.seat).where(Turn.complete)),
    "Host: a sheet of 10 questions": Mail(
        "", sheet=as_csv(list(inputs.questions(10, seed=1))), adds=select(BankRow.id)
    ),
    "Host: a sheet of 10 careers": Mail(
        "", sheet=inputs.league(10, "Dealer's Choice"), adds=select(Correction.id)
    ),
    "Host: a sheet of 10 members": Mail("", sheet=inputs.members(10), adds=select(Member)),
}


def _steps(case, **sender):
    case = Mail(case, **sender) if isinstance(case, str) else case
    return case if isinstance(case, list) else [case]


def mail_cases():
    """A title, the steps, and the command that must be carried out. By default it is sent bare."""
    for name in HOST_COMMANDS:
        yield f"Host: `{name}`", _steps(_HOSTS.get(name, name)), _RUNS.get(name, name)
    for name in PLAYER_COMMANDS:
        yield f"Player: `{name}`", _steps(_PLAYERS.get(name, name), writer=ANN), name
    for title, mail in _NO_COMMANDS.items():
        yield title, [mail], None
    for title, jobs in _JOBS.items():
        yield f"Daemon: {title}", jobs, None


def open_quiz_cases():
    for name in ("status", "extend", "close", "cancel"):
        text = {"extend": "extend quiz 1 day"}.get(name, f"{name} quiz")
        yield f"An open quiz: `{name}`", [Mail(text)], name
    yield "An open quiz: marking it once it is ruled", [Mail("close quiz"), _release], None
    for name in ("status", "withdraw"):
        yield f"An open quiz: a player's `{name}`", [Mail(name, _QUIZZED)], name
    yield "An open quiz: a player's move", [Mail("1. A", _QUIZZED, adds=_PLAYED)], None


def marked_quiz_cases():
    for name in ("rulings", "overrule", "recap", "close"):
        text = {"overrule": "overrule {rarest} quiz"}.get(name, f"{name} quiz")
        yield f"A marked quiz: `{name}`", [Mail(text)], name
    yield "A marked quiz: `digest`", [Mail("digest")], "digest"
    yield "A marked quiz: `forget`", [Mail(f"forget {_QUIZZED.addr_spec}")], "forget"
    for name in ("status", "protest"):
        yield f"A marked quiz: a player's `{name}`", [Mail(name, _QUIZZED)], name


def _idle(work):
    act_on_deadlines(work, work.now)
    for chore in (post_rounds, miss_the_copies, prune, post_digest_if_due, _what_is_next):
        chore(work)


def _prune(work):
    work.remember("pruned")
    prune(work)


def _draw(work):
    bank.draw(work, Need("text", 5))


def _play_out(work):
    play_on(work, league_episode(work, "net-poker"), until="over")


def _finalize(work):
    lifecycle.finalize(work, league_episode(work, "net-poker"))


def _open_next(work):
    last = select(Episode).filter_by(show="dealers-choice").order_by(-Episode.id).limit(1)
    lifecycle.open_next(work, work.db.scalar(last))


def _close_a_step(work):
    steps.close(work, latest_step(work, league_episode(work, "top-up-blackjack")))


def _release(work):
    steps.release(work, latest_step(work, newest_crowd(work)), {})


_JOBS = {
    "an idle cycle": [_idle],
    "the daily pruning": [_prune],
    "drawing five questions": [_draw],
    "closing a step": [_close_a_step],
    "a round post": [_play_out, post_rounds],
    "the digest": [post_digest],
    "opening an episode": [_open_next],
    "making an episode final": [_play_out, _finalize],
}
