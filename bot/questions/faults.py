"""Why a question was not taken, and the limits on questions.

Each reason is worded by the macro `bank_<reason>` in templates/desk/question_faults.j2.
"""

from bot.sheets.faults import BadRow

MOST_QUESTIONS = 200_000
"""In one file, counting bad rows."""
LONGEST_TEXT = 2_000
MOST_LISTED = 26
"""Options, clues or other answers. Options are lettered."""


class BadQuestion(BadRow):
    """One question cannot be played as it stands."""
