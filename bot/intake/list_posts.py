"""Whether our posts reach the list. The host hears at most once of each post that may not have.

Anyone can forge a list's notice. So a notice counts only for a recent post of ours that has not
come back from the list, changes nothing in play, and has none of its words passed on.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sqlalchemy import select

from bot.addresses import GMAIL
from bot.config import Config
from bot.mail.bounce_reports import Report
from bot.mail.message import Incoming
from bot.mail.outbox import tell_hosts
from bot.reading.parsed import ParsedMail
from bot.store.models import QUEUED, OutboxRow
from bot.store.work import Work
from rules.engine.codec import dump, load

_RECENT = timedelta(days=14)
"""How long a moderator may take to refuse a post, and still be heard."""
_BETWEEN_LOOKS = timedelta(minutes=1)
_LIST_ROBOTS = ("{}-bounces", "{}-owner", "{}-request", "{}-admin", "owner-{}", "sympa", "listserv")
_HELD = ("being held", "moderator approval", "for approval", "to the moderator")
_CAUSES = {
    "not_a_member": ("not from a list member", "non-member", "not subscribed", "not a member"),
    "moderated": ("moderated member", "moderated list", "emergency moderation"),
    "too_large": ("maximum size", "too big", "too large"),
    "dmarc": ("dmarc",),
    "moderator": ("rejected by the list moderator",),
}


@dataclass
class PostWatch:
    """Posts are known by their ids in the outbox."""

    seen_sent: dict[int, datetime] = field(default_factory=dict)
    """After an outage, this is long after the post was queued."""
    returned: set[int] = field(default_factory=set)
    reported: set[int] = field(default_factory=set)
    silent: bool = False
    """The host knows that posts are not coming back, and none has since."""
    looked_at: datetime | None = None

    def is_awaiting(self, post: OutboxRow) -> bool:
        return post.id not in self.returned | self.reported


def heed_the_list(work: Work, parsed: ParsedMail) -> None:
    """For mail that gets no answer: it may be the copy of a post, or word that one failed."""
    mail, failure = parsed.headers, failure_in(parsed, work.config.bot.list_address)
    if not failure and not is_a_list_post(mail):
        return
    watch = _recall(work)
    words = _words_of(parsed) if failure else mail.subject.lower()
    recent = _recent_posts(work)[::-1]  # of posts with one subject, the newest is the likeliest
    by_id = [post for post in recent if post.message_id.encode() in mail.raw]
    named = by_id or [post for post in recent if _has_its_subject(words, post)]
    if failure == ("bounced", "limit"):
        named = [post for post in named if post.state != QUEUED]  # that one will go again
    if failure and (post := next(filter(watch.is_awaiting, named), None)):
        _report(work, watch, post, *failure)
    elif named and not failure:
        watch.returned.add(next((p for p in named if p.id not in watch.returned), named[0]).id)
        watch.silent = False
    work.remember("list_posts", **dump(watch))


def miss_the_copies(work: Work) -> None:
    """A list may hold or drop a post without a word, and then its silence is the only sign.

    Some lists and mailboxes never return a copy, so this is said once, until one does come back.
    """
    patience = work.config.bot.list_copy_within
    if not patience or not work.config.bot.list_address or _is_at_gmail(work.config):
        return
    watch = _recall(work)
    if watch.looked_at and abs(work.now - watch.looked_at) < _BETWEEN_LOOKS:
        return
    posts = _recent_posts(work)
    watch.looked_at = work.now
    watch.returned &= {post.id for post in posts}
    watch.reported &= {post.id for post in posts}
    sent = [post for post in posts if post.state == "sent"]
    watch.seen_sent = {post.id: watch.seen_sent.get(post.id, work.now) for post in sent}
    # A post that came back shows that whatever stopped the earlier ones is mended.
    since_mended = (post for post in sent if post.id > max(watch.returned, default=0))
    for post in filter(watch.is_awaiting, since_mended):
        if not watch.silent and work.now - watch.seen_sent[post.id] >= patience:
            _report(work, watch, post, "missing", "silence")
            watch.silent = True
    work.remember("list_posts", **dump(watch))


def _is_at_gmail(config: Config) -> bool:
    """It never shows a sender the list's copy of their own post, so silence means nothing."""
    domain = config.bot.address.rpartition("@")[2]
    return domain in GMAIL or config.imap.host.lower().removeprefix("imap.") in GMAIL


def _recall(work: Work) -> PostWatch:
    return load(PostWatch, work.recall("list_posts"))


def _recent_posts(work: Work) -> list[OutboxRow]:
    """Even those still queued, since a copy can come back before its sending is recorded."""
    posts = select(OutboxRow).filter_by(recipient=work.config.bot.list_address)
    recent = posts.where(OutboxRow.state.in_(("sent", QUEUED)), OutboxRow.subject.is_not(None))
    recent = recent.where(OutboxRow.try_at > work.now - _RECENT)
    return list(work.db.scalars(recent.order_by(OutboxRow.id)))


def _has_its_subject(words: str, post: OutboxRow) -> bool:
    """Some providers replace a Message-ID, and some notices quote only the subject."""
    return all(part.lower() in words for part in (post.subject, post.token) if part)


def _report(work: Work, watch: PostWatch, post: OutboxRow, fate: str, cause: str) -> None:
    watch.reported.add(post.id)
    bot = work.config.bot
    about = {"subject": post.subject, "list": bot.list_address, "bot": bot.address}
    tell_hosts(work, "list_post", post.episode, fate=fate, cause=cause, post=post.template, **about)


def is_a_list_post(mail: Incoming) -> bool:
    """Rather than a member's reply to one."""
    return any(map(mail.has, ("list-id", "list-post"))) and not mail.has("in-reply-to")


def failure_in(parsed: ParsedMail, list_address: str | None) -> tuple[str, str] | None:
    """What became of a post and why, as the macros `list_fate` and `list_fix` know them."""
    if not list_address:
        return None
    mail = parsed.headers
    name, _, domain = list_address.partition("@")
    # Sympa words its own notices as bounces, and they say more than a mail server's.
    if mail.sender not in (f"{robot.format(name)}@{domain}" for robot in _LIST_ROBOTS):
        if not (report := Report(mail)).failed_for(list_address):
            return None
        return "bounced", "limit" if report.is_of_a_sending_limit else "address"
    words = _words_of(parsed)
    causes = (cause for cause, phrases in _CAUSES.items() if any(p in words for p in phrases))
    return "held" if any(p in words for p in _HELD) else "refused", next(causes, "unknown")


def _words_of(mail: ParsedMail) -> str:
    """Its subject and its own text, unwrapped and in lower case."""
    return " ".join(f"{mail.headers.subject} {mail.body.text}".lower().split())
