"""The tracker of a BEAN! fight: who stands, who has declared, and the buttons."""

from collections import Counter

from bot.game import text, who
from bot.game.bean import declaring, stage
from bot.game.bean.stage import BeanTable
from bot.game.cards import Button, Card, Control, Line, Menu, Option
from bot.game.text import bold
from bot.rules import names
from bot.rules.bean.battle import Battle
from bot.rules.bean.fighters import Fighter, Monster
from bot.rules.beings import Side
from bot.ui import status

CROWD = 4  # so many of one creature share a line
_SHIPS = {
    "apart": "⛵ The ships are apart. Attack gives chase, and Flee evades.",
    "alongside": "⛵ The ships are alongside. Attack grapples, and Flee cuts free.",
    "grappled": "⛵ The ships are lashed together. Attack boards, and Flee cuts free.",
}


def tracker(table: BeanTable) -> Card:
    battle = stage.battle(table)
    fight = battle.fight
    shown = [each for each in battle.fighters.values() if not (isinstance(each, Monster) and each.hidden)]
    melees = sorted({battle.place(each).melee for each in shown})
    lines: list[Line] = [_SHIPS[fight.ships]] if fight.ships else []
    for number in melees:
        here = [each for each in shown if battle.place(each).melee == number]
        if len(melees) > 1:
            lines.append(bold(f"— {_title(battle, number)} —"))
        party, foes = (_side(table, battle, here, side) for side in ("party", "foes"))
        lines += [*party, *[text.small("against")] * bool(party and foes), *foes]
    over = not (battle.side("party") and battle.side("foes"))
    lines.append(text.small("One side is out of the fight." if over else awaited(table, battle)))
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
        if len(group) < CROWD:
            lines += [
                f"{'👹' if battle.present(each) else '☠️'} {bold(each.name)} {_state(battle, each)}" for each in group
            ]
        else:
            states = Counter(_state(battle, each) for each in group)
            icon = "👹" if any(map(battle.present, group)) else "☠️"
            lines.append(
                f"{icon} {bold(f'{creature} ×{len(group)}')} "
                + ", ".join(f"{count} {state}" for state, count in states.items())
            )
    return lines


def _player(table: BeanTable, battle: Battle, fighter: Fighter) -> list[Line]:
    health = fighter.health if isinstance(fighter, Monster) else status.hp(fighter)
    notes = "".join(f", {note}" for note in _notes(battle, fighter))
    if ride := fighter.ride:
        notes += f", {ride.name} {ride.mount_hp} HP"
    line = f"{bold(fighter.name)} {health}{notes}"
    if not battle.present(fighter):
        return [f"{'🏃' if battle.place(fighter).fled else '☠️' if fighter.dead else '💤'} {line}"]
    declared = fighter.id in battle.fight.orders
    plan = "is helpless" if fighter.helpless else declaring.describe(table, fighter, battle.order_of(fighter))
    mark = "✅" if declared or fighter.helpless else "⏳"
    return [
        f"{mark} {line} · {plan if declared or fighter.helpless else f'({plan})'}",
        *status.effects(fighter, table.now),
    ]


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
    waiting = [
        each.name
        for each in battle.fighters.values()
        if each.owner and each.id not in battle.fight.orders and battle.present(each) and not each.helpless
    ]
    if not waiting:
        return "Everyone has declared, so the GM can play the round."
    return f"Yet to declare: {names.listed(waiting)}. The GM can go on without them."


def _controls(battle: Battle, over: bool) -> list[Control]:
    if over:
        return [Button("End the fight (GM)", "combat.end", life="tracker", style="main")]
    players = [each for each in battle.fighters.values() if each.owner and battle.present(each)]
    verbs = ["Attack", *["Shoot"] * any(each.weapon(ranged=True) for each in players)]
    controls: list[Control] = [Button(verb, "bean.act", (verb.lower(),), "tracker", "main") for verb in verbs]
    controls += [Button("Cast", "bean.spell", life="tracker", style="main")] * any(each.spells for each in players)
    controls += [Button("Flee", "bean.act", ("flee",), "tracker"), Button("Other", "bean.other", life="tracker")]
    sides = {battle.place(each).side for each in players}
    targets = battle.side("foes") + (battle.side("party") if "foes" in sides else [])
    if len(targets) > 1:
        options = [Option(each.name, who.ref(each), each.health) for each in targets[:25]]
        controls.append(Menu("Or pick a target", "bean.target", options, life="tracker"))
    play = Button("Play the round (GM)", "combat.resolve", (), "tracker", "danger", new_row=True)
    return [*controls, play, Button("Figures (GM)", "bean.figures")]


def figures(table: BeanTable) -> Card:
    """The GM's side of the screen: every monster's figures and orders."""
    table.require_gm()
    battle = stage.battle(table)
    lines: list[Line] = []
    for monster in battle.fight.monsters.values():
        line = f"{bold(monster.name)} {status.hp(monster)} · Def {monster.defence}"
        if monster.standing and not battle.place(monster).fled:
            line += f" · {declaring.describe(table, monster, battle.order_of(monster))}"
        lines += [line, *status.effects(monster, table.now)]
    lines.append(text.small(text.marked("Give orders with `/act who:`. `/sheet who:` shows everything about one.")))
    return Card("The monsters", lines, private=True, again=("bean.figures",))
