"""Fills in the templates under templates/setup/."""

import json
from functools import partial

from bot.render.environments import environment

_ENVIRONMENT = environment("setup", None)
# For printable text, whole numbers and lists of them, JSON's spelling is also TOML's.
_ENVIRONMENT.filters["toml"] = partial(json.dumps, ensure_ascii=False)


def render_template(template: str, **facts: object) -> str:
    return _ENVIRONMENT.get_template(f"setup/{template}.j2").render(facts)
