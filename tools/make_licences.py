"""Gathers the licences of all that is built into the `aeolus` program, for `aeolus export` to ship.

usage: python3 tools/make_licences.py [--check]
"""

import json
import re
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
OUT = ROOT / "crates" / "aeolus" / "LICENSES.txt"
TARGETS = ["x86_64-unknown-linux-gnu", "x86_64-pc-windows-gnu", "aarch64-apple-darwin"]
# Cargo takes this for a tool of the build, but its C++ is linked in.
BUILT_IN_SOURCES = ["luau0-src"]
NOTICE_NAME = re.compile(r"licen[cs]e|copying|copyright|notice|^(OFL|UFL|Hack-Regular)\.txt$", re.I)
APACHE = "Apache License Version 2.0, January 2004"
CODE_SUFFIXES = {".rs", ".py", ".toml", ".html", ".hbs", ".yml", ".json", ".sh"}
NOT_LINKED = {"tests", "test", "examples", "benches", "fuzz", ".github", "docs"}
# Each of these asks only for its notice to be passed on, but for the MPL, whose source is named.
# Any other stops the script.
KNOWN = """MIT MIT-0 Apache-2.0 LLVM-exception BSD-2-Clause BSD-3-Clause 0BSD ISC Zlib BSL-1.0 CC0-1.0 Unlicense
    PDDL-1.0 CDLA-Permissive-2.0 Unicode-3.0 MPL-2.0 OFL-1.1 Ubuntu-font-1.0 Bitstream-Vera""".split()


@dataclass(frozen=True, order=True)
class Crate:
    name: str
    version: str
    licence: str
    home: str
    authors: str
    folder: Path


def cargo(*arguments: str) -> str:
    return subprocess.run(
        ["cargo", *arguments, "--locked"], cwd=ROOT, check=True, stdout=subprocess.PIPE
    ).stdout.decode()


def linked_crates() -> list[Crate]:
    targets = [word for target in TARGETS for word in ("--target", target)]
    tree = cargo("tree", "-p", "aeolus", "-e", "normal,no-proc-macro", "--prefix", "none", *targets)
    linked = set(re.findall(r"^(\S+) v(\S+)", tree, re.M))
    platforms = [word for target in TARGETS for word in ("--filter-platform", target)]
    packages = json.loads(cargo("metadata", "--format-version", "1", *platforms))["packages"]
    return sorted(
        Crate(
            it["name"],
            it["version"],
            (it["license"] or "").replace("/", " OR "),
            it["repository"] or it["homepage"] or "",
            ", ".join(re.sub(r"\s*<.*", "", author) for author in it["authors"]),
            Path(it["manifest_path"]).parent,
        )
        for it in packages
        if it["source"] and ((it["name"], it["version"]) in linked or it["name"] in BUILT_IN_SOURCES)
    )


def is_known(licence: str) -> bool:
    def are_all_known(choice: str) -> bool:
        return all(word in KNOWN or word in ("AND", "OR", "WITH") for word in re.findall(r"[\w.+-]+", choice))

    return bool(licence) and any(map(are_all_known, [licence] if "AND" in licence else licence.split(" OR ")))


def notices_of(crate: Crate) -> Iterator[Path]:
    """Where a crate offers a choice that includes MIT, that is the one taken."""
    found = sorted(
        path
        for path in crate.folder.rglob("*")
        if NOTICE_NAME.search(path.name)
        and path.is_file()
        and path.suffix not in CODE_SUFFIXES
        and NOT_LINKED.isdisjoint(path.relative_to(crate.folder).parts)
    )
    own = [path for path in found if path.parent == crate.folder]
    takes_mit = "AND" not in crate.licence and any("MIT" in path.name.upper() for path in own)
    for path in found:
        if not (takes_mit and path in own and re.search("APACHE|ZLIB|UNLICENSE|0BSD", path.name.upper())):
            yield path


def section(heading: str, text: str) -> str:
    lines = "\n".join(line.rstrip() for line in text.strip("\n").splitlines())
    return f"{'=' * 80}\n{heading}\n{'=' * 80}\n\n{lines}\n"


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace")


def document() -> str:
    crates = linked_crates()
    for crate in crates:
        if not is_known(crate.licence):
            sys.exit(
                f"error: {crate.name} is under `{crate.licence}`; see whether games may ship it, and list it in KNOWN"
            )
    texts: dict[str, str] = {}
    owners: dict[str, list[str]] = defaultdict(list)
    for crate in crates:
        for path in notices_of(crate):
            key = " ".join(read(path).split())
            # Copies of this differ only in their layout and their appendix.
            key = APACHE if key.startswith(APACHE) and "END OF TERMS" in key else key
            texts.setdefault(key, read(path))
            inside = "" if path.parent == crate.folder else f" ({path.relative_to(crate.folder).as_posix()})"
            owners[key].append(crate.name + inside)
    listing = [
        f"{it.name} {it.version}: {it.licence}" + "".join(f"\n    {line}" for line in (it.authors, it.home) if line)
        for it in crates
    ]
    return "\n".join(
        [
            "The licences of the program that plays this game. CREDITS.txt is for the game itself.\n",
            section("Aeolus, with its built-in models and sounds", read(ROOT / "LICENSE-MIT")),
            section("The built-in voices", read(ROOT / "crates/aeolus_level/defaults/voice/CREDITS.txt")),
            *(section(*read(path).split("\n", 1)) for path in sorted((ROOT / "tools" / "licences").glob("*.txt"))),
            section("The libraries, each with its licence, its authors and where its source is", "\n".join(listing)),
            *(section("\n".join(sorted(set(owners[key]))), text) for key, text in texts.items()),
        ]
    )


def main() -> None:
    new = document().encode()
    if "--check" not in sys.argv:
        OUT.write_bytes(new)
    elif OUT.read_bytes() != new:
        sys.exit(f"error: {OUT.relative_to(ROOT)} is out of date; run `python3 tools/make_licences.py`")


if __name__ == "__main__":
    main()
