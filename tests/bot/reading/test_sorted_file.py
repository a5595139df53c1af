import pytest

from bot.judge import thesaurus
from bot.reading import dictionary
from bot.reading.sorted_file import look_up, mapped


@pytest.mark.parametrize("path", [dictionary.PATH, thesaurus.PATH], ids=lambda path: path.name)
def test_a_shipped_list_is_sorted_and_its_lines_are_found(path):
    rows = [line.partition(" ") for line in path.read_text("ascii").splitlines()]
    keys = [key for key, _, _ in rows]
    assert keys == sorted(set(keys))
    with mapped(path) as lines:
        for key, _, rest in [*rows[::499], rows[-1]]:
            assert look_up(lines, key) == rest
        for absent in ("", " ", "femu", "femur x", "~", "é", "a\nb"):
            assert look_up(lines, absent) is None


def test_names_and_ordinary_words_are_told_apart():
    assert dictionary.is_name("einstein") and not dictionary.is_ordinary("einsteen")
    assert dictionary.is_ordinary("gable") and not dictionary.is_name("gabled")
