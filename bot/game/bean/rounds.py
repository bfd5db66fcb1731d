"""Playing a round, and dealing its damage again."""

import re
from collections.abc import Iterator

from bot.game import combat, text, undo, who
from bot.game.bean import declaring, stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import MENU, Button, Card, Menu, Option, Question
from bot.rules import limits, names
from bot.rules.bean import actions, passing, rounds
from bot.rules.bean.battle import Battle
from bot.rules.bean.dealing import Deal, Share
from bot.rules.bean.events import Event, Hurt, Melee
from bot.rules.bean.fighters import Character, Fighter
from bot.rules.bean.formula import ROUND
from bot.rules.errors import Refusal

_DEAL_HINT = "Try `evenly`, `Troll`, `Goblean 2, Goblean 1`, `Troll: 3, Goblean 1: 2` or `B'Nork's mount`."
_NOT_YOURS = "That is not damage for you to deal: only the side that won a melee deals it, to those it beat."
_NAMED = 3  # of the fallen, in a headline


def resolve(table: BeanTable) -> Card:
    battle = stage.battle(table)
    if battle.decided:
        raise combat.nothing_to_play(table)
    card = _play(table, battle, None)
    battle.fight.opened_by = table.entry_number
    return card


def _play(table: BeanTable, battle: Battle, choice: Deal | None) -> Card:
    number = battle.fight.round
    rounds.play(battle, choice)
    table.campaign.clock = battle.scene.now
    for character in table.restless():
        if character.id not in battle.fighters:
            passing.pass_time(battle.scene, character, ROUND)
    lines = telling.tell(battle.scene) or ["Nobody comes to blows."]
    news = "; ".join(_news(battle.scene.events))
    headline = f"🗡️ Round {number}: {news}" if news else f"🗡️ Round {number}"
    card = Card(headline, lines, tone="fight", tracker="move")
    beaten = _beaten(battle)
    # With every beaten monster down, no other deal could do better.
    if any(each.standing or isinstance(each, Character) for each in beaten):
        by_players = any(_may_deal(battle, each, None) for each in beaten)
        card.controls.append(
            Button("Reassign damage" if by_players else "Reassign damage (GM)", "bean.redeal", (), "tracker")
        )
    return card


def _news(events: list[Event]) -> Iterator[str]:
    melees = [event for event in events if isinstance(event, Melee) and event.number]
    if len(melees) == 1:
        yield _verdict(melees[0])
    hurt = {event.who.id: event.who for event in events if isinstance(event, Hurt) and not event.mount}
    fallen = [each.name for _, each in sorted(hurt.items()) if not each.standing]
    if len(fallen) == 1:
        yield f"{fallen[0]} falls"
    elif fallen:
        yield f"{names.listed(fallen) if len(fallen) <= _NAMED else len(fallen)} fall"


def _verdict(melee: Melee) -> str:
    """Of the melee alone, since a shot or a spell may settle the round all the same."""
    if melee.winner:
        return f"the party wins by {melee.margin}" if melee.winner == "party" else f"the foes win by {melee.margin}"
    if melee.total("party") == melee.total("foes"):
        return "the melee is tied"
    return "the party's guard holds" if melee.guarding == "party" else "the foes' guard holds"


def _beaten(battle: Battle) -> list[Fighter]:
    return [battle.fighters[each] for each in battle.fight.beaten if each in battle.fighters]


def _may_deal(battle: Battle, loser: Fighter, user: int | None) -> bool:
    """Whether this player, or with None any player, has someone on the side that beat it."""
    own = (each for each in battle.fighters.values() if each.owner and user in (None, each.owner))
    return any(battle.place(each).side != battle.place(loser).side for each in own)


def offer_deal(table: BeanTable) -> Card:
    """Ask how, listing those whom the caller's side beat in the last round."""
    battle = stage.battle(table)
    beaten = [each for each in _beaten(battle) if table.is_gm or _may_deal(battle, each, table.caller.user)]
    if not beaten:
        raise Refusal(_NOT_YOURS)
    options = [Option("Evenly", "evenly")]
    for each in declaring.shortlist(beaten, MENU - 1):
        options.append(Option(f"{each.name} first", who.ref(each), each.health))
        if any(item.equipped and item.mount and not item.mount.ship for item in each.items):
            options.append(Option(f"{each.name}'s mount first", f"{who.ref(each)}'s mount"))
    menu = Menu("Deal the damage", "combat.deal", options[:MENU], life="tracker")
    raise Question("How should the last round's damage be dealt?", menu, hint="`/combat deal` takes exact points.")


def deal(table: BeanTable, how: str) -> Card:
    """Take the last round back and play it again from the same beans, with the winners' new choice."""
    fight = table.require_fight()
    entry = table.journal.get(fight.opened_by)
    if fight.round == 1 or not entry or entry.final or entry.number <= table.entry_number - limits.UNDO_DEPTH:
        raise Refusal("There is no recent round whose damage could be dealt again.")
    undo.require_latest(table, entry)
    choice = _choice(table, how)
    declared, tossed = fight.orders, fight.tossed
    table.dice.repeat(tossed)
    undo.rewind(table, entry)
    battle = stage.battle(table)
    card = _play(table, battle, choice)
    if battle.fight.tossed != tossed:
        raise Refusal(
            "It is too late for that: a house rule or a spell has changed, so the beans would not be the same."
        )
    if not choice.used:
        raise Refusal(_NOT_YOURS)
    if stray := next((share for share in choice.shares if share not in choice.placed), None):
        raise Refusal(f"{who.by_id(table, stray.target).name} was not among those whom you beat in that round.")
    battle.fight.opened_by = entry.number
    battle.fight.orders = {each: order for each, order in declared.items() if battle.fighters[each].standing}
    card.headline, card.follows = card.headline.replace("Round", "Dealt again. Round", 1), entry.number
    card.lines.append(text.small(f"Dealt by {text.user(table.caller.user)}, from the same beans"))
    return card


def _choice(table: BeanTable, how: str) -> Deal:
    choice = Deal()
    if how.lower() not in ("even", "evenly", "spread"):
        choice.shares = [_share(table, part) for part in names.split_list(how)]
        if not choice.shares or len({(each.target, each.at_mount) for each in choice.shares}) < len(choice.shares):
            raise Refusal("Name each target once.", _DEAL_HINT)
    if not table.is_gm:
        choice.dealers = {each.id for each in table.fighters().values() if each.owner == table.caller.user}
    return choice


def _share(table: BeanTable, part: str) -> Share:
    found = re.fullmatch(
        r"(?is)(\d+)\s+(?:to|at|on)\s+(.+)|(.+?)\s*[:=]\s*(\d+)|(?:all\s+(?:to|at|on)\s+)?(.+?)(?:\s+first)?", part
    )
    if not found:
        raise Refusal(f"I can't read “{part}”.", _DEAL_HINT)
    name, at_mount = found[2] or found[3] or found[5], False
    if not who.exact(table, name):
        name, at_mount = actions.split_mount(name)
    points = found[1] or found[4]
    return Share(who.anyone(table, name).id, int(points) if points else None, at_mount)
