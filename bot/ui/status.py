"""How someone is doing, in the same words on every card."""

from bot.game import text
from bot.game.cards import Line
from bot.rules.beings import Being


def hp(being: Being) -> str:
    figures = f"HP {being.hp}/{being.max_hp}".replace("-", "−")
    return figures if being.standing else f"{figures}, {text.bold(being.health)}"


def effects(being: Being, now: int) -> list[Line]:
    return [text.small("✨ " + ", ".join([effect.label(now) for effect in being.effects]))] if being.effects else []
