"""Setting the rules' scene from the table, house rules included."""

from typing import Any, TypeVar

from bot.game import library, who
from bot.game.system import Setting
from bot.game.table import Table
from bot.rules.bass.fight import Fight
from bot.rules.bass.fighters import Character, Fighter
from bot.rules.bass.gear import Stash
from bot.rules.bass.scene import HouseRules, Scene
from bot.rules.model import Entry

E = TypeVar("E", bound=Entry)

KEY = "bass"
BassTable = Table[Character, Fight]

STAT_CHECKS = Setting(
    "Stat checks",
    {"printed": "A self check on a stat rolls under the stat itself.", "x10": "It rolls under ten times the stat."},
)
SPELL_ARMOUR = Setting(
    "Armour against spells",
    {"on": "A spell's strike is tested against armour, as a blow is.", "off": "Spells ignore armour."},
)
REAGENTS = Setting(
    "Reagents",
    {
        "off": "Only reagents marked [!] are needed.",
        "on": "A caster with no catalyst needs every reagent, and uses it up.",
    },
)
SETTINGS = (STAT_CHECKS, SPELL_ARMOUR, REAGENTS)


def require_bass(table: BassTable, hint: str) -> None:
    if table.seat.system != KEY:
        # In a DM, this sends the command on to the caller's other campaigns.
        raise who.Unknown(f"That command is for BASS, and this campaign plays {table.system.title}.", hint)


def stash(table: BassTable) -> Stash:
    found = table.stash
    assert isinstance(found, Stash)
    return found


def scene(table: BassTable, *, apart: bool = False) -> Scene:
    """`apart` is for what happens away from any fight that is going on."""
    found: dict[tuple[str, str], Any] = {}
    fight = table.fight or Fight()
    known: dict[int, Fighter | None] = {}

    def find(model: type[E], name: str) -> E | None:
        if (model.kind, name) not in found:
            found[model.kind, name] = library.exact(table, model, name, for_gm=True)
        entry: E | None = found[model.kind, name]
        return entry

    def someone(being_id: int) -> Fighter | None:
        if being_id not in known:
            known[being_id] = fight.monsters.get(being_id) or (table.character(being_id) if being_id else None)
        return known[being_id]

    rules = HouseRules(
        stat_factor=10 if table.setting(STAT_CHECKS.name) == "x10" else 1,
        armour_stops_spells=table.setting(SPELL_ARMOUR.name) == "on",
        reagents=table.setting(REAGENTS.name) == "on",
    )
    return Scene(table.dice, table.now, rules, find, someone, Fight() if apart else fight)
