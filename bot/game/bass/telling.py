"""The rules' events in words. Players see a monster's dice and totals, and its breakdown is for the GMs."""

from collections import Counter
from collections.abc import Sequence

from bot.game import text
from bot.game.cards import Line, Veiled
from bot.game.text import bold, code
from bot.rules import names
from bot.rules.bass import events
from bot.rules.bass.checks import FUMBLE, SURE, Rating, Throw
from bot.rules.bass.events import Term
from bot.rules.bass.fighters import Fighter, Monster
from bot.rules.bass.scene import Scene

Event = events.Event | events.NewRound
NOTHING = "Play goes on"


def tell(scene: Scene, *, in_the_open: bool = False) -> list[Line]:
    """`in_the_open` leaves out hidden monsters altogether, since even a GM's button would give them away."""
    lines: list[Line] = []
    for event in scene.log:
        if in_the_open and isinstance(event, events.Event) and event.who.concealed:
            continue
        if isinstance(event, events.Turn):
            lines += [""] if lines and lines[-1] else []
            continue
        public, whole = _line(event, scene.now, gm=False), _line(event, scene.now, gm=True)
        if whole is not None:
            lines.append(whole if public == whole else Veiled(public, whole))
    return lines[:-1] if lines and not lines[-1] else lines


def _open(fighter: Fighter, gm: bool) -> bool:
    return gm or type(fighter) is not Monster


def _plus(points: int, source: str) -> str:
    return f"{'−' if points < 0 else '+'} {abs(points)} {source}".rstrip()


def die(throw: Throw) -> str:
    shown = code(str(throw.die))
    if throw.dropped:
        shown += f" ({'adv' if throw.rating.edge > 0 else 'dis'}, not {throw.dropped})"
    return shown + {FUMBLE: " fumble", SURE: " natural"}.get(throw.die, "")


def total(throw: Throw, whole: bool = True) -> str:
    if not whole:
        return f"{die(throw)} makes {bold(throw.total)}"
    return " ".join(
        [die(throw), *[_plus(points, source) for source, points in throw.rating.parts], "=", bold(throw.total)]
    )


def target(rating: Rating) -> str:
    """What a self check must roll under."""
    (name, value), *rest = rating.parts
    if not rest:
        return f"{name} {value}"
    return f"{name} {value} {' '.join(_plus(points, source) for source, points in rest)} = {rating.value}"


def _terms(terms: Sequence[Term]) -> str:
    told = [
        f"+ {term.source} {code(' '.join(map(str, term.faces)))}" if term.faces else _plus(term.points, term.source)
        for term in terms
    ]
    return " ".join(told).removeprefix("+ ")


def _line(event: Event, now: int, *, gm: bool) -> str | None:
    if isinstance(event, events.NewRound):
        return bold(f"— Round {event.number} —")
    name, whole = event.who.name, _open(event.who, gm)
    match event:
        case events.Did(words=words, figure=figure):
            return f"{bold(name)} {words}" + (f" ({figure.rstrip('.')})" if figure and whole else "")
        case events.Checked():
            return f"🎲 {name}, {event.purpose}: {checked(event, whole)}, {'passes' if event.passed else 'fails'}"
        case events.Contested(rival=rival):
            sides = f"{total(event.ours, whole)} against {total(event.theirs, _open(rival, gm))}"
            return f"🎲 {name}, {event.purpose}: {sides}. {name if event.won else rival.name} wins"
        case events.Changed():
            why = f" ({event.why})" if event.why else ""
            return text.small(f"{name}: {text.change(event.pool, event.before, event.after)}{why}") if whole else None
        case events.Attacked():
            beat = f", needing over {event.difficulty}" if event.difficulty else ""
            miss = ". It misses" if event.missed else ""
            heading = f"⚔️ {bold(name)} at {bold(event.target.name)}, {event.name}"
            return f"{heading}\nAttack: {total(event.throw, whole)}{beat}{miss}"
        case events.Defended():
            return _defended(event, whole)
        case events.Located():
            return f"Location: {event.spot}" + {"die": f" (die {event.die})", "aim": ", as aimed"}.get(event.by, "")
        case events.Tested(throw=throw):
            if not throw:
                return "Armour: shrugged off with no roll"
            return f"Armour: {total(throw, whole)}, {'deflects it' if event.stopped else 'fails'}"
        case events.Hurt():
            return _hurt(event, whole, event.by is None or _open(event.by, gm))
        case events.Wounded():
            return f"🩸 {name}: {bold(event.wound)}"
        case events.Doomed():
            return f"☠️ {name} is dying from the wound to the {event.spot}, if the GM confirms it"
        case events.Laid(effect=effect):
            return f"✨ {name}: {effect.label(now) if whole else effect.name}"
        case events.Lifted():
            return text.small(f"{name}: {event.name} ends")
    return None


def checked(event: events.Checked, whole: bool) -> str:
    if event.difficulty is not None:
        return f"{total(event.throw, whole)}, needing over {event.difficulty}"
    return f"{die(event.throw)}, needing {target(event.throw.rating)} or under" if whole else die(event.throw)


def _defended(event: events.Defended, whole: bool) -> str:
    paid = f" · {text.change('FC', event.fc + 1, event.fc)}" if whole else ""
    if not event.throw:
        skill = f", as the attack is under {event.skill}" if whole else ""
        return f"{event.how.title()}: succeeds with no roll{skill}{paid}"
    return f"{event.how.title()}: {total(event.throw, whole)}, {'succeeds' if event.stopped else 'fails'}{paid}"


def _hurt(event: events.Hurt, whole: bool, sum_shown: bool) -> str:
    line = f"💥 {bold(event.points)} {event.cause or 'damage'}"
    soaked = [Term(each.source, -each.points) for each in event.soaked]
    if sum_shown and (soaked or any(term.source for term in event.terms)):
        line += f": {_terms([*event.terms, *soaked])}"
    elif dice := [term for term in event.terms if term.faces][:1]:
        line += f" (rolled {code(' '.join(map(str, dice[0].faces)))})"
    if not whole:
        return f"{line}\n{event.who.name} is {event.health}"
    state = "" if event.after else f", {bold(event.health)}"
    return f"{line}\n{event.who.name} {text.change('HP', event.before, event.after)}{state}"


def headline(scene: Scene) -> str:
    """The outcome, in a few words."""
    log = [each for each in scene.log if isinstance(each, events.Event) and not each.who.concealed]
    fallen = list(
        dict.fromkeys(
            each.who.name for each in log if isinstance(each, events.Hurt | events.Doomed) and not each.who.hp
        )
    )
    falls = f"; {names.listed(fallen, most=3)} {'falls' if len(fallen) == 1 else 'fall'}" if fallen else ""
    actors = list(dict.fromkeys(each.who.name for each in log if isinstance(each, events.Turn)))
    if len(actors) > 1:
        taken: Counter[str] = Counter()
        for hurt in [each for each in log if isinstance(each, events.Hurt) and each.points]:
            taken[hurt.who.name] += hurt.points
        harm = names.listed([f"{name} takes {points}" for name, points in taken.items()], most=2)
        return f"Turns played: {harm or 'nobody is hurt'}{falls}"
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
    return ""
