"""An mdBook preprocessor that makes a page of each file outside docs/ that the manual links to.

The pages link to such files by relative paths, which work in the repository. This makes them work in the book too.
"""

import json
import posixpath
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from manual import DOCS, ROOT, links, read

Chapter = dict[str, Any]

LANGUAGES = {".luau": "lua", ".lua": "lua", ".rs": "rust", ".xml": "xml", ".py": "python", ".toml": "toml"}
TEXTS = {*LANGUAGES, ".md", ".txt", ".yarn"}


def place_in_book(file: Path) -> str:
    if file.is_relative_to(DOCS):
        return file.relative_to(DOCS).as_posix()
    name = file.relative_to(ROOT).as_posix()
    if file.parent == ROOT and file.suffix == ".md":
        return "index.md" if name == "README.md" else name.lower()
    return f"files/{name}.md"


def page_for(file: Path) -> str:
    """A file's text, or a list of what a folder holds. Its links are relative to `file`, as any page's are."""
    title = f"# {file.name}\n\nThis is `{file.relative_to(ROOT).as_posix()}` in the source of Aeolus.\n\n"
    if file.is_dir():
        tracked = subprocess.run(["git", "ls-files", "-z"], cwd=file, capture_output=True, encoding="utf-8").stdout
        names = tracked.split("\0")[:-1] or [it.relative_to(file).as_posix() for it in file.rglob("*.*")]
        return title + "".join(
            f"- [`{name}`]({file.name}/{name})\n" if Path(name).suffix in TEXTS and " " not in name else f"- `{name}`\n"
            for name in sorted(names)
        )
    try:
        return f"{title}``````{LANGUAGES.get(file.suffix, 'text')}\n{read(file).rstrip()}\n``````\n"
    except UnicodeDecodeError:
        return title


def relink(chapter: Chapter, file: Path) -> list[Path]:
    """Moves the chapter into the book, points its links there, and returns the files that they lead to."""
    chapter["path"] = chapter["source_path"] = place = place_in_book(file)
    text = chapter["content"]
    found = [link for link in links(file, text) if link.file.is_relative_to(ROOT) and link.file.exists()]
    for link in reversed(found):
        target = posixpath.relpath(place_in_book(link.file), posixpath.dirname(place) or ".")
        text = text[: link.start] + target + (f"#{link.anchor}" if link.anchor else "") + text[link.end :]
    chapter["content"] = text
    return [link.file for link in found]


def chapters_in(items: list[Any]) -> Iterator[Chapter]:
    for item in items:
        if isinstance(item, dict) and "Chapter" in item:
            yield item["Chapter"]
            yield from chapters_in(item["Chapter"]["sub_items"])


def new_chapter(name: str, content: str, number: list[int]) -> Chapter:
    return {"name": name, "content": content, "number": number, "sub_items": [], "parent_names": []}


def include_outside_files(items: list[Any]) -> None:
    listed = {(DOCS / chapter["path"]).resolve(): chapter for chapter in chapters_in(items) if chapter["path"]}
    waiting = [linked for file, chapter in listed.items() for linked in relink(chapter, file)]
    number = len(listed) + 1
    added: dict[Path, Chapter] = {}
    while waiting:
        file = waiting.pop()
        if not (file.is_relative_to(DOCS) or file in listed or file in added):
            added[file] = new_chapter(file.name, page_for(file), [number, len(added) + 1])
            waiting += relink(added[file], file)

    names = [file.relative_to(ROOT).as_posix() for file in sorted(added)]
    rows = "".join(f"- [`{name}`]({name}.md)\n" for name in names)
    index = new_chapter("Source files", f"# Source files\n\nThe manual links to these files.\n\n{rows}", [number])
    index["path"] = index["source_path"] = "files/index.md"
    index["sub_items"] = [{"Chapter": added[file]} for file in sorted(added)]
    items.append({"Chapter": index})


def main() -> None:
    if sys.argv[1:2] == ["supports"]:
        return
    _, book = json.load(sys.stdin.buffer)
    # Before mdBook 0.5 they are `sections`.
    include_outside_files(book["items"] if "items" in book else book["sections"])
    json.dump(book, sys.stdout)


if __name__ == "__main__":
    main()
