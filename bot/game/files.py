"""Files that users bring and take away."""

import gzip
import json
import re
import tomllib
import zlib
from collections.abc import Collection, Iterable
from io import BytesIO
from typing import Any

from bot.game.table import Caller, Table
from bot.rules import limits
from bot.rules.errors import Refusal
from bot.rules.model import printable

DEEPEST = 16
UNZIPPED = 10 * 2**20  # bytes that any server takes, so that a file from a boosted one can be brought to another
_as_json = json.JSONEncoder(ensure_ascii=False).encode
# Comments, and the four kinds of string. One that is never closed matches too, so that nothing is searched twice.
_TOML_TEXT = re.compile(
    r"""\#.*
    | "{3} (?:[^"\\]++ | \\[\s\S] | "(?!""))*+ "{0,5} | " (?:[^"\\\n]++ | \\.)*+ "?
    | '{3} (?:[^']++ | '(?!'{2}))*+ '{0,5} | ' [^'\n]*+ '?""",
    re.VERBOSE,
)
_DEEP_KEY = re.compile(rf"(?:\.[\w \t-]*+){{{DEEPEST}}}")
_NAMED = ("skills", "extra", "forms")  # whose keys are names, which keep their case


class Download:
    """A file to send, written a piece at a time, and gzipped from the moment that it is too big to go as it is."""

    def __init__(self, caller: Caller) -> None:
        self.size = 0  # before zipping
        self._limit = caller.upload_limit
        self._data = BytesIO()
        self._zipped: gzip.GzipFile | None = None

    def write(self, text: str) -> None:
        piece = text.encode()
        self.size += len(piece)
        if not self._zipped and self.size > min(self._limit, UNZIPPED):
            plain, self._data = self._data, BytesIO()
            self._zipped = gzip.GzipFile(fileobj=self._data, mode="wb", compresslevel=6, mtime=0)
            self._zipped.write(plain.getbuffer())
        if self._data.tell() <= self._limit:  # past which it will be refused
            (self._zipped or self._data).write(piece)

    def write_list(self, values: Iterable[Any]) -> None:
        """As JSON, a line each. It is valid even if `values` fails part of the way."""
        self.write("[")
        try:
            for number, value in enumerate(values):
                self.write(f"{',' if number else ''}\n{_as_json(value)}")
        finally:
            self.write("\n ]")

    def file(self, name: str, suffix: str) -> tuple[str, bytes]:
        if self._zipped:
            self._zipped.close()
            suffix += ".gz"
        if self._data.tell() > self._limit:
            raise Refusal(
                "That file is too big for Discord to take here.", "Whoever hosts the bot can copy it from the disk."
            )
        return f"{re.sub(r'[^a-z0-9]+', '-', name.lower()).strip('-') or 'beankeeper'}.{suffix}", self._data.getvalue()


def attachment(caller: Caller, name: str, suffix: str, text: str) -> tuple[str, bytes]:
    download = Download(caller)
    download.write(text)
    return download.file(name, suffix)


def gunzipped(data: bytes) -> gzip.GzipFile:
    """It has been read through once, so it is whole and within the limit."""
    file = gzip.GzipFile(fileobj=BytesIO(data))
    try:
        size = file.seek(limits.UNPACKED + 1)
    except (OSError, EOFError, zlib.error):
        raise Refusal("That .gz file is damaged.") from None
    if size > limits.UNPACKED:
        raise Refusal(f"That file unpacks to more than the limit of {limits.UNPACKED // 2**20} MB.")
    file.rewind()
    return file


def read_json(data: bytes, hint: str) -> Any:
    try:
        return json.loads(data, object_pairs_hook=unique)
    except json.JSONDecodeError as error:
        raise not_json(error.lineno, error.msg, hint) from None
    except UnicodeError:
        raise not_text() from None
    except (RecursionError, ValueError):
        raise too_deep(hint) from None


def read_toml(data: bytes, hint: str) -> dict[str, Any]:
    try:
        text = data.decode("utf-8-sig")
        # tomllib takes a kilobyte for each table, and for a dotted key the square of its length.
        structure = _TOML_TEXT.sub("", text)
        limits.at_most(sum(map(structure.count, ".[{")), limits.TABLES, "tables and lists in a pack")
        if _DEEP_KEY.search(structure):
            raise too_deep(hint)
        return tomllib.loads(text)
    except UnicodeError:
        raise not_text() from None
    except tomllib.TOMLDecodeError as error:
        raise Refusal(f"That file is not valid TOML. {error}.", hint) from None
    except (RecursionError, ValueError):
        raise too_deep(hint) from None


def not_json(line: int, fault: str, hint: str) -> Refusal:
    return Refusal(f"That file is not valid JSON. Line {line}: {fault}.", hint)


def not_text() -> Refusal:
    return Refusal("That file is not UTF-8 text.", "Save it as UTF-8, and try again.")


def too_deep(hint: str) -> Refusal:
    return Refusal("That file is nested too deeply, or holds a number that is too long.", hint)


def once(key: str, seen: set[str]) -> None:
    if key in seen:
        raise Refusal(f"That file gives “{printable(key)[:40]}” twice.")
    seen.add(key)


def unique(pairs: Collection[tuple[str, Any]]) -> dict[str, Any]:
    fields = dict(pairs)
    if len(fields) < len(pairs):
        seen: set[str] = set()
        for key, _ in pairs:
            once(key, seen)
    return fields


def tidied(value: Any, depth: int = DEEPEST, *, cased: bool = False, named: bool = False) -> Any:
    """Text made printable, and unless `cased` field names in lower case."""
    if not depth:
        raise Refusal("That file is nested too deeply.")
    if isinstance(value, dict):
        keys = [tidied(key) if named or cased else tidied(key).lower() for key in value]
        fields = zip(keys, value.values(), strict=True)
        return unique([(key, tidied(each, depth - 1, cased=cased, named=key in _NAMED)) for key, each in fields])
    if isinstance(value, list):
        return [tidied(each, depth - 1, cased=cased) for each in value]
    return printable(value) if isinstance(value, str) else value


def flag_for_number(given: Any, read: Any, path: str = "") -> str:
    """The first field in which a file's true or false was read as 1 or 0, if there is one."""
    if isinstance(given, dict) and isinstance(read, dict):
        parts = [(key, given[key], read[key]) for key in given if key in read]
    elif isinstance(given, list) and isinstance(read, list | tuple):
        parts = [(str(number), *pair) for number, pair in enumerate(zip(given, read, strict=False), 1)]
    else:
        return path if isinstance(given, bool) and not isinstance(read, bool) else ""
    for key, given_part, read_part in parts:
        if found := flag_for_number(given_part, read_part, f"{path} → {key}" if path else key):
            return found
    return ""


def check_header(fields: Any, what: str, version: int, hint: str) -> str:
    """Check a file's format, take its header off, and return the game that it is for."""
    if not isinstance(fields, dict) or "format" not in fields:
        raise Refusal(f"That is not a {what} file: it has no “format”.", hint)
    if (found := fields.pop("format")) not in (version, str(version)) or found is True:
        raise Refusal(f"That file has format {str(found)[:20]}, and this bot reads format {version}.")
    return str(fields.pop("system", "no game")).strip().lower().rstrip("!")[:20]


def require_system(table: Table, system: str, what: str) -> None:
    if system != table.system.key:
        raise Refusal(f"That {what} is for {system}, and this is a {table.system.title} campaign.")
