"""A whole campaign as one JSON file, to move it to another server or bot. Undo stays behind."""

import json
from typing import Annotated, Any

from pydantic import Field, ValidationError

from bot.game import campaigns, files, kept, pacing, text
from bot.game.cards import Card, Line
from bot.game.table import APPLICANT, CAMPAIGN, CHARACTER, FIGHT, PLAYER, RETIRED, STASH, Campaign, Table
from bot.rules import limits
from bot.rules.beings import Being
from bot.rules.errors import Refusal
from bot.rules.model import Model, explain
from bot.store import campaigns as campaign_rows
from bot.store.journal import Entry

FORMAT = 1
_HINT = "It must be a file from `/campaign export`."
_DRAWN = (kept.REQUEST, kept.SECRET)  # these hold card text, whose marks must stay
Id = Annotated[int, Field(ge=0, lt=2**63)]
Gains = dict[Id, Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT)]]


class Totals(Model):
    dice: dict[int, tuple[int, int]] = Field(default_factory=dict)
    xp: Gains = Field(default_factory=dict)
    coins: Gains = Field(default_factory=dict)


class Logged(Model):
    """A journal entry, without what only undo and buttons need."""

    at: Annotated[int, Field(ge=0, lt=2**33)]
    actor: Id
    headline: str
    gist: str = ""
    text: str = ""
    gm_text: str | None = None
    concerns: list[Id] = Field(default_factory=list)
    secret: bool = False
    viewer: Id | None = None
    totals: Totals = Totals()
    rolled: bool = False
    follows: Id | None = None
    undone: bool = False


class CampaignFile(Model):
    last_id: Annotated[int, Field(ge=0, lt=2**40)]
    records: dict[str, dict[Id, dict[str, Any]]]
    dice: dict[Annotated[int, Field(ge=2, le=limits.SIDES)], tuple[Annotated[Id, Field(ge=1)], Id]] = Field(
        default_factory=dict
    )
    journal: list[Any]  # numbered from 1, and read one at a time, as a model takes several times the memory


def _kinds(table: Table) -> list[str]:
    return [CAMPAIGN, PLAYER, STASH, FIGHT, CHARACTER, RETIRED, APPLICANT, *kept.MODELS, *table.system.content.kinds]


def export(table: Table) -> Card:
    table.require_gm()
    records = {kind: found for kind in _kinds(table) if (found := table.records.stored(kind))}
    head = {
        "format": FORMAT,
        "system": table.system.key,
        "last_id": campaign_rows.last_id(table.db, table.seat.id),
        "records": {kind: {id: json.loads(data) for id, data in found.items()} for kind, found in records.items()},
        "dice": {sides: [count, total] for sides, count, total in sorted(table.journal.dice())},
    }
    # The journal is most of a long campaign, so each entry gets one line.
    journal = ",\n".join(json.dumps(_logged(each), ensure_ascii=False) for each in table.journal.every())
    opening = json.dumps(head, indent=1, ensure_ascii=False).removesuffix("\n}")
    document = f'{opening},\n "journal": [\n{journal}\n ]\n}}\n'
    lines: list[Line] = [
        text.marked("`/campaign import` takes it, in any server. It holds every secret, so keep it close.")
    ]
    if len(document.encode()) > limits.UNPACKED:
        lines = ["⚠️ It is too big to be imported. To move it, whoever hosts the bot must copy this server's file."]
    file = files.attachment(table.caller, table.campaign.name, "json", document)
    return Card(f"💾 {table.campaign.name}, whole", lines, file=file, private=True)


def _logged(entry: Entry) -> dict[str, Any]:
    fields = entry._asdict() | {"concerns": json.loads(entry.concerns), "totals": json.loads(entry.totals)}
    flags = {name: bool(fields[name]) for name in ("secret", "rolled", "undone")}
    return {
        name: value
        for name, value in (fields | flags).items()
        if name in Logged.model_fields and (value or name in ("at", "actor", "headline"))
    }


def import_(table: Table, data: bytes, filename: str, name: str = "") -> Card:
    """Open a campaign here. Its people keep their characters, and the caller is one of its GMs."""
    campaigns.require_free(table)
    fields = files.read_json(files.gunzipped(data) if filename.lower().endswith(".gz") else data, _HINT)
    system = files.check_header(fields, "campaign", FORMAT, _HINT)
    if system not in table.systems:
        raise Refusal(f"That campaign is for {system}, which this bot does not play.")
    table.sit_at(campaign_rows.create(table.db, system))
    try:
        file = CampaignFile.model_validate(fields)
    except ValidationError as error:
        raise Refusal(f"That file won't do. {explain(error)}.", _HINT) from None
    _restore_records(table, file)
    campaign = table.campaign
    campaign.name = campaigns.free_name(table, name or campaign.name)
    if table.caller.user not in campaign.gms:
        campaign.gms.append(table.caller.user)
    table.records.save()
    journalled = _restore_journal(table, file)
    campaigns.open_here(table)
    table.others |= _people(table, file, journalled)
    party = table.records.listed(CHARACTER)
    lines: list[Line] = [
        f"Brought in by {text.user(table.caller.user)}, with {text.count(len(party), 'character')}.",
        f"GMs: {', '.join(map(text.user, campaign.gms))}",
    ]
    if table.fight:
        lines.append(text.marked("A fight is going on: `/combat status` shows it."))
    card = Card(f"🫘 {campaign.name} goes on here", lines, tone="good", private=True)
    card.notice, card.viewer = Card(card.headline, lines, tone="good"), table.caller.user
    pacing.keep(table, card, [])
    return card


def _restore_records(table: Table, file: CampaignFile) -> None:
    ids = [file.last_id]
    for kind, records in file.records.items():
        if kind not in _kinds(table):
            raise Refusal(f"That file has records of a kind that this bot does not know: “{files.tidied(kind)[:40]}”.")
        limits.at_most(len(records), limits.CHARACTERS if kind == CHARACTER else limits.HOMEBREW, f"{kind} records")
        for record_id, fields in records.items():
            data = json.dumps(fields if kind in _DRAWN else files.tidied(fields, cased=True))
            try:
                record = table.model(kind).model_validate_json(data)
            except ValidationError as error:
                raise Refusal(f"That file's {kind} {record_id} won't do. {explain(error)}.", _HINT) from None
            if isinstance(record, Being) and record.id != record_id:
                raise Refusal(f"That file's {kind} {record_id} has another id inside it.", _HINT)
            table.records.put(kind, record_id, record)
            if kind != PLAYER:  # whose ids are their users'
                ids.append(record_id)
    if not (table.records.get(CAMPAIGN, 0, Campaign) and table.records.get(STASH, 0, table.system.stash)):
        raise Refusal("That file lacks its campaign or its stash.", _HINT)
    _check_whole(table)
    if table.fight:
        ids += table.fight.monsters
    campaign_rows.new_ids(table.db, table.seat.id, min(2**40, max(ids)))


def _people(table: Table, file: CampaignFile, journalled: set[int]) -> set[int]:
    """Everyone of whom the file holds something, so that /privacy finds it."""
    people = {*journalled, *table.campaign.gms, *file.records.get(PLAYER, ())}
    for kind in file.records:
        people.update(row.owner or 0 for row in table.records.listed(kind))
    people = {each for each in people if 0 < each < 2**63}
    limits.at_most(len(people), limits.PEOPLE, "people in a campaign file")
    return people


def _check_whole(table: Table) -> None:
    fight, choices = table.fight, {each.name: each.choices for each in table.system.settings}
    if fight and any(each.id != key or key not in fight.places for key, each in fight.monsters.items()):
        raise Refusal("That file's fight has a monster with no place in it.", _HINT)
    if fight and fight.places.keys() != table.fighters().keys():
        raise Refusal("That file's fight has a place for someone who is not in the campaign.", _HINT)
    for rule, choice in table.campaign.settings.items():
        if choice not in choices.get(rule, ()):
            raise Refusal(f"That file has a house rule that this bot does not know: “{rule[:40]}: {choice[:40]}”.")


def _restore_journal(table: Table, file: CampaignFile) -> set[int]:
    """Returns the users whom it names."""
    people: set[int] = set()
    for number, given in enumerate(file.journal, 1):
        try:
            logged = Logged.model_validate(given)
        except ValidationError as error:
            raise Refusal(f"That file won't do. journal → {number} → {explain(error)}.", _HINT) from None
        people.update([logged.actor, logged.viewer or 0, *logged.concerns, *text.users(logged.text)])
        fields = logged.model_dump(exclude={"concerns", "totals"})
        totals = json.dumps(logged.totals.model_dump(mode="json", exclude_defaults=True))
        entry = Entry(
            number=number,
            interaction=None,
            concerns=json.dumps(logged.concerns),
            totals=totals,
            final="",
            button=None,
            **fields,
        )
        table.journal.add(entry, [])
    table.journal.count_dice({sides: list(tally) for sides, tally in file.dice.items()})
    table.journal.seal()
    return people
