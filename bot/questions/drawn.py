"""What an episode has taken from the bank."""

from bot.store.log import read_log
from bot.store.models import Episode
from bot.store.work import Work
from rules.engine.codec import load
from rules.engine.log import Drawn, Redrawn, Start
from rules.engine.questions import Question


def drawn_by(work: Work, episode: Episode) -> list[Question]:
    """Its qualifier and every draw, even those since thrown out or undone by a retake."""
    qualifier = load(Start, episode.opening).qualifier
    draws = (entry for entry in read_log(work, episode) if isinstance(entry, Drawn | Redrawn))
    return [*filter(None, [qualifier]), *(q for draw in draws for q in draw.questions)]
