"""BEAN! as the shared ui sees it."""

from bot.game.bean import choices, declaring, growth, magic, moves, outfitter, rounds, system, tossing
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
        "bean.act": Action(declaring.tap, solo=True),
        "bean.advance": Action(growth.tap_advance),
        "bean.aim": Action(magic.aim, solo=True),
        "bean.be": Action(choices.archetype),
        "bean.cast": Action(declaring.pick_spell, solo=True),
        "bean.figures": Action(tracker.figures, saves=False),
        "bean.invent": Action(magic.judge),
        "bean.learn": Action(growth.pick_skill),
        "bean.more": Action(moves.offer, saves=False, solo=True),
        "bean.move": Action(moves.move, solo=True),
        "bean.other": Action(declaring.tap_other, saves=False),
        "bean.own": Action(choices.own_skills, saves=False),
        "bean.redeal": Action(rounds.offer_deal, saves=False, solo=True),
        "bean.skills": Action(choices.skills),
        "bean.spell": Action(declaring.tap_cast, saves=False, solo=True),
        "bean.spells": Action(choices.spells),
        "bean.target": Action(declaring.tap_target, solo=True),
        "bean.toss": Action(tossing.toss),
        "bean.treasure": Action(outfitter.claim_treasure),
        "bean.try": Action(declaring.try_other),
        "bean.use": Action(moves.use, solo=True),
        "bean.weapon": Action(choices.weapon),
    },
)
