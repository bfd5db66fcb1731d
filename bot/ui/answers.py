"""Running a use case and drawing its answer, all inside the transaction: if either fails, nothing is kept."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Literal

from bot.game import pacing, text
from bot.game.cards import Button, Card, Form, Question
from bot.game.table import APPLICANT, AnyTable
from bot.rules.errors import Refusal
from bot.store import campaigns
from bot.ui import messages, systems
from bot.ui.messages import Message, Origin
from bot.ui.stamps import Stamp


@dataclass
class Answer:
    origin: Origin
    message: Message | None = None
    form: Form | None = None
    private: bool = False
    replaces: bool = False
    refusal: Refusal | None = None
    notice: Message | None = None  # for the channel, after a private answer
    saved: bool = False  # whether the journal has it
    secret: bool = False
    timed: bool = False  # whether the guild's alarms may have changed

    tracker: Message | None = None
    move: Literal["", "redraw", "move"] = ""  # what becomes of the tracker at `old`
    old: tuple[int, int] | None = None  # its channel and message
    next_entry: int = 0  # the journal's, when a tracker that moves was drawn


class Refused(Exception):
    """Carries a drawn refusal out of the transaction, which it rolls back."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


def origin_of(table: AnyTable, entry: int = 0) -> Origin:
    if not table.row:
        return Origin()
    return Origin((table.caller.guild or 0) if table.caller.practice else 0, table.row.id, table.row.generation, entry)


def refused(refusal: Refusal, origin: Origin) -> Answer:
    controls = refusal.controls if isinstance(refusal, Question) else ()
    message = messages.render(messages.refusal_card(refusal.cause, refusal.hint, controls), origin)
    return Answer(origin, message, private=True, refusal=refusal)


def answer(table: AnyTable, work: Callable[[AnyTable], Card | Form], saves: bool, stamp: Stamp | None) -> Answer:
    origin = origin_of(table)
    try:
        if stamp:
            _check(table, stamp)
        card = work(table)
        if isinstance(card, Form):
            return Answer(origin, form=card)
        saves = saves and bool(table.row) and not table.caller.practice
        if saves:
            changes = table.commit(card, str(stamp) if stamp and stamp.life == "once" else None)
            pacing.keep(table, card, changes)
    except Refusal as refusal:
        result = refused(refusal, origin)
        result.replaces = isinstance(refusal, Question)  # one private question leads to the next, in the same place
        raise Refused(result) from None
    journaled, secret = saves, card.secret
    if card.notice and not card.viewer:
        card, saves = replace(card.notice, tracker="leave"), False  # a blind roll
    result = _drawn(table, card, saves, stamp)
    result.saved, result.secret = journaled, secret
    result.notice = messages.render(card.notice, result.origin) if card.notice else None
    result.timed = bool(table.row and (table.campaign.deadline or table.campaign.auto))
    return result


def _check(table: AnyTable, stamp: Stamp) -> None:
    """Refuse a button whose time has passed."""
    if not table.row:
        return
    if not campaigns.channels(table.db, table.row.id):
        raise Refusal(f"{table.campaign.name} has ended.", "Its GM can bring it back with `/campaign link`.")
    if stamp.life == "tracker" and stamp.number != table.row.generation:
        if not table.fight:
            raise Refusal("That fight is over.")
        cause = f"That button is out of date: the tracker has moved, and it is now round {table.fight.round}."
        raise Question(cause, Button("Show the tracker", "combat.status"))
    if stamp.life == "once":
        if table.journal.used(str(stamp)):
            raise Refusal("That has been done already.")
        if (source := table.journal.get(stamp.number)) and source.undone:
            raise Refusal("The action that offered that has been undone.")


def _drawn(table: AnyTable, card: Card, saved: bool, stamp: Stamp | None) -> Answer:
    result = Answer(origin_of(table), private=card.private or card.secret, replaces=card.replaces)
    on_tracker = card.tracker == "only" and stamp is not None and stamp.life == "tracker"
    if card.tracker == "only" or ((saved or table.caller.timer) and card.tracker != "leave" and not card.secret):
        _track(table, result, moves=card.tracker != "redraw" and not on_tracker)
    result.origin = origin_of(table, table.entry_number if saved else 0)
    if card.tracker == "only":
        result.replaces = on_tracker
        return result
    if saved:
        card.again = ("entry", table.entry_number)
    if card.veiled and result.private and table.is_gm:
        card.lines = [card.text(gm=True)]
    elif card.veiled and saved and not result.private:
        card.controls.append(Button("GM's view", "entry.gm", (table.entry_number,)))
    if table.caller.practice and table.row:
        card.lines.append(text.small(f"{table.campaign.name} · in a DM, nothing is saved"))
    page = stamp.number if stamp and stamp.life == "any" else 0
    if page:
        result.private = result.replaces = True
    result.message = messages.render(card, result.origin, max(0, page - 1))
    if card.sheet:
        _add_sheet(table, result.message, card, result.origin)
    return result


def _track(table: AnyTable, result: Answer, *, moves: bool) -> None:
    row = table.seat
    result.old = (row.channel, row.message) if row.channel and row.message else None
    if moves:
        table.row = campaigns.retire_tracker(table.db, row)
        result.next_entry = table.journal.next_number()
    if moves or (table.fight and result.old):
        result.move = "move" if moves else "redraw"
    if table.fight:
        result.tracker = _tracker(table)


def _tracker(table: AnyTable) -> Message:
    tracker = systems.look(table).tracker(table)
    tracker.lines += pacing.line(table)
    return messages.render(tracker, origin_of(table))


def place_tracker(table: AnyTable, posted: Answer, channel: int, message: int) -> Message | None:
    """Note where a tracker was posted. If play has gone on meanwhile, return what it should show instead."""
    if table.seat.generation != posted.origin.generation or not table.fight:
        return messages.signpost("An earlier tracker.")
    campaigns.place_tracker(table.db, table.seat.id, channel, message)
    return _tracker(table) if table.journal.next_number() != posted.next_entry else None


def _add_sheet(table: AnyTable, message: Message, card: Card, origin: Origin) -> None:
    look, character_id = systems.look(table), card.sheet or 0
    character = table.character(character_id) or table.character(character_id, APPLICANT)
    sheet = look.sheet(table, character)
    sheet.again = ("sheet.of", character_id)
    sheet.controls = look.choices(table, character) if character and character.fresh else []
    beneath = messages.render(sheet, origin)
    message.embeds += beneath.embeds
    message.rows = (message.rows + beneath.rows)[:5]
