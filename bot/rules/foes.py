"""A list of foes as a GM types it: "3 gobleans with clubs and shields, 2 b'norks on horses, clod size 4"."""

import re
from dataclasses import dataclass

from bot.rules import limits, names
from bot.rules.errors import Refusal

_NUMBERS = dict(zip("one two three four five six seven eight nine ten".split(), range(1, 11), strict=True))  # noqa: SIM905
_NUMBERS |= {"a": 1, "an": 1}
_NUMBER = rf"(?:\d+|(?:{'|'.join(_NUMBERS)})\b)"
_LEADING = re.compile(rf"({_NUMBER})(?:\s*[x×](?=\s))?\s*(.+)", re.IGNORECASE)
_TRAILING = re.compile(r"(.+?)\s+[x×]\s*(\d+)", re.IGNORECASE)
_SIZE = re.compile(r"\s*\(?\b(?:of\s+)?(?:size|body)\s*(\d+)\)?", re.IGNORECASE)
_KIT = re.compile(r"\s+(?:with|on|in)\s+", re.IGNORECASE)
_AND = re.compile(r"\s+(?:and|&|\+)\s+", re.IGNORECASE)
_COUNTED = re.compile(r"(?:\d|(?:two|three|four|five|six|seven|eight|nine|ten)\b)", re.IGNORECASE)
_THE = re.compile(r"^the\s+", re.IGNORECASE)
_HINT = "List them with commas between, each as a number and a name. `with` gives them gear."


@dataclass(frozen=True)
class Foes:
    name: str
    count: int | None = None  # None if the GM gave no number
    size: int | None = None
    kit: tuple[str, ...] = ()

    def how_many(self, creature: str, example: str) -> int:
        """With no number it is one, unless the creature was named in the plural."""
        typed = names.key(self.name)
        if self.count is None and typed != names.key(creature) and typed.endswith("s"):
            raise Refusal(f"How many {self.name}?", f"Give a number, as in `{example}`.")
        return self.count or 1


def within_limit(monsters: int) -> int:
    return limits.at_most(monsters, limits.FOES, "monsters in one fight")


def parse(text: str) -> list[Foes]:
    found = [_group(group) for part in names.split_list(text) for group in _groups(part)]
    if not found:
        raise Refusal("Name at least one foe.", _HINT)
    within_limit(sum(foes.count or 1 for foes in found))
    return found


def _groups(part: str) -> list[str]:
    """Split at "and", unless it goes on with a kit: "gobleans with clubs and shields" is one group."""
    groups: list[str] = []
    for piece in _AND.split(re.sub(r"(?i)^and\s+", "", part)):
        if groups and _KIT.search(groups[-1]) and not _COUNTED.match(piece):
            groups[-1] += f" with {piece}"
        else:
            groups.append(piece)
    return groups


def _group(text: str) -> Foes:
    size = None
    if sized := _SIZE.search(text):
        size = limits.at_most(int(sized[1]), limits.FIGURE, "for a size")
        text = text[: sized.start()] + text[sized.end() :]
    name, *kit = _KIT.split(_THE.sub("", text.strip()))
    count = None
    if found := _LEADING.fullmatch(name):
        count, name = _NUMBERS.get(found[1].lower()) or int(found[1]), found[2]
    elif found := _TRAILING.fullmatch(name):
        count, name = int(found[2]), found[1]
    if count == 0:
        raise Refusal(f"“{text}” is no foes at all.", _HINT)
    return Foes(name, count, size, tuple(re.sub(r"(?i)^(?:an?|the)\s+", "", each) for each in kit))
