"""Checks the manual.

usage: python3 tools/check_manual.py links             every link, anchor and picture, and docs/SUMMARY.md
       python3 tools/check_manual.py book FOLDER       the same in the book that mdBook has built
       python3 tools/check_manual.py examples PROGRAM  every XML, Luau and Yarn example, with `aeolus check`

Addresses on the web are not followed.
"""

import base64
import json
import os
import re
import struct
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit

from manual import DOCS, ROOT, SUMMARY, Example, anchors, examples, line_at, links, pages, read

FILES = {"xml": "Example.xml", "lua": "Example.luau", "luau": "Example.luau", "yarn": "Example.yarn"}
OWN_FILES = {"game": "game.xml", "materials": "resources/Floor.material.xml"}
KINDS = "character|helicopter|scenery|piece|trigger|objective|tutorial|atmosphere|camera|light"
PLACED = re.compile(rf'<({KINDS}) [^>]*?Name="(\w+)"')
# Such as `<players>2</players>`.
LINES_OF_GAME_XML = re.compile(r"(\s*<(\w+)>[^<]*</\2>)+\s*")
# An example may name a model, a sound or an object that it leaves to the reader. A setting's name is not among these.
UNDEFINED = re.compile(
    r"there is no (mesh|image|font|sound|sound file|script|level|file of clips|icon) `"
    r"|which is not in the level"
    r"|which is no file of the game"
)


def shown(file: Path) -> str:
    return file.relative_to(ROOT).as_posix()


def is_there(file: Path) -> bool:
    """In that letter case, since GitHub heeds it where a file system may not."""
    return file == ROOT or (file.exists() and file.name in os.listdir(file.parent) and is_there(file.parent))


def link_faults() -> Iterator[str]:
    anchors_of = cache(lambda file: anchors(read(file)))
    for page in pages():
        text = read(page)
        for link in links(page, text):
            where = f"{shown(page)}:{line_at(text, link.start)}: `{text[link.start : link.end]}`"
            if not (link.file.is_relative_to(ROOT) and is_there(link.file)):
                yield f"{where} leads to no file of the repository"
            elif link.anchor and link.file.suffix == ".md" and link.anchor not in anchors_of(link.file):
                yield f"{where} leads to no heading of that page"
    listed = {SUMMARY} | {link.file for link in links(SUMMARY, read(SUMMARY))}
    for page in pages():
        if page not in listed:
            yield f"{shown(page)} is not in the book; list it in {shown(DOCS / 'SUMMARY.md')}"


def book_faults(book: Path) -> Iterator[str]:
    """mdBook makes its anchors by rules of its own, and the links to files outside docs/ have been rewritten."""
    ids_of = cache(lambda file: {unescape(it) for it in re.findall(r'\b(?:id|name)="([^"]*)"', read(file))})
    if not (book / "index.html").is_file():
        yield f"there is no book in {book}; run scripts/book"
    for page in sorted(set(book.rglob("*.html")) - {book / "print.html", book / "404.html"}):
        for target in re.findall(r'<(?:a|img)\b[^>]*\b(?:href|src)="([^"]*)"', read(page)):
            address = urlsplit(unescape(target))
            if address.scheme or address.netloc:
                continue
            file = (page.parent / unquote(address.path)).resolve() if address.path else page
            if not (file.is_relative_to(book) and file.is_file()):
                yield f"{page}: `{target}` leads to no file of the book"
            elif address.fragment and file.suffix == ".html" and unquote(address.fragment) not in ids_of(file):
                yield f"{page}: `{target}` leads to no heading of that page"


def node(kind: str, id: str, index: int) -> dict[str, object]:
    place = [3 * index, 0, 0]
    if kind == "light":
        return {"name": id, "translation": place, "extensions": {"KHR_lights_punctual": {"light": 0}}}
    return {"name": f"{kind.title()}_{id}_0", "translation": place}


def level(things: list[tuple[str, str]]) -> str:
    """A glTF file of a floor, with a row of things on it, each of a kind and an id."""
    corners = [(-40, -40), (-40, 40), (40, 40), (-40, -40), (40, 40), (40, -40)]
    points = b"".join(struct.pack("<3f", x, 0, z) for x, z in corners)
    nodes = [node(kind, id, index) for index, (kind, id) in enumerate(things)]
    bounds = {"min": [-40, 0, -40], "max": [40, 0, 40]}
    address = f"data:application/octet-stream;base64,{base64.b64encode(points).decode()}"
    return json.dumps(
        {
            "asset": {"version": "2.0"},
            "extensionsUsed": ["KHR_lights_punctual"],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 4000}]}},
            "scenes": [{"nodes": list(range(len(nodes) + 1))}],
            "nodes": [{"name": "Floor", "mesh": 0}, *nodes],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3", **bounds}],
            "bufferViews": [{"buffer": 0, "byteLength": len(points)}],
            "buffers": [{"byteLength": len(points), "uri": address}],
        }
    )


def game_for(example: Example) -> dict[str, str]:
    """Its level has one of each thing that the example defines, so that the definitions are used."""
    name, code = f"resources/{FILES[example.language]}", example.code
    things = [("character", "Player")]
    level_name = "example"
    if example.language == "xml":
        code = f"<game>{code}</game>" if LINES_OF_GAME_XML.fullmatch(code) else code
        first_tag = re.search(r"<(\w+)", code)
        name = OWN_FILES.get(first_tag[1] if first_tag else "", name)
        things += PLACED.findall(code)
        named = re.search(r'<level(?:>| Name=")(\w+)', code)
        level_name = named[1] if named else level_name
    talks = {f"resources/{it}.yarn": f"title: {it}\n---\nHello.\n===\n" for it in re.findall(r'talk="(\w+)"', code)}
    return {name: code, f"levels/{level_name}.gltf": level(list(dict.fromkeys(things))), **talks}


def faults_of(program: str, example: Example) -> list[str]:
    where = f"{shown(example.page)}:{example.line}"
    with tempfile.TemporaryDirectory() as folder:
        for name, text in game_for(example).items():
            file = Path(folder, name)
            file.parent.mkdir(exist_ok=True)
            file.write_text(text, encoding="utf-8")
        check = subprocess.run([program, "check", folder, "--json"], capture_output=True, encoding="utf-8")
    if check.returncode not in (0, 1) or not check.stdout:
        return [f"{where}: `aeolus check` gave no report: {check.stderr.strip()}"]
    return [
        f"{where}: {problem['message']}"
        for problem in json.loads(check.stdout)["problems"]
        if problem["severity"] != "warning" or not UNDEFINED.search(problem["message"])
    ]


def example_faults(program: str) -> Iterator[str]:
    found = [example for page in pages() for example in examples(page) if example.language in FILES]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for faults in pool.map(partial(faults_of, program), found):
            yield from faults


def main() -> int:
    match sys.argv[1:]:
        case ["links"]:
            faults = list(link_faults())
        case ["book", folder]:
            faults = list(book_faults(Path(folder).resolve()))
        case ["examples", program] if Path(program).is_file():
            faults = list(example_faults(str(Path(program).resolve())))
        case ["examples", program]:
            faults = [f"there is no program {program}; build it with `cargo build --release`"]
        case _:
            print(__doc__, file=sys.stderr)
            return 2
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
