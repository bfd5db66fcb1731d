"""The tracker of a BEAN! fight: who stands, who has declared, and the buttons."""

from collections import Counter

from bot.game import text, who
from bot.game.bean import declaring, stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import Button, Card, Control, Line, Menu, Option
from bot.game.text import bold
from bot.rules import names
from bot.rules.bean.battle import Battle
from bot.rules.bean.fighters import Fighter, Monster
from bot.rules.beings import Side
from bot.ui import status

_MENU = 25  # options, which is Discord's limit
_SHIPS = {
    "apart": "⛵ The ships are apart. Attack gives chase, and Flee evades.",
    "alongside": "⛵ The ships are alongside. Attack grapples, and Flee cuts free.",
    "grappled": "⛵ The ships are lashed together. Attack boards, and Flee cuts free.",
}


def tracker(table: BeanTable) -> Card:
    battle = stage.battle(table)
    fight = battle.fight
    shown = [each for each in battle.fighters.values() if not who.hidden(each)]
    melees = sorted({battle.place(each).melee for each in shown})
    lines: list[Line] = [_SHIPS[fight.ships]] if fight.ships else []
    for number in melees:
        here = [each for each in shown if battle.place(each).melee == number]
        if len(melees) > 1 or fight.ships:
            lines.append(bold(f"— {_title(battle, number)} —"))
        party, foes = (_side(table, battle, here, side) for side in ("party", "foes"))
        lines += [*party, text.small("against"), *foes] if party and foes else party + foes
    over = not (battle.side("party") and battle.side("foes"))
    lines.append(text.small(awaited(table, battle)))
    return Card(f"⚔️ Round {fight.round}", lines, _controls(battle, over), tone="fight", again=("tracker",))


def _title(battle: Battle, number: int) -> str:
    return f"Melee {number}" if not battle.fight.ships else "The party's deck" if number == 1 else "The foes' deck"


def _side(table: BeanTable, battle: Battle, here: list[Fighter], side: Side) -> list[Line]:
    lines: list[Line] = []
    kinds: dict[str, list[Fighter]] = {}
    for each in here:
        if battle.place(each).side != side:
            continue
        if isinstance(each, Monster) and each.owner is None:
            kinds.setdefault(each.creature, []).append(each)
        else:
            lines += _player(table, battle, each)
    for creature, group in kinds.items():
        if len(group) < telling.CROWD:
            lines += [f"{_icon(battle, [each])} {bold(each.name)} {_state(battle, each)}" for each in group]
        else:
            states = Counter(_state(battle, each) for each in group)
            counted = ", ".join(f"{'all' if len(states) == 1 else count} {state}" for state, count in states.items())
            lines.append(f"{_icon(battle, group)} {bold(f'{creature} ×{len(group)}')} · {counted}")
    return lines


def _icon(battle: Battle, monsters: list[Fighter]) -> str:
    if any(map(battle.present, monsters)):
        return "🤝" if battle.place(monsters[0]).side == "party" else "👹"
    return "🏃" if all(battle.place(each).fled for each in monsters) else "☠️"


def _player(table: BeanTable, battle: Battle, fighter: Fighter) -> list[Line]:
    facts = [fighter.health if isinstance(fighter, Monster) else status.hp(fighter), *_notes(battle, fighter)]
    if feeding := sum(place.latched == fighter.id for place in battle.fight.places.values()):
        facts.append(f"{feeding} clinging to them")
    if ride := fighter.ride:
        facts.append(f"{ride.name} {ride.mount_hp} HP")
    line = f"{bold(fighter.name)} {', '.join(facts)}"
    if not battle.present(fighter):
        return [f"{'🏃' if battle.place(fighter).fled else '☠️' if fighter.dead else '💤'} {line}"]
    if battle.decided:
        return [f"▫️ {line}", *status.effects(fighter, table.now)]
    plan = declaring.describe(battle, fighter, battle.order_of(fighter))
    if fighter.helpless:
        line = f"⛓️ {line} · helpless"
    elif fighter.id in battle.fight.orders:
        line = f"✅ {line} · {plan}"
    else:
        line = f"{'⏳' if declaring.waits_for(battle, fighter) else '▫️'} {line} · by default: {plan}"
    return [line, *status.effects(fighter, table.now)]


def _state(battle: Battle, monster: Fighter) -> str:
    if battle.place(monster).fled:
        return "fled"
    if not monster.standing:
        return monster.health
    notes = [*_notes(battle, monster), *(effect.name for effect in monster.effects)]
    notes += [f"on {monster.ride.name}"] if monster.ride else []
    return f"{monster.health} ({', '.join(notes)})" if notes else monster.health


def _notes(battle: Battle, fighter: Fighter) -> list[str]:
    place = battle.place(fighter)
    flags = (
        ("fled", place.fled),
        ("stunned", fighter.stun),
        ("far off", place.far),
        ("surprised", place.surprised),
        ("latched on", place.latched),
        ("mount spooked", place.spooked),
        ("adrift", place.adrift),
        ("crossbow empty", place.fired),
    )
    return [note for note, holds in flags if holds]


def awaited(table: BeanTable, battle: Battle | None = None) -> str:
    battle = battle or stage.battle(table)
    if not (battle.side("party") and battle.side("foes")):
        return "One side is out of the fight."
    waiting = [each.name for each in battle.fighters.values() if declaring.waits_for(battle, each)]
    if not waiting:
        return "Everyone has declared, so the GM can play the round."
    return f"Yet to declare: {names.listed(waiting)}. The GM can go on without them."


def _controls(battle: Battle, over: bool) -> list[Control]:
    screen = Button("Figures (GM)", "bean.figures")
    if over:
        return [Button("End the fight (GM)", "combat.end", life="tracker", style="main"), screen]
    players = [each for each in battle.fighters.values() if each.owner and battle.present(each)]
    controls: list[Control] = [Button("Attack", "bean.act", ("attack",), "tracker", "main")]
    if any(each.weapon(ranged=True) for each in players):
        controls.append(Button("Shoot", "bean.act", ("shoot",), "tracker", "main"))
    if any(each.spells for each in players):
        controls.append(Button("Cast", "bean.spell", life="tracker", style="main"))
    controls.append(Button("Flee", "bean.act", ("flee",), "tracker"))
    controls.append(Button("More", "bean.more", life="tracker", new_row=len(controls) > 3))
    controls.append(Button("Other", "bean.other", life="tracker"))
    targets = battle.side("foes")
    if any(battle.place(each).side == "foes" for each in players):
        targets += battle.side("party")
    if len(targets) > 1:
        options = [Option(each.name, who.ref(each), each.health) for each in declaring.shortlist(targets, _MENU)]
        prompt = "Or pick a target" if len(targets) <= _MENU else "Or pick a target (/act reaches the rest)"
        controls.append(Menu(prompt, "bean.target", options, life="tracker"))
    return [*controls, Button("Play the round (GM)", "combat.resolve", (), "tracker", "danger", new_row=True), screen]


def figures(table: BeanTable) -> Card:
    """The GM's side of the screen: every monster's figures and orders, with those that are alike in one line."""
    table.require_gm()
    battle = stage.battle(table)
    alike: dict[tuple[str, str, tuple[Line, ...]], list[Fighter]] = {}
    for monster in battle.fight.monsters.values():
        kind = monster.name if monster.hidden else monster.creature
        effects = tuple(status.effects(monster, table.now))
        alike.setdefault((kind, _figures(battle, monster), effects), []).append(monster)
    lines: list[Line] = []
    for (_, line, effects), group in alike.items():
        lines += [f"{bold(telling.together(group))} {line}", *effects]
    lines.append(text.small(text.marked("Give orders with `/act who:`. `/sheet who:` shows everything about one.")))
    return Card("👹 The monsters", lines, private=True, again=("bean.figures",))


def _figures(battle: Battle, monster: Fighter) -> str:
    facts = [status.hp(monster), f"Def {monster.defence}", *_notes(battle, monster)]
    if battle.place(monster).side == "party":
        facts.append("with the party")
    if ride := monster.ride:
        facts.append(f"{ride.name} {ride.mount_hp} HP")
    if monster.standing and not (battle.place(monster).fled or battle.place(monster).latched or monster.helpless):
        facts.append(f"will {declaring.describe(battle, monster, battle.order_of(monster))}")
    return " · ".join(facts)
