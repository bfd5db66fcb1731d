"""The outcome of what has just been played, in a few words."""

from collections import Counter

from bot.rules import names
from bot.rules.bass import events
from bot.rules.bass.scene import Scene

NOTHING = "Play goes on"
_HARMS = (events.Hurt, events.Doomed)


def headline(scene: Scene) -> str:
    """The outcome, in a few words."""
    log = [each for each in scene.log if isinstance(each, events.Event) and not each.who.concealed]
    harms = [each for each in log if isinstance(each, _HARMS)]
    fallen = list(dict.fromkeys(each.who.name for each in harms if not each.who.hp))
    falls = f"; {names.listed(fallen, most=3)} {'falls' if len(fallen) == 1 else 'fall'}" if fallen else ""
    if len({each.who.id for each in log if isinstance(each, events.Turn)}) > 1:
        taken: Counter[str] = Counter()
        for hurt in [each for each in harms if isinstance(each, events.Hurt) and each.points]:
            taken[hurt.who.name] += hurt.points
        told = [f"{name} takes {points}" for name, points in taken.items()]
        if len(told) > 3:
            return f"{len(told)} are hurt{falls}"
        return (
            f"{told[0]} and falls"
            if len(told) == 1 and fallen == [*taken]
            else (names.listed(told) or "Nobody is hurt") + falls
        )
    return (_outcome(log) or NOTHING) + falls


def _outcome(log: list[events.Event]) -> str:
    hits = [each for each in log if isinstance(each, events.Hurt) and each.by and each.points]
    if hits and (by := hits[0].by):
        hits = [each for each in hits if each.by is by]
        victims = names.listed(list(dict.fromkeys(each.who.name for each in hits)), most=2)
        return f"{by.name} hits {victims} for {sum(each.points for each in hits)}"
    for event in log:
        if isinstance(event, events.Defended) and event.stopped:
            return f"{event.who.name} {'dodges' if event.how == 'dodge' else 'parries'}"
        if isinstance(event, events.Tested) and event.stopped:
            return f"{event.who.name} shrugs off the blow"
        if isinstance(event, events.Attacked) and event.missed:
            return f"{event.who.name} misses"
    for at, event in enumerate(log):
        if isinstance(event, events.Did):
            after = next((each for each in log[at:] if isinstance(each, events.Checked)), None)
            fails = after and not after.passed and after.who is event.who
            return f"{event.who.name} {event.words.partition(':')[0]}" + (", and fails" if fails else "")
        if isinstance(event, events.Contested):
            return f"{(event.who if event.won else event.rival).name} wins the struggle"
        if isinstance(event, events.Laid):
            return f"{event.who.name}: {event.effect.name}"
    lifted = next((each for each in log if isinstance(each, events.Lifted)), None)
    return f"{lifted.who.name}: {lifted.name} ends" if lifted else ""
