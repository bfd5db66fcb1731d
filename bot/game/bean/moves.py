"""The tracker's More button: the moves that have no button of their own, and the items that a fight has a use for."""

from bot.game import combat, items, who
from bot.game.bean import declaring, stage
from bot.game.bean.stage import BeanTable
from bot.game.cards import Button, Card, Control, Menu, Option, Question
from bot.rules import names
from bot.rules.bean.fighters import Fighter
from bot.rules.bean.gear import Shift, Tend

_MOVES = ("stun", "dodge", "pass")
_HINT = "**Stun** knocks out and does not wound. **Dodge** makes you harder to shoot."


def offer(table: BeanTable) -> Card:
    fighter = declaring.tapper(table)
    ref = who.ref(fighter)
    controls: list[Control] = [Button(each.title(), "bean.move", (ref, each), "tracker") for each in _MOVES]
    if uses := _uses(table, fighter):
        controls.append(Menu("Use an item", "bean.use", uses, (ref,), "tracker"))
    raise Question(f"What does {fighter.name} do?", *controls, hint=_HINT)


def _uses(table: BeanTable, fighter: Fighter) -> list[Option]:
    """Each value is how the item is used, a bar, and its name."""
    hurt = [each for each in stage.battle(table).friends(fighter) if each.hp < each.max_hp and not each.dead]
    options: dict[str, str] = {}
    for item in fighter.items:
        key = names.key(item.name)
        if isinstance(item.use, Tend):
            options |= {f"{who.ref(each)}|{key}": f"{item.name} on {each.name}" for each in hurt}
        elif isinstance(item.use, Shift):
            options |= {f"{form}|{key}": f"{item.name}: {form}" for form in item.use.forms if form != item.form}
    return [Option(label, value) for value, label in options.items() if len(value) <= 100]


def move(table: BeanTable, name: str, what: str) -> Card:
    card = combat.act(table, what, name=name)
    card.replaces = True
    return card


def use(table: BeanTable, name: str, picked: str) -> Card:
    how, _, item = picked.rpartition("|")
    return items.use(table, item, how, name)
