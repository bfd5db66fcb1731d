"""Mustering a BASS fight, who joins and leaves it, and its end."""

from bot.game import library, text, who
from bot.game.bass import acting, outfitter, prompts, stage, telling
from bot.game.bass.acting import act, awaited, resolve
from bot.game.bass.stage import BassTable
from bot.game.cards import Card, Line
from bot.rules import names
from bot.rules.bass import creatures, damage, passing, turns
from bot.rules.bass.creatures import Creature
from bot.rules.bass.fight import Place
from bot.rules.bass.fighters import Character, Fighter, Monster, Order
from bot.rules.bass.gear import Item, Ware
from bot.rules.bass.powers import ROUND, Spell, Technique
from bot.rules.bass.scene import Scene
from bot.rules.beings import Side
from bot.rules.errors import Refusal
from bot.rules.foes import Foes

__all__ = ["act", "awaited", "begin", "creature", "deal", "finish", "join", "leave", "muster", "resolve", "split"]


def creature(table: BassTable, name: str, stats: str) -> Creature:
    made, things = creatures.read(name, stats)
    if made.natural and (ware := library.exact(table, Ware, made.natural[0])):
        raise Refusal(f"{ware.name} has figures of its own, so name it without dice.", creatures.HINT)
    kit, spells, techniques = [], [], []
    for thing in things:
        if spell := library.exact(table, Spell, thing):
            spells.append(spell)
        elif technique := library.exact(table, Technique, thing):
            techniques.append(technique.name)
        elif outfitter.known(table, thing):
            kit.append(thing)
        else:
            raise Refusal(f"I can't read “{thing}” as a figure, a tag, gear, a spell or a technique.", creatures.HINT)
    usual = next((Order(verb="cast", name=each.name) for each in spells if each.strikes), None)
    powers = {"spells": tuple(each.name for each in spells), "techniques": tuple(techniques)}
    return made.model_copy(update={"kit": tuple(kit), "usual": usual, **powers})


def muster(table: BassTable, foes: Foes) -> tuple[list[Monster], list[Line]]:
    kind = library.find(table, Creature, foes.name, "Try `2 bandits, wolf`, or make your own with `/monster create`.")
    if foes.size is not None:
        raise Refusal("Creatures in BASS have no size figure.", "`/gm set` changes any of a monster's stats.")
    if foes.count is None and names.key(foes.name) != names.key(kind.name) and names.key(foes.name).endswith("s"):
        raise Refusal(f"How many {foes.name}?", "Give a number, as in `3 bandits`.")
    first = spawn(table, kind, foes.kit)
    return [first, *(first.model_copy(deep=True) for _ in range((foes.count or 1) - 1))], []


def spawn(table: BassTable, kind: Creature, named: tuple[str, ...] = ()) -> Monster:
    """With what the GM names, and whatever of its usual kit that leaves a place for."""
    monster = kind.spawn()
    kit = [outfitter.known(table, name) or library.find(table, Ware, name).item() for name in named]
    armed = any(item.weapon for item in kit)
    for item in [item for each in kind.kit for item in outfitter.make(table, each)]:
        if not (armed and item.weapon) and not any(item.slot and item.displaces(each) for each in kit):
            kit.append(item)
    for item in kit:
        monster.outfit(item)
    for weapon in [item.weapon for item in kit if item.weapon]:
        if weapon.ammunition and not monster.carried(weapon.ammunition):
            monster.gain(outfitter.make(table, weapon.ammunition)[0])
        if named and weapon.skill not in monster.skills:  # it is as good with this as with its usual weapon
            usual = (item.weapon for each in kind.kit for item in outfitter.make(table, each))
            if skill := next((monster.skills.get(each.skill) for each in usual if each), None):
                monster.skills[weapon.skill] = skill
    return monster


def join(table: BassTable, newcomers: list[Fighter], side: Side, far: bool) -> list[Line]:
    fight = table.require_fight()
    joining = [*newcomers, *(pet for each in newcomers for pet in _companions(table, each))]
    for fighter in joining:
        if fighter.id in fight.places:
            _unseat(table, fighter)
        place = Place(side=side, far=far, prone=not fighter.standing)
        if isinstance(fighter, Monster):
            fight.enlist(fighter, place)
        else:
            fight.places[fighter.id] = place
    if fight.opened_by == table.entry_number:
        return []  # `begin` rolls for everyone at once
    scene = stage.scene(table)
    for fighter in joining:
        turns.roll_initiative(scene, fighter)
        turns.seat(scene, fighter)
    return [_initiative(scene, joining)]


def _companions(table: BassTable, keeper: Fighter) -> list[Monster]:
    if not isinstance(keeper, Character) or any(
        each.keeper == keeper.id for each in table.require_fight().monsters.values()
    ):
        return []
    found = []
    for name in keeper.companions:
        if kind := library.exact(table, Creature, name, for_gm=True):
            pet = spawn(table, kind)
            pet.id, pet.owner, pet.keeper = table.new_id(), keeper.owner, keeper.id
            found.append(pet)
    return found


def _initiative(scene: Scene, fighters: list[Fighter]) -> str:
    rolled = [
        f"{each.name} {scene.place(each).initiative}{' (ambush)' if scene.place(each).ambusher else ''}"
        for each in fighters
    ]
    return f"{text.bold('Initiative:')} {names.listed(rolled, most=20)}"


def begin(table: BassTable, surprised: Side | None) -> list[Line]:
    scene = stage.scene(table)
    everyone = [each for each in map(scene.someone, scene.fight.places) if each]
    for fighter in everyone:
        place = scene.place(fighter)
        unseen = fighter.under("unseen")
        place.ambusher = place.side != surprised and (surprised is not None or unseen)
    turns.begin(scene, everyone)
    lines = [_initiative(scene, scene.fighters()), *acting.account(table, scene)]
    if any(place.far for place in scene.fight.places.values()):
        lines.append("The foes are far off. Those with nothing to shoot spend a turn closing.")
    return [*lines, prompts.waiting(scene)]


def _unseat(table: BassTable, fighter: Fighter) -> None:
    """Take someone out of the order of turns. If it was theirs, it passes on when play next does."""
    fight = table.require_fight()
    fight.orders.pop(fighter.id, None)
    fight.blows = [blow for blow in fight.blows if fighter.id not in (blow.attacker, blow.target)]
    if not fight.blows:
        fight.asked_by, fight.running = 0, False
    at = fight.sequence.index(fighter.id)
    if fight.turn == fighter.id:
        fight.turn, fight.acted = fight.sequence[at - 1] if at else None, True
    del fight.sequence[at]


def _stand_down(scene: Scene, fighter: Fighter) -> None:
    scene.place(fighter).casting = None
    if isinstance(fighter, Monster) or (
        fighter.focus and any(each in scene.fight.monsters for each in fighter.focus.bearers)
    ):
        scene.end_focus(fighter)
    scene.lift(fighter, lambda effect: effect.fleeting)
    if isinstance(fighter, Monster):
        scene.lift(fighter, lambda effect: effect.focus_of)
        keeper = scene.someone(fighter.keeper or 0)
        if fighter.dead and isinstance(keeper, Character) and fighter.creature in keeper.companions:
            keeper.companions.remove(fighter.creature)
            scene.say(keeper, f"has lost {fighter.name}")


def leave(table: BassTable, fighter: Fighter, routed: bool) -> None:
    scene = stage.scene(table)
    if routed:
        damage.break_off(scene, fighter)
        scene.fight.blows = [blow for blow in scene.fight.blows if fighter.id not in (blow.attacker, blow.target)]
        scene.place(fighter).fled = True
    else:
        _stand_down(scene, fighter)
        _unseat(table, fighter)
        scene.fight.dismiss(fighter.id)


def split(table: BassTable, named: list[Fighter]) -> Card:
    raise Refusal("A BASS fight is not split into melees: everyone picks a target.", "Use `/act` with a `target`.")


def deal(table: BassTable, how: str) -> Card:
    raise Refusal(
        "BASS has no damage to deal out: each attack names its target.", "Use `/act` with a `target`, or `/undo`."
    )


def finish(table: BassTable) -> Card:
    scene = stage.scene(table)
    fight, everyone = scene.fight, scene.fighters()
    spoils = _spoils(scene, everyone)
    for fighter in everyone:
        _stand_down(scene, fighter)
        if isinstance(fighter, Character):
            fighter.making = None
    scene.now += ROUND
    table.campaign.clock = scene.now
    for character in table.restless():
        passing.catch_up(scene, character, ROUND)
    scene.log = [each for each in scene.log if not isinstance(getattr(each, "who", None), Monster)]
    lines = telling.tell(scene)
    for fighter in everyone:
        if isinstance(fighter, Character) and not fighter.standing:
            lines.append(f"{text.bold(fighter.name)} is {fighter.health}.")
    if spoils:
        lines.append(f"The fallen carried {names.listed(spoils, most=10)}.")
        lines.append(text.small(text.marked("The GM can put any of it in the stash with `/loot add`.")))
    dying = [each for each in everyone if isinstance(each, Character) and each.state == "dying"]
    return Card(f"🏁 The fight ends in round {fight.round}", lines, prompts.fates([*dying]), tone="good")


def _spoils(scene: Scene, everyone: list[Fighter]) -> list[str]:
    counts: dict[str, int] = {}
    fallen = [each for each in everyone if isinstance(each, Monster) and not each.standing and not who.hidden(each)]
    items: list[Item] = [item for each in fallen if scene.place(each).side == "foes" for item in each.items]
    for item in items:
        counts[item.name] = counts.get(item.name, 0) + item.count
    return [f"{name} ×{count}" if count > 1 else name for name, count in counts.items()]
