"""Coins and items, as a GM lists them and as they pass from one holder to another."""

import re

from bot.game import text
from bot.game.cards import Line
from bot.game.system import Goods
from bot.game.table import Table
from bot.rules import gear, names
from bot.rules.errors import Refusal
from bot.rules.gear import Holder, Item

_QUOTED = re.compile(r"[\"“”][^\"“”]*[\"“”]|\([^()]*\)")


def parts(what: str) -> list[str]:
    """The things in a list. A comma inside quotes or brackets parts nothing."""
    shielded = _QUOTED.sub(lambda found: found[0].replace(",", "\0").replace(";", "\1"), what)
    found = [part.replace("\0", ",").replace("\1", ";") for part in names.split_list(shielded)]
    if not found:
        raise Refusal("Name some coins or an item.", "Try `3 gp 12 sp` or `2 torches, rope`.")
    return found


def conjure(table: Table, part: str) -> Goods:
    """New coins or items, from one part of a GM's list."""
    coins = table.system.currency.read(part)
    if coins is not None:
        return Goods(coins)
    if part.replace(",", "").isdigit():
        raise Refusal(f"{part} of what?", "Try `50 gp` or `50 xp`.")
    if re.match(r"[-−]\s*\d", part):
        raise Refusal(f"“{part}” is less than nothing.", "`/gm set` lowers a figure, and `/item drop` takes an item.")
    return table.system.outfitter.goods(table, part)


def put(holder: Holder, goods: Goods) -> None:
    holder.gain_coins(goods.coins)
    for item in goods.items:
        holder.gain(item.times(item.count))


def describe(table: Table, goods: Goods) -> str:
    coins = [table.system.currency.show(goods.coins)] if goods.coins or not goods.items else []
    return names.listed([*coins, *(item.label for item in goods.items)], most=20)


def carried(holder: Holder) -> names.Index[Item]:
    """A holder's items. Of two with one name, the label tells which; the bare name is the one not in use."""
    items = sorted(holder.items, key=lambda item: item.equipped)
    return names.Index([*((item.name, item) for item in items), *((item.label, item) for item in items)])


def pick(holder: Holder, whose: str, phrase: str) -> tuple[Item, int | None]:
    """The stack that a phrase names, and the number if it gives one."""
    if not holder.items:
        raise Refusal(f"There are no items in {whose}.")
    index = carried(holder)
    count, name = (None, phrase) if index.exact(phrase) else gear.split_count(phrase)
    if name.lower().startswith("all ") and not index.exact(name):
        stack = index.find(re.sub(r"(?i)^all\s+(?:the\s+|my\s+)?", "", name), f"item in {whose}")
        return stack, stack.count
    return index.find(name, f"item in {whose}"), count


def take(table: Table, holder: Holder, whose: str, what: str) -> Goods:
    """Take a list of coins and items from a holder. An item with no number is one of them."""
    taken, currency = Goods(), table.system.currency
    for part in [what] if carried(holder).exact(what) else parts(what):
        coins = currency.read(part)
        if coins is None:
            taken.items += _take_items(holder, whose, part)
        elif not coins:
            raise Refusal("That is no coins at all.")
        elif coins > holder.coins:
            raise Refusal(f"There is only {currency.show(holder.coins)} in {whose}, not {currency.show(coins)}.")
        else:
            holder.coins -= coins
            taken.coins += coins
    return taken


def _take_items(holder: Holder, whose: str, phrase: str) -> list[Item]:
    first, wanted = pick(holder, whose, phrase)
    left = wanted or 1
    stacks = [first, *(item for item in holder.items if item.name == first.name and item is not first)]
    if left > (held := sum(stack.count for stack in stacks)):
        raise Refusal(f"There {'is' if held == 1 else 'are'} only {held} of {first.name} in {whose}, not {left}.")
    taken = []
    for stack in stacks:
        if count := min(left, stack.count):
            taken.append(holder.lose(stack, count))
            left -= count
    return taken


def purse(table: Table, name: str, before: int, after: int) -> list[Line]:
    show = table.system.currency.show
    return [text.change(f"{name}:", show(before), show(after))] if before != after else []
