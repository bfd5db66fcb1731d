"""A game's built-in content, read from its folder in `data`."""

import tomllib
from importlib import resources
from typing import TypeVar, cast

from bot.rules.model import Entry, Name
from bot.rules.names import Index

E = TypeVar("E", bound=Entry)


class Rule(Entry):
    """A rule explained in a few lines, for /lookup. Its summary may use `code` and **bold**."""

    kind = "rule"

    command: Name = ""


class Topic(Entry):
    """A page of /help. Its text may use `code` and **bold**."""

    kind = "topic"

    text: str


class Content:
    def __init__(self, folder: str, *kinds: type[Entry]) -> None:
        self.kinds: dict[str, type[Entry]] = {model.kind: model for model in kinds} | {Rule.kind: Rule}
        models = self.kinds | {Topic.kind: Topic}
        self._entries: dict[str, list[Entry]] = {kind: [] for kind in models}
        for file in sorted(resources.files("data").joinpath(folder).iterdir(), key=lambda file: file.name):
            if file.name.endswith(".toml"):
                for kind, tables in tomllib.loads(file.read_text(encoding="utf-8")).items():
                    self._entries[kind] += map(models[kind].model_validate, tables)
        self._indexes = {
            kind: Index((name, entry) for entry in entries for name in (entry.name, *entry.aliases))
            for kind, entries in self._entries.items()
        }

    def every(self, model: type[E]) -> list[E]:
        return cast(list[E], self._entries[model.kind])

    def index(self, model: type[E]) -> Index[E]:
        return cast(Index[E], self._indexes[model.kind])
