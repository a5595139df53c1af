"""The host's config file, checked on load."""

from bot.config.loading import load_config
from bot.config.sections import Bot, Config, Times, zone_named
from bot.config.servers import Imap, Server
from bot.config.values import TYPED_ADDRESS, describe_faults

__all__ = [
    "TYPED_ADDRESS",
    "Bot",
    "Config",
    "Imap",
    "Server",
    "Times",
    "describe_faults",
    "load_config",
    "zone_named",
]
