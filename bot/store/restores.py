"""How far the recovery from a restore has got."""

from bot.store.work import Work


def is_recovering(work: Work) -> bool:
    """Until the mail since the backup has been read, we may not know who has left."""
    return bool(work.recall("restore").get("stage", "done") != "done")


def back_of_the_bank(work: Work) -> int:
    """Questions drawn after this point wait for all others, even those of another theme."""
    return int(work.recall("restore").get("bank_from", 0))
