"""A spell cast outside a fight, where it is tossed for at once."""

from bot.game import library, text
from bot.game.bean import stage, telling
from bot.game.bean.stage import BeanTable
from bot.game.cards import Card
from bot.rules.bean import casting, outcomes
from bot.rules.bean.casting import Casting
from bot.rules.bean.events import Cast
from bot.rules.bean.fighters import Monster
from bot.rules.bean.spells import Spell


def cast(table: BeanTable, intention: Casting) -> Card:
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
