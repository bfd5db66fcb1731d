"""Playing a round, and dealing its damage again."""

import re

from bot.game import text, undo, who
from bot.game.bean import stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import Button, Card, Menu, Option, Question
from bot.rules import limits, names
from bot.rules.bean import actions, rounds
from bot.rules.bean.battle import Battle
from bot.rules.bean.dealing import Deal, Share
from bot.rules.bean.events import Hurt, Melee
from bot.rules.beings import other
from bot.rules.errors import Refusal

_DEAL_HINT = "Try `evenly`, `Troll`, `Goblean 2, Goblean 1`, `Troll: 3, Goblean 1: 2` or `B'Nork's mount`."


def resolve(table: BeanTable) -> Card:
    battle = stage.battle(table)
    if battle.decided:
        end = Button("End the fight", "combat.end", life="tracker", style="main")
        raise Question(
            "One side has nobody left standing.", end, hint="End it, or go on with `/combat add` or `/combat reveal`."
        )
    card = _play(table, battle, None)
    battle.fight.opened_by = table.entry_number
    return card


def _play(table: BeanTable, battle: Battle, choice: Deal | None) -> Card:
    number = battle.fight.round
    rounds.play(battle, choice)
    table.campaign.clock = battle.scene.now
    events = battle.scene.events
    melees = [event for event in events if isinstance(event, Melee) and event.number]
    fallen = list(
        dict.fromkeys(
            each.who.name for each in events if isinstance(each, Hurt) and not each.mount and not each.who.standing
        )
    )
    news = []
    if len(melees) == 1:
        winner = {"party": "the party wins", "foes": "the foes win", None: ""}[melees[0].winner]
        news.append(f"{winner} by {melees[0].margin}" if winner else "no side wins")
    if fallen:
        news.append(
            f"{names.listed(fallen)} fall{'s' * (len(fallen) == 1)}" if len(fallen) < 4 else f"{len(fallen)} fall"
        )
    lines = telling.tell(battle.scene) or ["Nobody comes to blows."]
    card = Card(f"Round {number}{': ' * bool(news)}{'; '.join(news)}", lines, tone="fight", tracker="move")
    for melee in melees:
        losers = melee.scores[other(melee.winner)] if melee.winner else []
        if not card.controls and (len(losers) > 1 or any(each.who.steed for each in losers)):
            card.controls.append(Button("Deal it again", "bean.redeal", life="tracker"))
    return card


def offer_deal(table: BeanTable) -> Card:
    """Ask how, listing those who were on the other side when the last round began."""
    fight, battle = table.require_fight(), stage.battle(table)
    own = {battle.place(each).side for each in battle.fighters.values() if each.owner == table.caller.user}
    if not own:
        table.require_gm()
    targets = [
        each
        for each in battle.fighters.values()
        if (table.is_gm or battle.place(each).side not in own)
        and not who.hidden(each)
        and not fight.places[each.id].fled
    ]
    targets.sort(key=lambda each: battle.place(each).side == "party")
    options = [
        Option("Evenly", "evenly"),
        *(Option(f"{each.name} first", who.ref(each), each.health) for each in targets),
    ]
    menu = Menu("Deal the damage", "combat.deal", options[:25], life="tracker")
    raise Question("How should the last round's damage be dealt?", menu, hint="`/combat deal` takes exact points.")


def deal(table: BeanTable, how: str) -> Card:
    """Take the last round back and play it again from the same beans, with the winners' new choice."""
    fight = table.require_fight()
    entry = table.journal.get(fight.opened_by)
    if fight.round == 1 or not entry or entry.number <= table.entry_number - limits.UNDO_DEPTH:
        raise Refusal("There is no recent round whose damage could be dealt again.")
    undo.require_latest(table, entry)
    choice = Deal(
        [] if how.lower() in ("even", "evenly", "spread") else [_share(table, part) for part in names.split_list(how)]
    )
    if not table.is_gm:
        choice.dealers = {each.id for each in table.fighters().values() if each.owner == table.caller.user}
    declared = fight.orders
    table.dice.repeat(fight.tossed)
    undo.rewind(table, entry)
    battle = stage.battle(table)
    card = _play(table, battle, choice)
    if not choice.used:
        raise Refusal("That is not damage for you to deal: only the side that won a melee deals it, to those it beat.")
    battle.fight.orders, battle.fight.opened_by = declared, entry.number
    card.headline, card.follows = f"Dealt again. {card.headline}", entry.number
    card.lines.append(text.small(f"Dealt by {text.user(table.caller.user)}, from the same beans"))
    return card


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
