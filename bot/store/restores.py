"""How far the recovery from a restore has got."""

from bot.store.work import Work


def is_recovering(work: Work) -> bool:
    """Until the mail since the backup has been read, we may not know who has left."""
    memo = work.recall("restore")
    return memo is not None and memo["stage"] != "done"


def back_of_the_bank(work: Work) -> int:
    """Questions drawn after this point wait for all others, even those of another theme."""
    return int((work.recall("restore") or {}).get("bank_from", 0))
