"""From an episode's announcement to its seating."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import func, select

from bot.audience.posts import publish
from bot.fairness.sealing import commitment_of, new_secret
from bot.fairness.terms import terms_of
from bot.mail.outbox import post, tell_hosts, token_for
from bot.referee import auctions, host_news, league, notes, playing_hosts, steps, timers
from bot.referee.episodes import EXHIBITION
from bot.referee.host_words import Comments, with_comments
from bot.referee.journal import Journal, announce
from bot.referee.numbering import next_number
from bot.referee.turn_moves import proposals_ended
from bot.referee.waiting_entries import drop_waiting_entries
from bot.shows import SHOWS
from bot.store.log import write_entry
from bot.store.models import Entrant, Episode, Person, SeatRow, Timer
from bot.store.work import Work
from rules.engine.asks import Ask
from rules.engine.casting import Casting
from rules.engine.codec import Json, dump, dump_asks, load
from rules.engine.events import Event
from rules.engine.league import Career
from rules.engine.log import Pace, Start
from rules.engine.show import Settings, Show


@dataclass(frozen=True)
class Opened(Event):
    commitment: str


def create_episode(
    work: Work,
    show: Show,
    settings: Settings,
    theme: str | None = None,
    pace: Pace = "written",
    exhibition: bool = False,
) -> Episode:
    """Creates an episode. Follow it with `open_entries` or `seat_directly`."""
    number = next_number(work, show.name)
    jackpot, carried = league.jackpot(work, show.name), league.carried(work, show.name)
    settings = auctions.sized_for_audience(work, settings)
    start = Start((), show.revision, dump(settings), jackpot, theme, carried=carried, pace=pace)
    champion = league.career(work, show.name, league.champion(work, show.name))
    if exhibition:
        start, champion = replace(start, jackpot=None, exhibition=True), Career()
    secret, random_org = new_secret(work)
    episode = Episode(
        show=show.name,
        title=show.title + EXHIBITION * exhibition,
        number=number,
        phase="qualifying",
        secret=secret,
        terms=terms_of(show.name, number, start, champion),
        random_org=random_org,
        opening=dump(start),
    )
    announce(work, work.add(episode), Opened(commitment_of(episode)))
    return episode


def open_entries(work: Work, episode: Episode) -> None:
    """A show with open entry has no qualifying, and goes straight to its first step."""
    if casting(episode).is_open:
        _seat(work, episode, [], opening(episode), {})
        return
    draw_qualifier(work, episode)
    call_for_entries(work, episode, timers.set_timer(work, episode, "qualifying"))


def draw_qualifier(work: Work, episode: Episode) -> None:
    if need := casting(episode).need:
        (qualifier,) = steps.draw_questions(work, episode, need)
        episode.opening = dump(replace(opening(episode), qualifier=qualifier))


def opening(episode: Episode) -> Start:
    return load(Start, episode.opening)


def settings_of(episode: Episode) -> Settings:
    return SHOWS[episode.show].settings.model_validate(episode.opening["settings"])


def casting(episode: Episode) -> Casting:
    return SHOWS[episode.show].casting(settings_of(episode))


def entry_ask(episode: Episode) -> Ask[Any]:
    return casting(episode).ask(opening(episode))


def entrants(work: Work, episode: Episode) -> list[Entrant]:
    """The entrants, in order of arrival."""
    found = work.db.scalars(select(Entrant).filter_by(episode_id=episode.id))
    return sorted(found, key=lambda entrant: entrant.entry["arrival"])


def entrants_short(work: Work, episode: Episode) -> int:
    entered = work.db.scalar(select(func.count(Entrant.person_id)).filter_by(episode_id=episode.id))
    seated = league.defender(work, episode) is not None
    return max(SHOWS[episode.show].fewest_seats - seated - (entered or 0), 0)


def entry_facts(work: Work, episode: Episode) -> dict[str, Json]:
    """What anyone may know of how to enter."""
    champion = league.defender(work, episode)
    return {
        "ask": dump_asks({"entry": entry_ask(episode)})[0],
        "places": SHOWS[episode.show].most_seats - (champion is not None),
        **_at_stake(work, episode, champion),
        "commitment": commitment_of(episode),
        "beside": episode.parent
        and {"title": episode.parent.title, "number": episode.parent.number},
    }


def _at_stake(work: Work, episode: Episode, champion: Person | None) -> dict[str, Json]:
    """The title and the jackpot that it is played for."""
    jackpot = episode.opening["jackpot"]
    if jackpot is None and not episode.exhibition:
        jackpot = episode.opening["settings"].get("starting_jackpot")
    return {
        "champion": champion and champion.name,
        "streak": league.career(work, episode.show, champion).streak,
        "jackpot": jackpot,
    }


def call_for_entries(work: Work, episode: Episode, timer: Timer, again: bool = False) -> None:
    facts = entry_facts(work, episode) | {"again": again}
    facts |= notes.for_announcement(work, episode, again)
    playing = {seat.person_id for seat in episode.parent.seats} if episode.parent else set()
    publish(work, "call", "announcement", facts, episode, timer=timer, without=playing)


def tell_entrant(work: Work, episode: Episode, person: Person, template: str, facts: Json) -> None:
    token = token_for(work, "entrant", person.address, episode)
    post(work, person.address, template, facts, token=token)


def close_entries(work: Work, episode: Episode) -> None:
    """With too few entrants, extend once, and then ask the host."""
    timers.clear_timers(work, episode)
    short = entrants_short(work, episode)
    if not short or not casting(episode).waits_for_players:
        _seat_the_best(work, episode)
    elif episode.entries_extended:
        tell_hosts(work, "too_few", episode, short=short)
    else:
        episode.entries_extended = True
        call_for_entries(work, episode, timers.set_timer(work, episode, "qualifying"), again=True)


def seat_directly(work: Work, episode: Episode, players: Sequence[Person]) -> None:
    """Seats the players in this order, except that a returning champion is always first."""
    champion = league.defender(work, episode)
    stakes = _at_stake(work, episode, champion if champion in players else None)
    facts = stakes | {"commitment": commitment_of(episode)} | notes.publish(work, episode)
    publish(work, "news", "starting", facts, episode)
    _seat(work, episode, sorted(players, key=lambda p: p is not champion), opening(episode), {})


def _seat_the_best(work: Work, episode: Episode) -> None:
    drop_waiting_entries(work, episode)
    entered = entrants(work, episode)
    start = replace(opening(episode), entries=tuple(entrant.entry["move"] for entrant in entered))
    best_first = [entered[index] for index in casting(episode).ranked(start)]
    champion = league.defender(work, episode)
    line = [*filter(None, [champion]), *(entrant.person for entrant in best_first)]
    players = line[: SHOWS[episode.show].most_seats]
    alternates = [entrant for entrant in best_first if entrant.person not in players]
    for rank, entrant in enumerate(alternates, 1):
        entrant.alternate = rank
    own_news = {each.person_id: _proposal_ended(episode, each) for each in entered if each.proposal}
    preface = notes.publish(work, episode)
    start = _seat(work, episode, players, start, own_news)
    host_news.tell_seating(work, episode)
    seated = casting(episode).result(start)
    comments = Comments(work, episode.show, [start.qualifier]).on(seated)
    result = with_comments(auctions.short_result(seated), comments)
    bid_again = not players and _auction_again(work, episode, len(entered))
    for entrant in entered:
        if entrant.person not in players and entrant.person.proved:
            facts = {
                "result": result,
                "entry": entrant.entry["move"],
                "own_news": own_news.get(entrant.person_id),
                "alternate": entrant.alternate,
                "bid_again": bid_again,
            }
            tell_entrant(work, episode, entrant.person, "not_seated", facts | preface)


def _proposal_ended(episode: Episode, entrant: Entrant) -> Json:
    taken = ["entry"] if entrant.entry == entrant.proposal else []
    return proposals_ended({"entry": entry_ask(episode)}, {"entry": entrant.entry["move"]}, taken)


def _seat(
    work: Work, episode: Episode, players: Sequence[Person], start: Start, own_news: dict[int, Json]
) -> Start:
    """Begin play. Returns the log's first entry."""
    episode.phase = "playing"
    episode.seats = [SeatRow(seat=n, person=person) for n, person in enumerate(players, 1)]
    careers = tuple(league.brought_to(work, episode, person) for person in players)
    write_entry(work, episode, start := replace(start, careers=careers))
    playing_hosts.declare(work, episode)
    seats = range(1, len(players) + 1)
    steps.advance(work, episode, Journal(work, episode), seats, own_news=own_news)
    _open_audience_game(work, episode)
    return start


def _open_audience_game(work: Work, episode: Episode) -> None:
    if games := SHOWS[episode.show].audience_games(settings_of(episode)):
        show = SHOWS[games[(episode.number - 1) % len(games)]]
        _open_auction(work, show, work.config.settings(show), episode, episode.live)


def _auction_again(work: Work, tied: Episode, bidders: int) -> bool:
    show = SHOWS[tied.show]
    if settings := auctions.with_wider_range(work, show, settings_of(tied), bidders):
        _open_auction(work, show, settings, tied.parent, tied.live)
    return settings is not None


def _open_auction(
    work: Work, show: Show, settings: Settings, beside: Episode | None, live: bool
) -> None:
    auction = create_episode(work, show, settings)
    auction.parent, auction.live = beside, live
    open_entries(work, auction)
