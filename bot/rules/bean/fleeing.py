"""Running away, on foot or mounted, and keeping hold of a frightened mount."""

from bot.rules.bean import arms
from bot.rules.bean.battle import Battle
from bot.rules.bean.damage import Blow, Strike
from bot.rules.bean.events import Contested, Scored
from bot.rules.bean.fighters import Fighter
from bot.rules.bean.toss import Pool

EVASION = 1


def flee(battle: Battle, who: Fighter) -> bool:
    """Contest the swiftest pursuer, and take a free shot on losing. Returns whether it gets away."""
    scene, place = battle.scene, battle.place(who)
    if held := next((effect for effect in who.effects if effect.flags.pinned), None):
        scene.note(who, f"can't flee: {held.name}")
        return False
    pursuers = [
        enemy
        for enemy in battle.enemies(who)
        if battle.place(enemy).melee == place.melee
        and not (place.far or battle.place(enemy).far or enemy.helpless)
        and battle.orders[enemy.id].action != "flee"
    ]
    if not pursuers:
        scene.note(who, "gets away, with nobody in pursuit")
        return True
    pursuer = max(pursuers, key=lambda enemy: arms.speed(enemy).size)
    contest = scene.contest(who, arms.speed(who), pursuer, arms.speed(pursuer))
    escapes = contest.winner == 0
    scene.events.append(
        Contested(who, f"runs from {pursuer.name}", pursuer, contest, "gets away" if escapes else "caught")
    )
    if not escapes:
        attack = arms.melee(pursuer, scene.rules)
        toss = scene.toss(pursuer, attack.pool)
        scene.events.append(Scored(pursuer, f"takes a free shot at {who.name}", toss))
        if toss.score and not (pursuer.traits.harmless or pursuer.traits.latches):
            stuns = battle.orders[pursuer.id].action == "stun"
            strike = Strike(toss.score, attack.harm, pursuer, stuns, halved=pursuer.stun > 0)
            battle.blows.append(Blow(who, [strike], "free shot", evasion=EVASION))
            for effect in attack.spends:
                scene.lift(pursuer, effect)
    return escapes


def rein_in(battle: Battle, rider: Fighter) -> bool:
    """Contest Spirit with a hurt mount. Returns whether the rider has control this round."""
    place, steed = battle.place(rider), rider.steed
    if steed and steed.mount:
        mount = Pool(((f"{steed.name} Spirit", steed.mount.spirit),))
        skill = rider.skill_with(steed)
        contest = battle.scene.contest(rider, rider.pool("spirit").plus(skill or "", bool(skill)), None, mount)
        outcome = "in control" if contest.winner == 0 else "it bolts, and the round is lost"
        battle.scene.events.append(Contested(rider, f"reins in the {steed.name}", None, contest, outcome))
        if contest.winner != 0:
            return False
    place.spooked = False
    return True
