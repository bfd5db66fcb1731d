"""BASS as the shared ui sees it."""

from bot.game.bass import acting, checking, choices, downtime, magic, menus, system
from bot.ui.bass import sheet, suggest, tracker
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
        "bass.aim": Action(magic.pick_target, solo=True),
        "bass.answer": Action(acting.tap_answer, solo=True),
        "bass.at": Action(acting.tap_follow_up, solo=True),
        "bass.check": Action(checking.tap_base),
        "bass.fate": Action(acting.settle_fate),
        "bass.figures": Action(tracker.figures, saves=False),
        "bass.follow": Action(acting.tap_follow_up, solo=True),
        "bass.form": Action(choices.form, saves=False),
        "bass.goal": Action(choices.goal),
        "bass.judge": Action(magic.judge),
        "bass.kit": Action(choices.kit),
        "bass.more": Action(menus.more, saves=False, solo=True),
        "bass.on": Action(acting.tap_on),
        "bass.other": Action(menus.other, saves=False),
        "bass.overcast": Action(magic.overcast, solo=True),
        "bass.overdo": Action(acting.overdo, solo=True),
        "bass.pack": Action(choices.pack),
        "bass.pick": Action(menus.pick, solo=True),
        "bass.picks": Action(choices.picks),
        "bass.powers": Action(menus.powers, saves=False, solo=True),
        "bass.reroll": Action(choices.reroll),
        "bass.roll": Action(checking.from_sheet),
        "bass.schools": Action(choices.schools),
        "bass.shot": Action(menus.pick, solo=True),
        "bass.skills": Action(choices.skills),
        "bass.spark": Action(downtime.approve_spark),
        "bass.tap": Action(acting.tap, solo=True),
        "bass.target": Action(acting.tap, solo=True),
        "bass.traits": Action(choices.traits),
        "bass.try": Action(menus.try_other),
        "bass.wealth": Action(choices.wealth),
    },
)
