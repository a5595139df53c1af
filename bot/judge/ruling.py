"""Every ruling that the judge can make. templates/parts/reasons.j2 puts each into words."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Ruling:
    right: bool
    """If not `sure`, this is only the likelier ruling. It stands if the host does not rule."""
    sure: bool = True
    why: str = ""

    @property
    def rank(self) -> int:
        """Rises from surely wrong, through the two proposals, to surely right."""
        return 2 + self.sure if self.right else 1 - self.sure


def best(*rulings: Ruling) -> Ruling:
    """The most favourable ruling, and the first of equals. Any finding beats UNKNOWN."""
    return max(rulings, key=lambda found: (found != UNKNOWN, found.rank))


def worst(*rulings: Ruling) -> Ruling:
    return min(rulings, key=lambda found: found.rank)


RIGHT_OPTION = Ruling(True, True, "right_option")
ACCEPTED = Ruling(True, True, "accepted")
SAME_WORDS = Ruling(True, True, "same_words")
IN_A_SENTENCE = Ruling(True, True, "in_a_sentence")
TYPO = Ruling(True, True, "typo")
SURNAME = Ruling(True, True, "surname")
SHORT_FORM = Ruling(True, True, "short_form")
SYNONYM = Ruling(True, True, "synonym")

LIKELY_TYPO = Ruling(True, False, "likely_typo")
INITIALS = Ruling(True, False, "initials")
MOST_OF_IT = Ruling(True, False, "most_of_it")
EXTRA_WORDS = Ruling(True, False, "extra_words")
LIKELY_SYNONYM = Ruling(True, False, "likely_synonym")
NARROWER = Ruling(True, False, "narrower")
OTHER_BRIDGE = Ruling(True, False, "other_bridge")

TYPO_OR_OTHER_WORD = Ruling(False, False, "typo_or_other_word")
PART_OF_IT = Ruling(False, False, "part_of_it")
PARTLY_DIFFERENT = Ruling(False, False, "partly_different")
CHANGED_MEANING = Ruling(False, False, "changed_meaning")
MAYBE_SEVERAL = Ruling(False, False, "maybe_several")
OTHER_ORDER = Ruling(False, False, "other_order")
OTHER_FORENAME = Ruling(False, False, "other_forename")
OTHER_UNIT = Ruling(False, False, "other_unit")
OWN_WORDS = Ruling(False, False, "own_words")
TOO_LONG = Ruling(False, False, "too_long")
SAME_ROOT = Ruling(False, False, "same_root")
RELATED = Ruling(False, False, "related")
MAYBE_OTHER_THING = Ruling(False, False, "maybe_other_thing")
NOT_THE_WORD = Ruling(False, False, "not_the_word")
REPEATS_THE_QUESTION = Ruling(False, False, "repeats_the_question")
HALF_A_BRIDGE = Ruling(False, False, "half_a_bridge")
UNKNOWN = Ruling(False, False, "unknown")

WRONG_OPTION = Ruling(False, True, "wrong_option")
KNOWN_WRONG = Ruling(False, True, "known_wrong")
NOT_EXACT = Ruling(False, True, "not_exact")
NEGATION = Ruling(False, True, "negation")
SEVERAL = Ruling(False, True, "several")
NEIGHBOUR = Ruling(False, True, "neighbour")
OTHER_NUMBER = Ruling(False, True, "other_number")
OTHER_PERSON = Ruling(False, True, "other_person")
NAME_INCOMPLETE = Ruling(False, True, "name_incomplete")
OTHER_THING = Ruling(False, True, "other_thing")
NO_BRIDGE = Ruling(False, True, "no_bridge")
NO_WORD = Ruling(False, True, "no_word")
NO_ANSWER = Ruling(False, True, "no_answer")
