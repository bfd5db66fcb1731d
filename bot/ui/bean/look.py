"""BEAN! as the shared ui sees it."""

from bot.game.bean import choices, growth, inventing, magic, outfitter, redealing, system, taps, tossing
from bot.ui.bean import sheet, suggest, tracker
from bot.ui.look import Action, Look

LOOK = Look(
    load=system.load,
    sheet=sheet.sheet,
    rolls=sheet.rolls,
    choices=sheet.first_choices,
    tracker=tracker.tracker,
    awaited=tracker.awaited,
    suggesters=suggest.SUGGESTERS,
    actions={
        "bean.act": Action(taps.tap, solo=True),
        "bean.advance": Action(growth.tap_advance),
        "bean.aim": Action(magic.pick_target, solo=True),
        "bean.be": Action(choices.archetype),
        "bean.cast": Action(taps.pick_spell, solo=True),
        "bean.figures": Action(tracker.figures, saves=False),
        "bean.invent": Action(inventing.judge),
        "bean.learn": Action(growth.pick_skill),
        "bean.more": Action(taps.more, saves=False, solo=True),
        "bean.move": Action(taps.pick_move, solo=True),
        "bean.other": Action(taps.other, saves=False),
        "bean.own": Action(choices.own_skills, saves=False),
        "bean.redeal": Action(redealing.offer, saves=False, solo=True),
        "bean.skills": Action(choices.skills),
        "bean.spell": Action(taps.which_spell, saves=False, solo=True),
        "bean.spells": Action(choices.spells),
        "bean.target": Action(taps.pick_target, solo=True),
        "bean.toss": Action(tossing.toss),
        "bean.treasure": Action(outfitter.claim_treasure),
        "bean.try": Action(taps.try_other),
        "bean.use": Action(taps.pick_item, solo=True),
        "bean.weapon": Action(choices.weapon),
    },
)
