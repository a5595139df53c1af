"""What must hold after a soak. Each check yields a line for each fault that it finds."""

import json
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import select, text
from typer.testing import CliRunner

from bot.cli import app
from bot.fairness.record import as_file, record_of
from bot.mail.message import Incoming
from bot.simulate.demo.studio import HOST, LIST
from bot.store.log import read_log
from bot.store.models import (
    CareerRow,
    Correction,
    Episode,
    InboxRow,
    OutboxRow,
    Post,
    StepRow,
    Turn,
)
from rules.engine.log import Closed, Retake, Start
from tests.soak.people import MEMBERS, VETERAN


def rows(work, model):
    return work.db.scalars(select(model).order_by(model.id)).all()


def _logged(work, episode, kind):
    return [entry for entry in read_log(work, episode) if isinstance(entry, kind)]


def _sent(people, kind, episode):
    return [sent for sent in people.sent if (sent.kind, sent.episode) == (kind, episode.id)]


def _differences(expected, found, missing, extra):
    expected, found = Counter(expected), Counter(found)
    yield from (f"{missing}: {item}" for item in (expected - found).elements())
    yield from (f"{extra}: {item}" for item in (found - expected).elements())


def every_episode_is_final(work, people):
    for episode in rows(work, Episode):
        if episode.phase != "final":
            yield f"{episode.show} {episode.number} is {episode.paused_for or episode.phase}"


def every_reply_is_handled_once(work, people):
    stored = [(Incoming(row.raw).message_id, row.state) for row in rows(work, InboxRow)]
    sent = [reply.mail["Message-ID"] for reply in people.sent]
    yield from _differences(sent, [id for id, _ in stored], "not stored", "stored once too often")
    yield from (f"{id} is {state}" for id, state in stored if not state.endswith("helpful"))


def every_reply_has_one_receipt(work, people):
    sent = [(reply.writer, reply.mail["Message-ID"]) for reply in people.sent]
    receipts = [
        (reader, mail["In-Reply-To"])
        for reader, inbox in people.inboxes.items()
        for mail in inbox.by_id.values()
        if mail["In-Reply-To"]
    ]
    yield from _differences(sent, receipts, "no receipt", "a receipt too many")


def the_log_holds_the_entries_typed(work, people):
    for episode in rows(work, Episode):
        typed = [(episode.id, sent.meant) for sent in _sent(people, "entry", episode)]
        logged = [(episode.id, n) for start in _logged(work, episode, Start) for n in start.entries]
        yield from _differences(typed, logged, "typed, not logged", "logged, not typed")


def the_log_holds_the_moves_typed(work, people):
    """But for those of a step that a retake made void while it was open. No slip stands."""
    for episode in rows(work, Episode):
        closed = _logged(work, episode, Closed)
        void = select(StepRow.number).filter_by(episode_id=episode.id, state="void")
        cut_short = set(work.db.scalars(void)) - {entry.step for entry in closed}
        typed = [
            (episode.id, sent.step, sent.writer, name, json.dumps(move, sort_keys=True))
            for sent in _sent(people, "move", episode) + _sent(people, "change", episode)
            for name, move in sent.meant.items()
            if sent.step not in cut_short
        ]
        players = {seat.seat: seat.person.address for seat in episode.seats}
        logged = [
            (episode.id, entry.step, players[p.seat], p.name, json.dumps(p.move, sort_keys=True))
            for entry in closed
            for p in entry.moves
            if p.move is not None
        ]
        yield from _differences(typed, logged, "typed, not logged", "logged, not typed")


def no_proposal_outlives_its_step(work, people):
    for turn in rows(work, Turn):
        if turn.proposals and turn.step.state != "void":
            yield f"episode {turn.step.episode_id}, step {turn.step.number}, seat {turn.seat}"


def the_log_holds_the_hosts_word(work, people):
    for episode in rows(work, Episode):
        closed = {entry.step: entry for entry in _logged(work, episode, Closed)}
        for sent in _sent(people, "ruling", episode):
            step = select(StepRow).filter_by(episode_id=episode.id, number=sent.step)
            step = work.db.scalars(step).one()
            moves = closed[step.number].moves if step.number in closed else ()
            first = step.review[0]["seat"], step.review[0]["name"]
            ruled = [played.right for played in moves if (played.seat, played.name) == first]
            if ruled != [sent.meant] and (ruled or step.state != "void"):
                yield f"episode {episode.id}, step {step.number}: {ruled}, not {sent.meant}"
        if (retakes := len(_logged(work, episode, Retake))) != (episode.id in people.overruled):
            yield f"episode {episode.id} has {retakes} retakes"


def nobody_is_defaulted(work, people):
    for episode in rows(work, Episode):
        for entry in _logged(work, episode, Closed):
            for played in entry.moves:
                if played.defaulted:
                    yield f"episode {episode.id}, step {entry.step}, seat {played.seat}"


def every_mail_arrives_under_its_own_id(work, people):
    """A repeat with a new Message-ID would show as a mail that was never queued."""
    outbox = rows(work, OutboxRow)
    queued = [(row.recipient, row.message_id) for row in outbox]
    arrived = [(reader, id) for reader, inbox in people.inboxes.items() for id in inbox.by_id]
    yield from _differences(queued, arrived, "never arrived", "never queued")
    yield from (f"{row.message_id} is {row.state}" for row in outbox if row.state != "sent")


def no_mail_is_queued_twice(work, people):
    def gist(row):
        facts = {name: fact for name, fact in row.facts.items() if name != "html_words"}
        about = row.recipient, row.template, row.episode_id, row.post_id, row.in_reply_to
        return *about, json.dumps(facts)

    times = Counter(map(gist, rows(work, OutboxRow)))
    yield from (f"{count} times: {mail}" for mail, count in times.items() if count > 1)
    posts = Counter((p.template, p.episode_id, json.dumps(p.facts)) for p in rows(work, Post))
    yield from (f"{count} times: {post}" for post, count in posts.items() if count > 1)


def each_member_gets_each_post_once(work, people):
    """But for the result of a quiz, which its players have in their own mail."""
    post_of = {row.message_id: row.post_id for row in rows(work, OutboxRow)}
    for reader in (LIST, *MEMBERS):
        person = work.person_at(reader.addr_spec)
        due = [post.id for post in rows(work, Post) if not (person and person.id in post.without)]
        got = filter(None, map(post_of.get, people.inboxes[reader.addr_spec].by_id))
        yield from _differences(due, got, f"{reader} lacks post", f"{reader} has an extra post")


def the_members_play_every_quiz_and_home_game(work, people):
    for episode in rows(work, Episode):
        players = sorted(seat.person.address for seat in episode.seats)
        if episode.show == "quiz" and players != [member.addr_spec for member in MEMBERS]:
            yield f"{episode.billing} has {players}"


def each_set_is_made_once(work, people):
    made = rows(work, Correction)
    typed = [sent.meant for sent in people.sent if sent.kind == "set"]
    figures = [row.after["winnings"] for row in made]
    yield from _differences(typed, figures, "typed, not made", "made, not typed")
    if [row.before["winnings"] for row in made] != [0, *figures][:-1]:
        yield "one did not start from the figure that the last had left"


def the_leagues_count_each_result_once(work, people):
    due = Counter()
    for row in rows(work, Correction)[-1:]:
        due[row.show, VETERAN.addr_spec, "winnings"] = row.after["winnings"]
    for episode in rows(work, Episode):
        for seat in episode.seats if episode.phase == "final" and not episode.exhibition else ():
            career = episode.show, seat.person.address
            due[*career, "played"] += 1
            due[*career, "winnings"] += episode.outcome["winnings"].get(str(seat.seat), 0)
    for row in work.db.scalars(select(CareerRow)):
        for figure in ("played", "winnings"):
            due[row.show, row.person.address, figure] -= row.career[figure]
    yield from (f"{what} is short by {short}" for what, short in due.items() if short)


def every_record_is_mailed_and_verifies(work, people):
    attached = {
        (reader, part.get_content())
        for reader, inbox in people.inboxes.items()
        for mail in inbox.by_id.values()
        for part in mail.iter_attachments()
    }
    for episode in rows(work, Episode):
        if episode.phase == "final":
            record = as_file(record_of(work, episode))
            hosts = [] if episode.parent else [HOST.addr_spec]  # not told of a game beside another
            players = [] if episode.crowd else [seat.person.address for seat in episode.seats]
            for reader in hosts + players:
                if (reader, record) not in attached:
                    yield f"{reader} lacks the record of episode {episode.id}"
            if (verdict := _verify(record)).exit_code:
                yield f"episode {episode.id}: {verdict.exception}"


def _verify(record):
    with TemporaryDirectory() as folder:
        (file := Path(folder, "record.json")).write_bytes(record)
        return CliRunner().invoke(app, ["verify", str(file)])


def the_database_is_sound(work, people):
    is_a_file = work.db.get_bind().name == "sqlite"
    if is_a_file and (verdict := work.db.scalar(text("PRAGMA integrity_check"))) != "ok":
        yield verdict


CHECKS = (
    every_episode_is_final,
    every_reply_is_handled_once,
    every_reply_has_one_receipt,
    the_log_holds_the_entries_typed,
    the_log_holds_the_moves_typed,
    no_proposal_outlives_its_step,
    the_log_holds_the_hosts_word,
    nobody_is_defaulted,
    every_mail_arrives_under_its_own_id,
    no_mail_is_queued_twice,
    each_member_gets_each_post_once,
    the_members_play_every_quiz_and_home_game,
    each_set_is_made_once,
    the_leagues_count_each_result_once,
    every_record_is_mailed_and_verifies,
    the_database_is_sound,
)
