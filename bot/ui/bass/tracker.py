"""The tracker of a BASS fight: the order of turns, how everyone stands, and the buttons."""

from collections import Counter

from bot.game import text, who
from bot.game.bass import declaring, prompts, stage
from bot.game.bass.stage import BassTable
from bot.game.cards import Button, Card, Line
from bot.game.text import bold
from bot.rules.bass import turns
from bot.rules.bass.fighters import Fighter, Monster
from bot.rules.bass.scene import Scene
from bot.ui import status
from bot.ui.bass import sheet

CROWD = 10  # with more monsters than this, each run of them in the order shares a line


def tracker(table: BassTable) -> Card:
    scene = stage.scene(table)
    shown = [each for each in scene.fighters() if not who.hidden(each)]
    crowded = sum(isinstance(each, Monster) for each in shown) > CROWD
    acting = turns.current(scene) if scene.fight.blows else turns.to_act(scene)
    lines: list[Line] = []
    run: list[Monster] = []
    for fighter in shown:
        if crowded and isinstance(fighter, Monster) and fighter.owner is None and fighter is not acting:
            run.append(fighter)
        else:
            lines += _run(scene, run) + _fighter(table, scene, fighter, fighter is acting)
            run = []
    lines += [*_run(scene, run), "", prompts.waiting(scene)]
    controls = [*prompts.controls(scene), Button("Figures (GM)", "bass.figures")]
    return Card(f"⚔️ Round {scene.fight.round}", lines, controls, tone="fight", again=("tracker",))


def _run(scene: Scene, monsters: list[Monster]) -> list[Line]:
    lines: list[Line] = []
    for creature in dict.fromkeys(each.creature for each in monsters):
        states = Counter(
            "fled" if scene.place(each).fled else each.health for each in monsters if each.creature == creature
        )
        lines.append(
            f"👹 {bold(f'{creature} ×{states.total()}')} "
            + ", ".join(f"{count} {state}" for state, count in states.items())
        )
    return lines


def _notes(scene: Scene, fighter: Fighter) -> list[str]:
    place, holder = scene.place(fighter), scene.holder(fighter)
    facts = (
        (place.fled, "fled"),
        (place.far, "far off"),
        (place.prone, "prone"),
        (holder, f"held by {holder.name if holder else ''}"),
        (place.casting, f"casting {place.casting.order.name if place.casting else ''}"),
        (place.reacted and not turns.decided(scene), "has reacted"),
    )
    return [words for holds, words in facts if holds and fighter.standing]


def _fighter(table: BassTable, scene: Scene, fighter: Fighter, acting: bool) -> list[Line]:
    notes = _notes(scene, fighter)
    if isinstance(fighter, Monster):
        line = f"{bold(fighter.name)} {fighter.health}"
        notes += [
            *map(str, fighter.wounds),
            *(f"loose {effect.name}" if effect.loose else effect.name for effect in fighter.effects),
        ]
    else:
        line = f"{bold(fighter.name)} {sheet.pools(fighter)}"
        notes += [*sheet.troubles(fighter), *(effect.label(table.now) for effect in fighter.effects)]
    if fighter.owner and (order := scene.fight.orders.get(fighter.id)):
        notes.append(f"next: {declaring.describe(table, order)}")
    icon = "🙂" if scene.place(fighter).side == "party" else "👹"
    if not scene.present(fighter):
        icon = "🏃" if scene.place(fighter).fled else "☠️" if fighter.dead else "💤"
    return [f"{'▶️' if acting else icon} {line}", *([text.small(", ".join(notes))] if notes else [])]


def awaited(table: BassTable) -> str:
    return prompts.waiting(stage.scene(table))


def figures(table: BassTable) -> Card:
    """The GM's side of the screen: every monster's figures and orders."""
    table.require_gm()
    fight = table.require_fight()
    lines: list[Line] = []
    for monster in fight.monsters.values():
        order = fight.orders.get(monster.id)
        lines.append(
            f"{bold(monster.name)} {sheet.pools(monster)}"
            + (f" · next: {declaring.describe(table, order)}" if order else "")
        )
        lines += status.effects(monster, table.now)
    lines.append(text.small(text.marked("Give orders with `/act who:`. `/sheet who:` shows everything about one.")))
    return Card("👹 The monsters", lines, private=True, again=("bass.figures",))
