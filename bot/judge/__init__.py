"""Rules a free-text answer right, wrong or doubtful. It does not raise, whatever was typed.

`steps` holds the order of the checks. `words` cuts text up, `spelling` compares two words,
`alignment` pairs an accepted answer's words with the given ones, and `shortfall` and `surplus`
weigh what is left over on each side. `people` rules on names, and `exact` on titles and lyrics.
`meaning` then checks that ruling against the `thesaurus`.
"""

from bot.judge.key import answer_key
from bot.judge.ruling import Ruling
from bot.judge.steps import judge

__all__ = ["Ruling", "answer_key", "judge"]
