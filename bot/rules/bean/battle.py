"""A fight in play: who is where, whom they face, and what they will do."""

from collections.abc import Callable
from dataclasses import dataclass, field

from bot.rules.bean.damage import Blow
from bot.rules.bean.effects import Effect
from bot.rules.bean.fight import Fight, Place
from bot.rules.bean.fighters import Character, Fighter, Monster, Order
from bot.rules.bean.scene import Scene
from bot.rules.bean.spells import Damage, Spell
from bot.rules.beings import Side

ATTACK = Order(action="attack")
SHOOT = Order(action="shoot")
PASS = Order(action="pass")
SURPRISE = 2  # beans for a shot at someone surprised
DODGE = -1


@dataclass
class Battle:
    scene: Scene
    fight: Fight
    fighters: dict[int, Fighter]  # everyone with a place, characters first
    spell: Callable[[str], Spell | None]

    # Filled in as a round is played.
    orders: dict[int, Order] = field(default_factory=dict)
    blows: list[Blow] = field(default_factory=list)
    afflictions: list[tuple[Fighter, Effect]] = field(default_factory=list)

    def place(self, who: Fighter) -> Place:
        return self.fight.places[who.id]

    def present(self, who: Fighter) -> bool:
        """Whether it is on its feet, in sight and still here."""
        return who.standing and not self.fight.places[who.id].fled and not getattr(who, "hidden", False)

    def side(self, side: Side) -> list[Fighter]:
        places = self.fight.places
        return [who for who in self.fighters.values() if places[who.id].side == side and self.present(who)]

    def enemies(self, who: Fighter) -> list[Fighter]:
        """Those whom it can strike at, its own melee first."""
        place = self.place(who)
        enemies = self.side("foes" if place.side == "party" else "party")
        return sorted(enemies, key=lambda enemy: self.place(enemy).melee != place.melee)

    def target_of(self, who: Fighter, order: Order) -> Fighter | None:
        """The order's target, or the next foe if that one has fallen or left."""
        named = self.fighters.get(order.target or 0)
        if named and self.present(named):
            return named
        return next(iter(self.enemies(who)), None)

    def exposure(self, target: Fighter) -> tuple[tuple[str, int], ...]:
        """The beans that the state of the fight adds to a shot at someone."""
        dodging = self.orders.get(target.id, PASS).action == "dodge"
        return ("surprise", SURPRISE * self.place(target).surprised), ("dodging", DODGE * dodging)

    @property
    def decided(self) -> bool:
        """Whether a side has nobody left in sight, and nobody hidden has been told to act."""
        sides = {
            self.place(who).side
            for who in self.fighters.values()
            if self.present(who) or (getattr(who, "hidden", False) and who.id in self.fight.orders)
        }
        return len(sides) < 2

    def order_of(self, who: Fighter) -> Order:
        """What it has declared, or else what it will do by default."""
        if declared := self.fight.orders.get(who.id):
            return declared
        place = self.place(who)
        if place.busy:
            return place.busy
        if isinstance(who, Monster) and who.hidden:
            return PASS
        standing = who.orders if isinstance(who, Character) else None
        for order in (standing, place.last):
            if order and self._possible(who, order):
                return order
        if isinstance(who, Monster) and who.spells and (spell := self.spell(who.spells[0])) and spell.deed(Damage):
            return Order(action="cast", spell=spell.name)
        return SHOOT if who.items and self._would_shoot(who) else ATTACK

    def _possible(self, who: Fighter, order: Order) -> bool:
        if order.action == "cast":
            return order.spell in who.spells
        if order.weapon:
            return any(item.name == order.weapon for item in who.items)
        return order.action != "shoot" or bool(who.weapon(ranged=True))

    def _would_shoot(self, who: Fighter) -> bool:
        """With a bow in hand, or with one to hand and nobody in reach."""
        bow = who.weapon(ranged=True)
        if not bow or bow.equipped:
            return bool(bow)
        return self.fight.ships == "apart" or all(self.place(enemy).far for enemy in self.enemies(who))
