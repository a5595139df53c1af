from tests.support.restoring import backups

__all__ = ["backups"]
