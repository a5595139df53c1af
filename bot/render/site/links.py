"""Where the site's pages are: within its folder, and on the web."""

from urllib.parse import quote

from bot.config import Config


def episode_url(config: Config, show: str, number: int) -> str | None:
    """None unless the config says where the site is served."""
    return _on_the_web(config, f"{episode_folder(show, number)}/index.html")


def standings_url(config: Config, show: str) -> str | None:
    return _on_the_web(config, f"standings.html#{quote(show)}")


def episode_folder(show: str, number: int) -> str:
    """Home games count down from -1."""
    return f"episodes/{_file_name(show)}-{'home' if number < 0 else ''}{number}"


def season_path(show: str, number: int) -> str:
    return f"seasons/{_file_name(show)}-{number}.html"


def players_path(show: str, page: int) -> str:
    """A page of a show's whole standings, counting from 1."""
    return f"standings/{_file_name(show)}/{page}.html"


def rules_path(page: str) -> str:
    return f"rules/{_file_name(page)}.html"


def _on_the_web(config: Config, path: str) -> str | None:
    return config.site.url + path if config.site.url else None


def _file_name(name: str) -> str:
    """Makes any show's name into a file name that needs no quoting in a link."""
    return quote(name, safe="").replace("%", "_")
