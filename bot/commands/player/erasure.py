"""Forgetting a person. Logs and events hold only seat numbers, so the games' records stay whole."""

from sqlalchemy import delete, or_, select, update

from bot.commands.player.mentions import FORMER_PLAYER, Mentions
from bot.commands.player.note_mentions import erase_from_notes
from bot.leagues.forgotten import erase_from_corrections
from bot.mail.notes_to_self import leave_note
from bot.referee.episodes import seat_at
from bot.store.models import Alias, InboxRow, Memo, OutboxRow, Person, Post, PostText, Token
from bot.store.pruning import blank_spent_posts
from bot.store.work import Work
from rules.engine.codec import map_strings

_ERASED = {kind: {"kind": f"{kind}_erased", "fields": {}} for kind in ("desk_recap", "desk_told")}


def erase(work: Work, person: Person) -> None:
    leave_note(work, "forgotten", person)
    aliases = work.db.scalars(select(Alias.address).filter_by(person_id=person.id)).all()
    addresses, stand_in = [person.address, *aliases], f"former-player-{person.id}.invalid"
    work.db.execute(delete(Alias).filter_by(person_id=person.id))
    work.db.execute(delete(OutboxRow).where(OutboxRow.recipient.in_(addresses)))
    work.db.execute(update(Token).where(Token.address.in_(addresses)).values(address=stand_in))
    _erase_raw_mail(work, addresses)
    _erase_passed_on(work, person)
    _erase_copies(work)
    erase_from_notes(work, person)
    _erase_from_our_mail(work, mentions := Mentions(person.name, addresses))
    _erase_from_posts(work, mentions)
    _erase_confirmations(work)
    erase_from_corrections(work, person)
    person.address, person.name = stand_in, FORMER_PLAYER
    person.timezone = person.away_since = person.away_until = person.endings = None


def _erase_raw_mail(work: Work, addresses: list[str]) -> None:
    """Anyone's reply may quote their name, in any encoding, so all that was handled goes too.

    The fingerprints stay, so that no mail can count a second time.
    """
    theirs = InboxRow.sender.in_(addresses)
    handled = InboxRow.state.in_(("helpful", "unhelpful", "ignored"))
    work.db.execute(update(InboxRow).where(theirs | handled, InboxRow.raw != b"").values(raw=b""))
    work.db.execute(update(InboxRow).where(theirs).values(sender="", state="ignored", note=None))


def _erase_passed_on(work: Work, person: Person) -> None:
    """Anyone's protest that has gone loses its text, since its facts are about to be blanked."""
    theirs = select(Token.token).filter_by(correspondent_id=person.id)
    work.db.execute(delete(OutboxRow).where(OutboxRow.token.in_(theirs)))
    for row in work.db.scalars(select(OutboxRow).filter_by(template="notice")):
        if row.facts.get("kind") == "protest" and row.episode:
            fields, row.text = row.facts["fields"], None
            if seat_at(row.episode, fields["seat"]).person is person:
                row.facts = row.facts | {"fields": fields | {"lines": []}}


def _erase_copies(work: Work) -> None:
    """In a recap a name may be escaped, and so not be found. A host's words may repeat theirs."""
    for row in work.db.scalars(select(OutboxRow).filter_by(template="desk")):
        answers = row.facts.get("answers", [])
        kept = [_ERASED.get(each["kind"], each) for each in answers]
        if kept != answers:
            row.text, row.facts = None, row.facts | {"answers": kept}


def _erase_from_our_mail(work: Work, mentions: Mentions) -> None:
    """A mail that may yet be worded keeps its facts."""
    gone = OutboxRow.state.in_(("sent", "bounced"))
    work.db.execute(update(OutboxRow).where(gone).values(facts={}))
    words = (mentions.name, *mentions.addresses)
    named = or_(*(OutboxRow.text.contains(word, autoescape=True) for word in words))
    named |= OutboxRow.subject.contains(mentions.name, autoescape=True)
    for row in work.db.scalars(select(OutboxRow).where(named | ~gone)):
        worded = [row.subject, row.text, row.note]
        row.subject, row.text, row.note = map_strings(worded, mentions.out_of_text)
        row.facts = mentions.out_of_facts(row.facts)


def _erase_from_posts(work: Work, mentions: Mentions) -> None:
    blank_spent_posts(work, work.now)
    for post in work.db.scalars(select(Post)):
        post.facts = mentions.out_of_facts(post.facts)
    for shared in work.db.scalars(select(PostText)):
        shared.text = mentions.out_of_text(shared.text)


def _erase_confirmations(work: Work) -> None:
    """Whatever waits to be confirmed may name them."""
    work.db.execute(update(Token).where(Token.pending.is_not(None)).values(pending=None))
    work.db.execute(delete(Memo).filter_by(key="shell"))
