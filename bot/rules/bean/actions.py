"""What a player types to act: "attack with dagger", "shoot -1", "cut free", "other: swing from the lamp"."""

import re
from dataclasses import dataclass

from bot.rules import limits, names
from bot.rules.bean.fighters import Action
from bot.rules.errors import Refusal

HINT = (
    "Try `attack`, `attack with dagger`, `stun`, `shoot -1`, `dodge`, `flee`, `pass` or `other: swing from the lamp`."
)
VERBS: dict[str, Action] = {
    "attack": "attack",
    "fight": "attack",
    "hit": "attack",
    "stun": "stun",
    "shoot": "shoot",
    "throw": "shoot",
    "dodge": "dodge",
    "flee": "flee",
    "run": "flee",
    "pass": "pass",
    "wait": "pass",
}
# What each means at sea, and how the ships must lie for it.
SEA_VERBS: dict[str, tuple[Action, tuple[str, ...]]] = {
    "chase": ("attack", ("apart",)),
    "evade": ("flee", ("apart",)),
    "grapple": ("attack", ("alongside",)),
    "cut": ("flee", ("alongside", "grappled")),
    "board": ("attack", ("grappled",)),
    "ram": ("ram", ("alongside", "grappled")),
}
MODIFIERS = {"surprised": 2, "dodging": -1, "partially covered": -1, "mostly covered": -2, "completely covered": -3}
_MODIFIER = re.compile(rf"(?<!\S)([+-]\s*\d+)\b|\b({'|'.join(MODIFIERS)})\b", re.IGNORECASE)
_MOUNT = re.compile(r"(?:['’]s\s+|\b(?:at\s+)?(?:the\s+)?)\b(?:mount|steed|vehicle|ship)\b", re.IGNORECASE)


@dataclass(frozen=True)
class Said:
    action: Action
    verb: str = ""
    target: str = ""
    weapon: str = ""
    beans: int = 0
    at_mount: bool = False
    text: str = ""


def split_mount(text: str) -> tuple[str, bool]:
    """Part "Goblean 1's mount" into the rider's name, and whether the mount was meant."""
    rest, found = _MOUNT.subn("", text)
    return rest.strip(), bool(found)


def parse(phrase: str) -> Said:
    if other := re.fullmatch(r"(?is)other\b\s*:?\s*(.*)", phrase.strip()):
        if not other[1]:
            raise Refusal("Say what you try.", "For example, `other: swing from the lamp`.")
        return Said("other", text=" ".join(other[1].split()))
    word, _, rest = " ".join(phrase.replace("−", "-").split()).partition(" ")
    if word.lower() == "cast":
        raise Refusal("Spells have a command of their own.", "Use `/cast`.")
    verb = names.Index((each, each) for each in (*VERBS, *SEA_VERBS)).find(word, "action", HINT)
    action = VERBS.get(verb) or SEA_VERBS[verb][0]
    beans = sum(
        int(number.replace(" ", "")) if number else MODIFIERS[words.lower()]
        for number, words in _MODIFIER.findall(rest)
    )
    limits.at_most(abs(beans), limits.FIGURE, "bonus beans")
    rest, at_mount = split_mount(_MODIFIER.sub("", rest))
    if verb in SEA_VERBS or action not in ("attack", "stun", "shoot"):
        if beans or rest.lower() not in ("", "free", "away"):
            raise Refusal(f"“{verb}” takes nothing after it.", HINT)
        return Said(action, verb)
    if verb == "throw" and not re.search(r"(?i)\bwith\b", rest):
        rest = f"with {rest}"
    found = re.fullmatch(r"(?i)(?:at\s+)?(.*?)\s*(?:\bwith\b\s*(?:(?:an?|the|my)\s+)?(.*?)(?:\s+at\s+(.+))?)?", rest)
    assert found  # every part is optional
    if found[1] and found[3]:
        raise Refusal(f"That names two targets, “{found[1]}” and “{found[3]}”.")
    if found[2] == "":
        raise Refusal(f"{verb.title()} with what?", HINT)
    return Said(action, verb, found[1] or found[3] or "", found[2] or "", beans, at_mount)
