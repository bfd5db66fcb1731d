"""Helpers for writing autocomplete."""

import re
from collections.abc import Iterable
from typing import Any

from bot.rules.names import Index, key
from bot.ui.look import Suggester


def among(typed: str, choices: Iterable[str]) -> list[str]:
    return Index((each, each) for each in choices).suggest(typed)


def continuing(typed: str, index: Index[Any]) -> list[str]:
    """Complete the last name of a list, keeping what comes before it: "2 torches, ro" to "2 torches, Rope"."""
    found = re.fullmatch(r"(?s)((?:.*,)?\s*(?:\d+\s+)?)(.*)", typed)
    assert found  # both parts may be empty
    start, last = found.groups()
    if re.search(r"\d|\s(?:with|on)\b", last):
        return [typed]  # picking a suggestion replaces what was typed, so never offer less than that
    if start.endswith(","):
        start += " "
    completed = [start + name for name in index.suggest(last)]
    named = index.exact(last) is not None and key(typed) not in map(key, completed)  # as "3 gobleans" does
    return [typed, *completed] if named else completed


def examples(*shown: str) -> Suggester:
    """Examples until something else is typed."""
    return lambda table, typed, options: [each for each in shown if key(each).startswith(key(typed))]
