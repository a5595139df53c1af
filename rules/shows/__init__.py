"""The shows that come with Buzzpost, by name."""

from rules.api import Show
from rules.shows.big_risk import BIG_RISK
from rules.shows.dealers_choice import DEALERS_CHOICE
from rules.shows.high_survivor import HIGH_SURVIVOR
from rules.shows.net_poker import NET_POKER
from rules.shows.poker_dice import POKER_DICE
from rules.shows.quiz import QUIZ
from rules.shows.top_up_blackjack import TOP_UP_BLACKJACK
from rules.shows.video_slot import VIDEO_SLOT

_SHOWS = (
    NET_POKER,
    DEALERS_CHOICE,
    BIG_RISK,
    TOP_UP_BLACKJACK,
    HIGH_SURVIVOR,
    VIDEO_SLOT,
    POKER_DICE,
    QUIZ,
)
SHOWS: dict[str, Show] = {show.name: show for show in _SHOWS}
