"""Undoes `format=flowed` (RFC 3676), which the standard library leaves alone."""

SHORTEST_WRAPPED = 50
"""A line that ends in a space though the next word would fit in this width was typed that way."""


def unflowed(text: str, delete_space: bool) -> str:
    paragraphs: list[tuple[int, list[str]]] = []
    above = ""
    for line in text.splitlines():
        bare = line.lstrip(">")
        depth, bare = len(line) - len(bare), bare.removeprefix(" ")
        if paragraphs and paragraphs[-1][0] == depth and _flows(above, bare):
            pieces = paragraphs[-1][1]
            pieces[-1] = above[:-1] if delete_space else above
            pieces.append(bare)
        else:
            paragraphs.append((depth, [bare]))
        above = bare
    return "\n".join(">" * depth + " " + "".join(pieces) for depth, pieces in paragraphs)


def _flows(above: str, line: str) -> bool:
    if not above.endswith(" ") or "-- " in (above, line) or not line:
        return False
    return len(above.encode()) + len(line.partition(" ")[0]) >= SHORTEST_WRAPPED
