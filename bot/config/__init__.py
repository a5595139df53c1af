"""The host's config file, checked on load."""

from bot.config.loading import load_config
from bot.config.sections import Bot, Config
from bot.config.servers import Server

__all__ = ["Bot", "Config", "Server", "load_config"]
