"""The host's commands that write to the players or the list: `say`, and the digest."""

from bot.commands.arguments import the_episode, without_filler
from bot.commands.command import Confirmed, Extent, Who, host_command
from bot.commands.finder import AUDIENCE
from bot.commands.order import Declined, Order, answer
from bot.mail.outbox import exchange_token, post
from bot.mail.scrubbing import without_tokens
from bot.referee.episodes import episode_facts
from bot.render import digest
from bot.store.work import Work
from rules.engine.codec import Json

LONGEST_MESSAGE = 10_000


@host_command(
    "say",
    "people",
    Who.ANY_HOST,
    "tell",
    takes="&<audience> <anything>",
    extent=Extent.MAIL,
    confirmed=Confirmed.ALWAYS,
)
def say(work: Work, order: Order) -> Json:
    to = AUDIENCE.match(order.words)
    assert to, "it fitted `takes`"
    text = order.words[to.end() :].strip()
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise Declined("what_to_say", limit=LONGEST_MESSAGE)
    text = without_tokens(work, text)
    facts = {"kind": "message", "fields": {"lines": text.splitlines()}}
    if to[1].lower() == "list":
        order.confirm("say", lines=text.splitlines())
        post(work, work.config.bot.list_address, "word", facts)
        return answer("said", episode=None)
    episode = the_episode(work, order, to[2] or "")
    listeners = [seat.person for seat in episode.seats if seat.state != "withdrawn"]
    if not listeners:
        raise Declined("no_players", episode=episode_facts(episode))
    for person in listeners:
        token = exchange_token(work, "player", person.address, person, episode)
        post(work, person.address, "word", facts, token=token)
    return answer("said", episode=episode_facts(episode))


@host_command("digest", "people", Who.ANY_HOST, "preview digest", only_asks=True)
def preview_digest(work: Work, order: Order) -> Json:
    return answer("digest", digest=_digest(work, order))


@host_command("post digest", "people", Who.ANY_HOST, "send digest")
def post_digest(work: Work, order: Order) -> Json:
    _digest(work, order)
    digest.post_digest(work)
    return answer("digest_posted")


def _digest(work: Work, order: Order) -> Json:
    if without_filler(order.words):
        raise Declined("not_understood", words=order.words)
    if facts := digest.news(work):
        return facts
    raise Declined("no_news")
