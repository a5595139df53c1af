import subprocess
import sys

IMPORT_ALL = """
import importlib, pkgutil, sys
import bot.reading
for module in pkgutil.walk_packages(bot.reading.__path__, "bot.reading."):
    importlib.import_module(module.name)
print(*sys.modules)
"""
BANNED = (
    *("sqlalchemy", "sqlite3", "aiosqlite", "aioimaplib", "aiosmtplib", "requests", "authlib"),
    *("bot.store", "bot.config", "bot.mail.imap", "bot.mail.smtp", "bot.mail.inbox"),
)


def test_reading_imports_no_database_and_no_network():
    run = subprocess.run([sys.executable, "-c", IMPORT_ALL], capture_output=True, check=True)
    loaded = run.stdout.decode().split()
    assert "bot.reading.mail" in loaded
    assert [name for name in loaded if name.startswith(BANNED)] == []
