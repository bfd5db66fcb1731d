"""/cast: at once outside a fight, and as the round's action in one."""

import re

from bot.game import combat, library, secrets, text, who
from bot.game.bean import declaring, growth, stage, telling, tossing
from bot.game.bean.stage import BeanTable
from bot.game.cards import Button, Card, Menu, Question
from bot.game.system import Spellcraft
from bot.rules import limits, names
from bot.rules.bean import casting, damage, outcomes, spellwork
from bot.rules.bean.casting import Casting
from bot.rules.bean.creatures import Creature
from bot.rules.bean.effects import Effect
from bot.rules.bean.events import Cast
from bot.rules.bean.fighters import Fighter, Monster, Order
from bot.rules.bean.spells import Heal, Lay, Lift, Spell
from bot.rules.errors import Refusal
from bot.rules.model import checked_name

_SELF = ("me", "self", "myself")
_QUOTED = re.compile(r"(?s)[\"“”](.+)[\"“”]")
_ARTICLE = re.compile(r"(?i)^(?:an?|the|my|this|that)\s+")
_THING_HINT = "For something with no sheet, put `the` before it, as in `the guard`."


def cast(table: BeanTable, caster: Fighter, name: str, target: str, craft: Spellcraft) -> Card:
    spell = declaring.known_spell(table, caster, name)
    fighting = table.in_fight(caster)
    if fighting:
        declaring.require_ready(table, caster)
    elif held := caster.helpless:
        raise Refusal(f"{caster.name} is held by {held.name}.")
    limits.at_most(craft.stone, limits.FIGURE, "beans from a stone")
    limits.at_most(craft.lessen, limits.FIGURE, "for a score")
    if spell.can("invent") or spell.can("boost"):
        secrets.refuse_secret(table, spell.name)
    if spell.does or spell.lasts or spell.until:
        secrets.refuse_blind(table, spell.name, "Use `secret: gm`, or toss Spirit blind with `/toss`.")
    if spell.can("invent"):
        return _propose(table, caster, spell, target, craft)
    subject = _target(table, caster, spell, target) if target else _ask(table, caster, spell, craft)
    order = Order(action="cast", spell=spell.name, detail=craft.detail, stone=craft.stone, lessen=craft.lessen)
    if isinstance(subject, str) and spell.deed(Lift) and not craft.detail and (found := _timed_on(table, subject)):
        subject, order = found[0], order.model_copy(update={"detail": found[1].name})
    if isinstance(subject, str):
        someone, order = None, order.model_copy(update={"text": subject})
    else:
        _check_reach(table, caster, subject)
        someone, order = subject, order.model_copy(update={"target": subject.id})
    if not fighting:
        return _at_leisure(table, Casting(caster, spell, order, someone))
    if someone and spell.target == "foe":
        declaring.opponent(table, caster, who.ref(someone))
    planned = casting.plan(spellwork.intend(stage.battle(table), caster, spell, order), table.now)
    if len(planned.lifts) == 1:  # so that an effect which arrives during a long casting can't confuse it
        order = order.model_copy(update={"detail": planned.lifts[0].name})
    return declaring.declare(table, caster, order)


def _check_reach(table: BeanTable, caster: Fighter, target: Fighter) -> None:
    if table.in_fight(target) != table.in_fight(caster):
        raise Refusal(f"{caster.name} and {target.name} are not both in the fight.")
    if target is not caster and target.concealed:
        raise Refusal(f"A spell on {target.name} would give it away.", "Use `/combat reveal` first.")


def _target(table: BeanTable, caster: Fighter, spell: Spell, name: str) -> Fighter | str:
    """Someone, or else a thing for the GM to judge, such as "the chandelier"."""
    subject = caster if name.lower() in _SELF else _named(table, spell, name)
    if spell.target == "self" and subject is not caster:
        raise Refusal(f"{spell.name} is cast on oneself, and takes no target.")
    if isinstance(subject, Fighter):
        if spell.target == "object":
            raise Refusal(f"{spell.name} is cast on an object, not on someone.", "Name one, such as `the door`.")
        return subject
    if spell.target == "ally" and spell.deed(Lay):
        raise Refusal(f"{spell.name} changes someone's figures, and there is nobody called “{subject}”.")
    return checked_name(subject, limits.ITEM_NAME)


def _named(table: BeanTable, spell: Spell, name: str) -> Fighter | str:
    if quoted := _QUOTED.fullmatch(name):
        return quoted[1]
    if name.startswith("#") or who.exact(table, name):
        found: Fighter = who.anyone(table, name)
        return found
    bare, everyone = _ARTICLE.sub("", name), who.index(table)
    if everyone.fitting(bare) or library.exact(table, Creature, bare):
        return tossing.someone(table, bare)
    # With no article, a name that is nearly someone's is more likely a slip than a thing.
    if bare != name or (spell.target in ("thing", "object", "self") and not everyone.near(name, 1, cutoff=80)):
        return name
    question = names.guess(everyone.near(name, 3))
    raise Refusal(f"There is no character or monster called “{name}”.{question}", _THING_HINT)


def _timed_on(table: BeanTable, thing: str) -> tuple[Fighter, Effect] | None:
    """The spell that was laid on a thing, and the caster whose sheet times it."""
    wanted = names.stem(_ARTICLE.sub("", thing))
    found = [
        (bearer, effect)
        for bearer in table.party()
        for effect in bearer.effects
        if effect.on and effect.sort == "magic" and names.stem(_ARTICLE.sub("", effect.on)) == wanted
    ]
    if len(found) > 1:
        choices = names.listed([f"{bearer.name}'s {effect.name}" for bearer, effect in found], "or")
        raise Refusal(f"Which spell: {choices}?", "Name its caster as the `target`, and the spell in `detail`.")
    return found[0] if found else None


def _ask(table: BeanTable, caster: Fighter, spell: Spell, craft: Spellcraft) -> Fighter | str:
    """The only possible target, or none for a spell that needs none, or else a question with a list to pick from."""
    if spell.target == "self":
        return caster
    if not spell.needs_someone:
        return ""
    candidates = _candidates(table, caster, spell)
    if len(candidates) == 1:
        return candidates[0]
    if not candidates:
        if spell.can("boost"):
            raise Refusal(f"Nobody else here knows {spell.name}.")
        cause = f"{spell.name} needs a target." if spell.target == "foe" else f"Nobody here needs {spell.name}."
        raise Refusal(cause, f"Name one in `target`. {_THING_HINT}")
    spell_key = names.key(spell.name)
    if craft.detail or len(spell_key) > 40:  # more than a menu's id can carry
        raise Refusal(f"{spell.name} needs a target.", "Name one in `target`.")
    options = who.options(candidates)
    args = (who.ref(caster), spell_key, craft.stone, craft.lessen, table.secrecy)
    menu = Menu("Pick a target", "bean.aim", options, args, "tracker" if table.in_fight(caster) else "any")
    raise Question(f"{caster.name} casts {spell.name} on whom?", menu)


def _candidates(table: BeanTable, caster: Fighter, spell: Spell) -> list[Fighter]:
    """Those whom the spell could usefully be cast on."""
    friends: list[Fighter]
    foes: list[Fighter] = []
    if table.in_fight(caster):
        battle = stage.battle(table)
        friends, foes = battle.friends(caster), battle.enemies(caster)
    else:
        friends = [each for each in table.party() if not table.in_fight(each)]
    if spell.target == "foe":
        return foes
    if spell.can("boost"):
        return [each for each in friends if each is not caster and spell.name in each.spells]
    friends = [each for each in friends if each.dead == spell.can("revive")]
    if lift := spell.deed(Lift):
        return [each for each in friends + foes if any(effect.sort == lift.sort for effect in each.effects)]
    return [each for each in friends if damage.wounds(each)] if spell.deed(Heal) else friends


def aim(table: BeanTable, caster: str, spell: str, stone: str, lessen: str, secrecy: str, target: str) -> Card:
    craft = Spellcraft(stone=int(stone), lessen=int(lessen))
    card = secrets.tapped(table, secrecy, combat.cast, spell, target, caster, craft)
    card.replaces = card.follows is not None  # a declaration; a spell cast at once is for all to see
    return card


def _at_leisure(table: BeanTable, intention: Casting) -> Card:
    caster, spell, target = intention.caster, intention.spell, intention.target
    if spell.target == "foe":
        intention.unwilling = target is not caster
    elif spell.target == "thing":
        intention.unwilling = target is not caster and isinstance(target, Monster)
    scene = stage.scene(table)
    if spell.can("boost"):
        outcomes.stand_ready(scene, intention)
        return Card(f"🪄 {caster.name} stands ready to boost", telling.tell(scene), tone="good")
    spells = (library.exact(table, Spell, name) for name in caster.spells)
    if boost := next((each for each in spells if each and each.can("boost")), None):
        for helper in [each for each in table.party() if any(effect.helps == caster.id for effect in each.effects)]:
            if casting.can_boost(helper, intention, boost.name) and not table.in_fight(helper):
                intention.helpers.append(helper)
            else:
                scene.note(helper, f"can't join in: a helper must know {spell.name}, and be free to cast it")
    if not outcomes.cast_at_leisure(scene, intention):
        missed = any(isinstance(event, Cast) and event.success for event in scene.events)
        headline = f"❌ {caster.name}'s {spell.name} {'misses' if missed else 'fails'}"
        return Card(headline, telling.tell(scene), tone="bad", secret=caster.concealed)
    card = Card(f"✅ {caster.name}'s {spell.name} works", telling.tell(scene), tone="good", secret=caster.concealed)
    if target and target.id and (held := target.helpless) and held.bonds:
        card.lines.append(text.small(text.marked(f"Each round of `/gm time` is one try at the {spell.name}.")))
    if spell.until and not spell.does:
        card.lines.append(text.small(text.marked("When it is over, a GM removes it with `/gm effect`.")))
    return card


def _propose(table: BeanTable, caster: Fighter, spell: Spell, name: str, craft: Spellcraft) -> Card:
    """A new spell waits on its inventor's sheet until a GM answers. A GM's own is tossed for at once."""
    found = re.fullmatch(r"(?is)(?:level\s*)?(\d+)\s*[:,.-]?\s*(.*)", craft.detail)
    if not (name and found):
        hint = "Give its name as the `target`, and in `detail` its level and what it does: `level 2: a nail of ice`."
        raise Refusal(f"{spell.name} needs the new spell's name and level.", hint)
    level, name = limits.at_most(int(found[1]), limits.FIGURE, "for a level"), checked_name(name)
    limits.at_most(len(found[2]), limits.PHRASE, "characters in a spell's summary")
    proposal = Effect(name=f"Inventing {name}", on=name, level=level, note=found[2], invents=spell.name)
    intention = _inventing(table, caster, proposal, craft)
    planned = casting.plan(intention, table.now)
    if table.is_gm:
        return _invent(table, intention, proposal)
    caster.effects = [effect for effect in caster.effects if not effect.invents]
    caster.gain_effect(proposal)
    args = (who.ref(caster), names.key(name)[:20], level, craft.stone)
    return Card(
        f"🪄 {caster.name} would invent {name}",
        [
            *filter(None, [proposal.note]),
            f"A spell of level {level}, at DR {planned.dr} to invent. It needs a GM's yes.",
        ],
        [
            Button("Approve and toss (GM)", "bean.invent", ("yes", *args), "once", "main"),
            Button("Turn down (GM)", "bean.invent", ("no", *args), "once"),
        ],
    )


def _inventing(table: BeanTable, caster: Fighter, proposal: Effect, craft: Spellcraft) -> Casting:
    if taken := library.exact(table, Spell, proposal.on):
        raise Refusal(f"There is already a spell called {taken.name}.")
    spell = declaring.known_spell(table, caster, proposal.invents)
    detail = f"level {proposal.level}"
    order = Order(
        action="cast", spell=spell.name, text=proposal.on, detail=detail, stone=craft.stone, lessen=craft.lessen
    )
    return Casting(caster, spell, order, None, fighting=table.in_fight(caster))


def judge(table: BeanTable, verdict: str, inventor: str, key: str, level: str, stone: str) -> Card:
    """A GM's answer to a new spell."""
    table.require_gm()
    caster: Fighter = who.anyone(table, inventor)
    proposal = next((effect for effect in caster.effects if effect.invents), None)
    if not proposal or (names.key(proposal.on)[:20], proposal.level) != (key, int(level)):
        raise Refusal(f"{caster.name} is no longer waiting on that spell.")
    caster.lose_effect(proposal)
    if verdict == "no":
        return Card(f"❌ The GM turns down {caster.name}'s {proposal.on}")
    who.require_able(caster)
    return _invent(table, _inventing(table, caster, proposal, Spellcraft(stone=int(stone))), proposal)


def _invent(table: BeanTable, intention: Casting, proposal: Effect) -> Card:
    card = _at_leisure(table, intention)
    if card.tone == "good":
        summary = proposal.note or "As its inventor and the GM agreed."
        invented = Spell(name=proposal.on, dr=str(proposal.level), summary=summary)
        library.keep(table, invented)
        growth.add_spell(intention.caster, invented)
        card.lines.append(f"{intention.caster.name} now knows {invented.name}, at DR {invented.dr}.")
    return card
