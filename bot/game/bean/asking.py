"""BEAN!'s side of the GM's desk: answers to roll requests, exact odds, and fights to forecast."""

from dataclasses import replace
from fractions import Fraction

from bot.game import library, text, who
from bot.game.bean import beans, declaring, stage, tossing
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card, Line, Veiled
from bot.game.system import Answered
from bot.rules import names, notation
from bot.rules.bean import casting, formula, phrases, shooting
from bot.rules.bean import odds as chances
from bot.rules.bean.casting import Casting
from bot.rules.bean.fighters import Character, Fighter, Monster, Order
from bot.rules.bean.spells import Spell
from bot.rules.bean.trial import Trial
from bot.rules.errors import Refusal


def title(table: BeanTable, what: str, hidden: bool) -> str:
    asked = phrases.parse(what)
    if not asked.attribute:
        raise Refusal("Ask for an attribute.", "Try `mind 2`, `mind 2 stealth` or `body vs 3 beans`.")
    against = f" against DR {asked.dr}" if asked.dr is not None else ""
    if asked.rival:
        setup = tossing.set_up(table, None, phrases.Asked(asked.attribute, rival=asked.rival))
        if who.hidden(setup.rival) or (
            setup.rival and not setup.rival.id and not hidden and _own_creature(table, setup.rival)
        ):
            raise Refusal(
                "Asking for that contest would give a secret away.", "Ask against its beans: `body vs 4 beans`."
            )
        against = f" against {setup.rival.name if setup.rival else asked.rival}"
    bonus = f" {text.signed(asked.bonus)}" if asked.bonus else ""
    helps = f" ({asked.skill.title()} helps)" if asked.skill else ""
    return f"Toss {asked.attribute.title()}{bonus}{'' if hidden else against}{helps}"


def _own_creature(table: BeanTable, rival: Fighter) -> bool:
    return bool(table.records.listed("creature", key=names.stem(rival.name)))


def skills(table: BeanTable, character: Character, what: str) -> list[str]:
    """Those to choose from, unless the GM has said which one helps."""
    return [] if phrases.parse(what).skill else character.skills


def answer(table: BeanTable, character: Character, what: str, skill: str, hidden: bool) -> Answered:
    asked = phrases.parse(what)
    known = names.Index((each, each) for each in character.skills).fitting(skill or asked.skill)
    setup = tossing.set_up(table, character, replace(asked, skill=next(iter(known), "")))
    scene = stage.scene(table)
    scene.pays_xp = True  # the GM asked for it
    name = text.bold(character.name)
    if setup.rival_pool:
        contest = scene.contest(character, setup.pool, setup.rival, setup.rival_pool, breaks_ties=not table.wins_ties)
        margin = contest.scores[0] - contest.scores[1]
        own, success = beans.tossed(contest.tosses[0], contest.breakers[0]), contest.winner == 0
        full = beans.versus(contest)
    else:
        toss = scene.toss(character, setup.pool)
        own = full = beans.tossed(toss)
        success = toss.meets(setup.dr or 0)
        margin = toss.score - (setup.dr or 0)
    notes = [beans.pool(setup.pool)] * (len(setup.pool.parts) > 1) + [setup.skill] * bool(setup.skill)
    notes += [f"+{xp} XP" for xp in [scene.earned.get(character.name)] if xp]
    tail = "".join(f" · {note}" for note in notes)
    mark = "🫘" if setup.dr is None and not setup.rival_pool else "✅" if success else "❌"
    line = f"{mark} {name} {full}{tail}"
    return Answered(Veiled(f"🫘 {name} {own}{tail}", line) if hidden else line, success, margin)


def odds(table: BeanTable, what: str, name: str) -> Card:
    phrase = notation.split_label(what)[0]
    spell_name, _, target = phrase.lower().removeprefix("cast ").partition(" on ")
    if spell := library.exact(table, Spell, spell_name):
        return _spell(table, spell, target, name)
    setup = tossing.read(table, phrase, name)
    if setup.asked.quantity:
        return _quantity(setup.asked.quantity)
    pool, lines = setup.pool, list[Line]()
    if setup.rival_pool:
        _require_known(table, setup.rival)
        win, lose = chances.contest(pool, setup.rival_pool), chances.contest(setup.rival_pool, pool)
        lines = [
            f"{beans.pool(pool)} against {beans.pool(setup.rival_pool)}",
            f"Win {_exactly(win)} · lose {_exactly(lose)}",
        ]
        return Card(f"🎯 {text.percent(win)} to win", lines, private=True)
    drs = range(1, max(6, pool.size + pool.bonus + 2))
    ladder = " · ".join(
        f"{text.bold(dr)} {text.percent(chances.challenge(pool, dr))}" for dr in drs[:: -(-len(drs) // 12)]
    )
    lines += [f"By DR: {ladder}", text.small(f"A fumble: {_exactly(1 - chances.challenge(pool, 0))}")]
    if setup.dr is None:
        return Card(f"🎯 {beans.pool(pool)}", lines, private=True)
    chance = chances.challenge(pool, setup.dr)
    return Card(
        f"🎯 {text.percent(chance)} to succeed",
        [f"{beans.pool(pool)} against {setup.against}: {_exactly(chance)}", *lines],
        private=True,
    )


def _require_known(table: BeanTable, rival: Fighter | None) -> None:
    if isinstance(rival, Monster) and rival.id and not table.is_gm:
        raise Refusal(f"Those odds would give away {rival.name}'s figures.", "Guess at them: `body vs 4 beans`.")


def _exactly(chance: Fraction) -> str:
    exact = f" ({chance})" if 1 < chance.denominator < 100_000 else ""
    return f"{float(100 * chance):.4g}%{exact}"


def _quantity(phrase: str) -> Card:
    spread = chances.quantity(formula.parse(phrase))
    mean = sum(total * chance for total, chance in spread.items())
    likeliest = max(spread, key=spread.__getitem__)
    lines: list[Line] = [
        f"From {min(spread):,} to {max(spread):,}. The likeliest is {likeliest:,}: {_exactly(spread[likeliest])}"
    ]
    return Card(f"🎯 {float(mean):,.4g} on average", lines, private=True)


def _spell(table: BeanTable, spell: Spell, target_name: str, name: str) -> Card:
    caster: Fighter = who.actor(table, name) if name or (table.row and who.active(table)) else _WIZARD
    target = tossing.someone(table, target_name) if target_name else None
    _require_known(table, target)
    intention = Casting(caster, spell, Order(action="cast", spell=spell.name), target)
    intention.unwilling = spell.target == "foe" and target is not caster
    if spell.level is None and not target:
        raise Refusal(f"{spell.name}'s DR depends on what it is cast on.", "Try `Resurrection on Bram`, or `spirit 5`.")
    dr = spell.level + (not caster.wizard) if spell.level else casting.plan(intention, table.now).dr
    pool = intention.pool(caster)
    chance = chances.challenge(pool, dr)
    lines: list[Line] = [f"{beans.pool(pool)} against DR {dr}: {_exactly(chance)}"]
    if spell.thrown:
        throw = shooting.aimed(caster.pool("body"), target, ()) if target else caster.pool("body")
        hit = chances.challenge(throw, shooting.DR)
        lines += [
            f"The throw, {beans.pool(throw)} against DR {shooting.DR}: {_exactly(hit)}",
            f"Both: {_exactly(chance * hit)}",
        ]
    lines += [text.small("With no character, that is a new Wizard.")] * (caster is _WIZARD)
    return Card(f"🎯 {text.percent(chance)} to cast {spell.name}", lines, private=True)


_WIZARD = Character(name="A Wizard", body=3, mind=3, spirit=4, hp=3, wizard=True)


def trial(table: BeanTable) -> tuple[Trial, list[str]]:
    battle = stage.battle(table)
    known = {name for each in battle.fighters.values() for name in each.spells}
    spells = {name: spell for name in known if (spell := battle.spell(name))}
    party = [each for each in battle.fighters.values() if isinstance(each, Character)]
    for each in party:
        # What can't be fought with only slows the copying down.
        each.items = [item for item in each.items if item.slot or item.harm or item.capacity]
    characters = tuple(each.model_dump_json(exclude_defaults=True) for each in party)
    plans = [
        f"{each.name} will {declaring.describe(battle, each, battle.order_of(each))}"
        for each in party[:6]
        if each.standing
    ]
    assumptions = ["all start as they are now", *plans, "nobody flees or changes plan"]
    return Trial(
        battle.fight.model_dump_json(exclude_defaults=True), characters, spells, table.now, battle.scene.rules
    ), assumptions
