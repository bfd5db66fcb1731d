"""Hand to hand: each side adds up its scores, and the winners deal the margin."""

from dataclasses import dataclass

from bot.rules.bean import arms, damage, dealing
from bot.rules.bean.battle import Battle
from bot.rules.bean.dealing import Attacker, Deal, Dealt, Share
from bot.rules.bean.events import Melee, Scored
from bot.rules.bean.fighters import Character, Fighter
from bot.rules.beings import Side, other
from bot.rules.errors import Refusal


@dataclass
class Victory:
    melee: Melee
    winners: list[Attacker]
    losers: list[Fighter]  # those within reach


def fight(battle: Battle, number: int, fighters: list[Fighter], engaged: set[int]) -> Victory | None:
    """Toss one melee among those who are in it. `engaged` are the ids of those who fight hand to hand."""
    scene = battle.scene
    sides: dict[Side, list[Fighter]] = {"party": [], "foes": []}
    for who in fighters:
        sides[battle.place(who).side].append(who)
    fronts = {side: [who for who in group if who.id in engaged] for side, group in sides.items()}
    if not (sides["party"] and sides["foes"]) or not (fronts["party"] or fronts["foes"]):
        return None
    melee = Melee(number, {"party": [], "foes": []}, None)
    attackers: dict[Side, list[Attacker]] = {"party": [], "foes": []}
    for side, front in fronts.items():
        for who in front:
            order = battle.orders[who.id]
            attack = arms.melee(who, scene.rules, order.weapon)
            toss = scene.toss(who, attack.pool.plus("bonus", order.beans))
            attackers[side].append(Attacker(who, order, attack, toss, toss.score))
            melee.scores[side].append(Scored(who, "to stun" if order.action == "stun" else "", toss))
        if not front:
            melee.guarding = side
            for who in sides[side]:
                if not who.helpless:
                    melee.scores[side].append(Scored(who, "guards", scene.toss(who, who.pool("body"))))
    scene.events.append(melee)
    if not melee.winner:
        return None
    beaten = other(melee.winner)
    exposed = [who for who in sides[beaten] if who.id in engaged or who.helpless or battle.place(who).latched]
    return Victory(melee, attackers[melee.winner], exposed if fronts[beaten] else sides[beaten])


def deal(battle: Battle, victory: Victory, choice: Deal | None) -> None:
    """Turn a won margin into blows."""
    for (target, at_mount), points in _shares(battle, victory, choice).items():
        if points:
            blow = dealing.blow(battle.fighters[target], at_mount, points, victory.winners)
            if blow.strikes:
                battle.blows.append(blow)
    for attacker in victory.winners:
        for effect in attacker.arms.spends if attacker.toss.score else ():
            battle.scene.lift(attacker.who, effect)


def _shares(battle: Battle, victory: Victory, choice: Deal | None) -> Dealt:
    margin, winners = victory.melee.margin, victory.winners
    losers = {who.id: who for who in victory.losers}
    chosen = _chosen(battle, victory, choice)
    players = [each.who for each in winners if isinstance(each.who, Character)]
    declared = [
        Share(each.order.target, at_mount=each.order.at_mount)
        for each in winners
        if each.order.target in losers
        if each.order.target
    ]
    if chosen is not None:
        spread = not chosen
    elif players:
        spread = 2 * sum(player.spreads for player in players) > len(players)
    else:
        spread = not declared
    if spread:
        return dealing.evenly(margin, victory.losers)
    # After the declared targets come those that these weapons can hurt, and first any that have latched on.
    rest = sorted(
        victory.losers,
        key=lambda who: (
            bool(who.nature) and not any(damage.factor(who.traits, each.arms.harm) for each in winners),
            battle.place(who).latched is None,
        ),
    )
    queue = [*(chosen or ()), *declared, *(Share(who.id) for who in rest)]
    dealt = dealing.focused(margin, queue, battle.fighters, _coming(battle))
    if spare := margin - sum(dealt.values()):
        # Nobody is left to absorb it. The last takes it, unless that would be a needless killing of a character.
        last = next((spot for spot in reversed(dealt) if dealt[spot]), None)
        if last and not isinstance(battle.fighters[last[0]], Character):
            dealt[last] += spare
    return dealt


def _chosen(battle: Battle, victory: Victory, choice: Deal | None) -> list[Share] | None:
    """The part of a fresh choice that is about this melee, if any."""
    if choice is None or (
        choice.dealers is not None and all(each.who.id not in choice.dealers for each in victory.winners)
    ):
        return None
    place = battle.place(victory.losers[0])
    here = {
        who.id
        for who in battle.fighters.values()
        if (battle.place(who).side, battle.place(who).melee) == (place.side, place.melee)
    }
    shares = [share for share in choice.shares if share.target in here]
    if choice.shares and not shares:
        return None
    reach = {who.id for who in victory.losers}
    for share in shares:
        if share.target not in reach:
            raise Refusal(f"{battle.fighters[share.target].name} was out of the winners' reach in that round.")
    if (points := sum(share.points or 0 for share in shares)) > victory.melee.margin:
        raise Refusal(f"That deals {points} points, but the margin was {victory.melee.margin}.")
    choice.used = True
    return shares


def _coming(battle: Battle) -> dict[int, int]:
    """The HP that this round's shots and spells are about to take, so that no melee points are wasted."""
    coming: dict[int, int] = {}
    for blow in battle.blows:
        if not blow.mount:
            coming[blow.target.id] = coming.get(blow.target.id, 0) + damage.foresee(blow)
    return coming
