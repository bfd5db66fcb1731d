"""Buying and selling."""

from bot.game import goods, items, library, text, who
from bot.game.cards import Card, Line, Menu, Option
from bot.game.table import Table
from bot.rules import gear, names
from bot.rules.beings import Character
from bot.rules.errors import Refusal
from bot.rules.gear import Ware


def wares(table: Table) -> list[Ware]:
    """What is for sale: the book's wares, with the campaign's own among them or in their place."""
    every = [*table.system.content.every(Ware), *library.every_own(table, Ware)]
    return [ware for ware in {names.stem(ware.name): ware for ware in every}.values() if ware.price]


def browse(table: Table, section: str = "") -> Card:
    sections: dict[str, list[Ware]] = {}
    for ware in wares(table):
        sections.setdefault(ware.section, []).append(ware)
    show = table.system.currency.show
    card = Card("🛒 The shop", private=True, replaces=True, again=("shop.browse", section))
    if section:
        section = names.choose(section, sections, "section of the shop")
        card.headline = f"🛒 {section}"
        card.lines = [f"{text.bold(ware.name)} {show(ware.price)}{ware.tag}" for ware in sections[section]]
        if table.row and (buyable := [ware for ware in sections[section] if ware.off_the_shelf]):
            options = [Option(ware.name, ware.name, show(ware.price)) for ware in buyable]
            card.controls.append(Menu("Buy one", "shop.buy", options))
    else:
        card.lines = [
            f"{text.bold(name)}: {names.listed([ware.name for ware in each], most=16)}"
            for name, each in sections.items()
        ]
    if buyer := who.active(table):
        card.lines.append(text.small(f"{buyer.name} has {show(buyer.coins)}"))
    card.controls.append(Menu("See prices", "shop.browse", [Option(each, each) for each in sections]))
    return card


def _customer(table: Table, name: str) -> Character:
    character = who.character(table, name)
    if table.in_fight(character):
        raise Refusal(f"{character.name} is in a fight, and the shop can wait.")
    who.require_able(character)
    return character


def buy(table: Table, what: str, name: str = "") -> Card:
    character, show = _customer(table, name), table.system.currency.show
    bought, cost = [], 0
    lines: list[Line] = []
    for part in goods.parts(what):
        count, wanted = gear.split_count(part)
        purchase = table.system.outfitter.purchase(table, wanted)
        count = count or purchase.usual
        bought.append(f"{purchase.name} ×{count}" if count > 1 else purchase.name)
        lines.append(f"{bought[-1]}: {show(count * purchase.price)}")
        cost += count * purchase.price
        if purchase.item:
            character.gain(purchase.item.times(count * purchase.item.count))
    if cost > character.coins:
        raise Refusal(f"That costs {show(cost)}, and {character.name} has {show(character.coins)}.")
    character.coins -= cost
    lines += goods.purse(table, "Purse", character.coins + cost, character.coins)
    return Card(f"🛒 {character.name} buys {names.listed(bought)}", lines, gist=show(cost), tracker="leave")


def sell(table: Table, what: str, name: str) -> Card:
    """Goods fetch half their price."""
    character = _customer(table, name)
    sold = goods.take(table, character, items.pack(character), what)
    if sold.coins:
        raise Refusal("Coins can't be sold.")
    if unpriced := next((item for item in sold.items if not item.price), None):
        raise Refusal(
            f"{unpriced.name} has no listed price.", "A GM can pay for it with `/gm award`; then `/item drop` it."
        )
    price = sum(item.price * item.count for item in sold.items) // 2
    character.gain_coins(price)
    paid = table.system.currency.show(price)
    lines = [f"Half price: {paid}", *goods.purse(table, "Purse", character.coins - price, character.coins)]
    return Card(f"🛒 {character.name} sells {goods.describe(table, sold)}", lines, gist=paid, tracker="leave")
