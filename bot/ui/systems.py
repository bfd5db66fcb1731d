"""The one place that picks the game. The first is the default."""

from bot.game.table import AnyTable
from bot.ui.bass.look import LOOK as BASS
from bot.ui.bean.look import LOOK as BEAN
from bot.ui.look import Look

LOOKS: dict[str, Look] = {"bean": BEAN, "bass": BASS}
TITLES = {"bean": "BEAN! (d2)", "bass": "BASS (d100)"}


def look(table: AnyTable) -> Look:
    return LOOKS[table.system.key]
