"""The lists behind a fight's Powers and More buttons, and standing orders."""

import re

from bot.game import combat, library, text, who
from bot.game.bass import acting, chances, checking, declaring, magic, stage, telling
from bot.game.bass.stage import BassTable
from bot.game.cards import Button, Card, Control, Form, Line, Menu, Option, Question
from bot.rules import names
from bot.rules.bass import actions, arms, checks, reactions
from bot.rules.bass.damage import SPOTS
from bot.rules.bass.fighters import Character, Fighter, Order
from bot.rules.bass.powers import Power, Spell, Technique
from bot.rules.bass.scene import Scene
from bot.rules.errors import Refusal

_REACTIONS = {
    "best": "the better of dodge and parry, while FC lasts",
    "dodge": "dodge where that is possible",
    "parry": "parry where that is possible",
    "none": "none, saving the FC",
    "ask": "ask each time",
}
_NOTES = {
    "throw": "The weapon in your hand, or a pebble",
    "grapple": "Wrestling against theirs. The held can't dodge or move",
    "takedown": "Put whoever you hold on the ground",
    "escape": "Break free of a hold",
    "sprint": "Close with a foe, or get clear",
    "cover": "Shots and rays at you must beat a difficulty",
    "wake": "Shake a friend awake",
    "douse": "Beat out the flames",
    "release": "End a stance, Focus or hold. It is free",
    "retrieve": "Gather your insects in",
    "flee": "Leave the fight",
}
_NEEDS_WORDS = ("technique", "cast", "use", "other")


def possible(scene: Scene, fighter: Fighter) -> list[str]:
    """The plain actions that would not be refused."""
    found = []
    for verb, order in actions.PLAIN.items():
        try:
            if verb not in _NEEDS_WORDS:
                actions.prepare(scene, fighter, order)
                found.append(verb)
        except Refusal:
            continue
    return found


def _powers(table: BassTable, fighter: Fighter) -> list[Power]:
    spells = [library.exact(table, Spell, name) for name in fighter.spells if fighter.ready(name)]
    techniques = [library.exact(table, Technique, name) for name in fighter.techniques]
    return [each for each in (*spells, *techniques) if each]


def powers(table: BassTable) -> Card:
    fighter = acting.tapper(table)
    usable = [each for each in _powers(table, fighter) if each.is_action]
    if not usable:
        raise Refusal(f"{fighter.name} has no spell or technique to spend an action on.")
    options = [Option(chances.label(table, fighter, each), f"{each.kind} {each.name}", each.summary) for each in usable]
    menu = Menu("Pick one", "bass.pick", options, (table.require_fight().opened_by, who.ref(fighter)))
    catalysts: list[Line] = [item.label for item in fighter.items if item.catalyst]
    return Card(f"✨ {fighter.name} has {fighter.mp} MP and {fighter.fc} FC", catalysts, [menu], private=True)


def more(table: BassTable) -> Card:
    fighter, scene = acting.tapper(table), stage.scene(table)
    args = (scene.fight.opened_by, who.ref(fighter))
    controls: list[Control] = [
        Menu(
            "An action",
            "bass.pick",
            [Option(each.title(), f"action {each}", _NOTES.get(each, "")) for each in possible(scene, fighter)],
            args,
        ),
        Menu(f"A called shot with {arms.in_hand(fighter)[0]}", "bass.shot", _called(fighter, "attack"), args),
    ]
    if bow := fighter.held("ranged"):
        controls.append(Menu(f"A called shot with {bow.name}", "bass.snipe", _called(fighter, "shoot"), args))
    controls.append(Button("Something else", "bass.other", args[1:]))
    return Card(f"📣 What does {fighter.name} do?", controls=controls, private=True)


def _called(fighter: Fighter, verb: str) -> list[Option]:
    """Each part, with the chance of finding it on a foe who is on guard."""
    aim, options = fighter.rating("Aim"), []
    for spot, where in SPOTS.items():
        rating = aim.plus(spot, -where.difficulty)
        worth = ". It can kill" if where.vital else ". It costs no HP" if where.minor else ""
        note = f"{telling.target(rating)}: {checking.percent(checks.chance_under(rating))}{worth}"
        options.append(Option(spot.title(), f"action {verb} {spot}", note))
    return options


def pick(table: BassTable, step: str, name: str, picked: str) -> Card:
    fighter, (kind, _, what) = acting.picker(table, step, name), picked.partition(" ")
    if kind == Spell.kind:
        return magic.aimed(table, fighter, what, "", "")
    _ask_whom(table, fighter, what)
    return acting.act(table, fighter, what, "")


def again(table: BassTable, step: str, name: str) -> Card:
    acting.require_step(table, step)
    fighter = who.actor(table, name)
    what = table.require_fight().places[fighter.id].again if table.in_fight(fighter) else ""
    if what in fighter.spells:
        return magic.aimed(table, fighter, what, "", "", ask=False)
    if what not in fighter.techniques:
        raise Refusal(f"{fighter.name} can no longer do that.")
    return acting.act(table, fighter, what, "")


def _ask_whom(table: BassTable, fighter: Fighter, what: str) -> None:
    """Where it is aimed at a foe, and there are several."""
    scene, order = stage.scene(table), declaring.action(table, fighter, what)
    technique = scene.find(Technique, order.name) if order.verb == "technique" else None
    aimed = not technique.stance if technique else order.verb in ("attack", "shoot", "throw", "grapple")
    foes = scene.foes(fighter)
    if aimed and len(foes) > 1 and not reactions.offer_for(scene, fighter, order):
        actions.prepare(scene, fighter, order.model_copy(update={"overspend": True}))
        options = who.options(foes)
        args, most = (scene.fight.opened_by, who.ref(fighter), what), technique.targets if technique else 1
        raise Question("At whom?", Menu("Pick the target", "bass.at", options, args, most=most))


def other(table: BassTable, name: str) -> Form:
    who.actor(table, name, looking=True)
    return combat.something_else("bass.try", name)


def try_other(table: BassTable, name: str, words: str) -> Card:
    table.require_fight()
    return acting.act(table, who.actor(table, name), f"other: {words}", "")


def reaction_named(table: BassTable, fighter: Fighter, what: str) -> str | None:
    answers = [each.name for each in _powers(table, fighter) if each.trigger == "attacked"]
    return names.index_of((*reactions.STANDING, *answers)).exact(what)


def possible_orders(table: BassTable, character: Character) -> list[str]:
    """Their own spells and techniques, as `orders` reads them."""
    usable = [each for each in _powers(table, character) if each.trigger != "parried" or each.is_action]
    return [f"cast {each.name}" if isinstance(each, Spell) and each.is_action else each.name for each in usable]


def orders(table: BassTable, character: Character, what: str) -> Card:
    for part in names.split_list(what):
        bare = re.sub(r"(?i)^react(?:ion)?\b[\s:]*|\s+me$", "", part)
        if reaction := reaction_named(table, character, bare):
            character.reaction = reaction
        elif part.lower().startswith("react"):
            raise Refusal(
                f"“{bare}” is no reaction of {character.name}'s.", "Try `ask`, `best`, `dodge`, `parry` or `none`."
            )
        else:
            character.usual = None if part.lower() == "default" else _read_usual(table, character, part)
    lines: list[Line] = [
        f"{text.bold('Reaction:')} {_REACTIONS.get(character.reaction, character.reaction)}",
        f"{text.bold('When the GM plays on without you:')} {usual(table, character)}",
    ]
    return Card(f"📣 {character.name}'s standing orders", lines, private=True, tracker="leave")


def usual(table: BassTable, character: Character) -> str:
    if character.usual:
        return declaring.planned(table, character.usual)
    bow = None if character.held("melee") else character.held("ranged")
    return f"shoot the {bow.name}" if bow else f"attack with {arms.in_hand(character)[0]}"


def _read_usual(table: BassTable, character: Character, what: str) -> Order:
    if what.lower().startswith("deal"):
        raise Refusal("BASS has no damage to deal out: each attack names its target.", "Try `ask` or `attack head`.")
    cast = re.fullmatch(r"(?is)cast\s+(.+)", what)
    order = (
        Order(verb="cast", name=magic.named(table, character, cast[1]).name)
        if cast
        else declaring.action(table, character, what)
    )
    if order.name and order.verb != "release" and order.name not in character.spells + character.techniques:
        raise Refusal(f"{character.name} does not know {order.name}.")
    if any(each.name == order.name and not each.is_action for each in _powers(table, character)):
        raise Refusal(f"{order.name} is a reaction or a follow-up, and can't be a turn's action.")
    if order.targets or order.verb == "release":
        raise Refusal("A standing order is an action for any fight, with no target.")
    return order
