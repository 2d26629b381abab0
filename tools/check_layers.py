"""Fails if a crate's top-level modules import one another in a circle, or against their declared order.

usage: python3 tools/check_layers.py [REPOSITORY]
"""

import graphlib
import re
import sys
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

LAYERS = "// Layers: each imports only from those listed before it."
COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|\bb?r(#*)".*?"\1|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.S)
TOKEN = re.compile(r"#\[cfg\(test\)\]|\w+|::|\S")
MODULE = re.compile(r"^(#\[cfg\(test\)\]\s*)?(?:pub(?:\(\w+\))? )?mod (\w+);", re.M)


def tokens_of(file: Path) -> list[str]:
    """Without comments, strings and whatever is under `#[cfg(test)]`."""
    kept = []
    depth = None
    for token in TOKEN.findall(COMMENT_OR_LITERAL.sub(" ", file.read_text(encoding="utf-8"))):
        if depth is not None:
            depth += (token == "{") - (token == "}")
            if depth < 0:
                kept.append(token)
            if depth <= 0 and token in ";}":
                depth = None
        elif token == "#[cfg(test)]":
            depth = 0
        else:
            kept.append(token)
    return kept


def paths_at(tokens: list[str], at: int) -> tuple[list[tuple[list[str], str]], int]:
    """Each path in a tree such as `a::{b, c::d as e}` with the name that it binds, and where the tree ends."""
    if tokens[at] == "{":
        paths = []
        at += 1
        while tokens[at] != "}":
            branch, at = paths_at(tokens, at)
            paths += branch
            at += tokens[at] == ","
        return paths, at + 1
    word, after = tokens[at], tokens[at + 1 : at + 2]
    if after == ["::"]:
        paths, end = paths_at(tokens, at + 2)
        return [([word, *path], name) for path, name in paths], end
    return ([([word], tokens[at + 2])], at + 3) if after == ["as"] else ([([word], word)], at + 1)


def root_names_used(file: Path, depth: int) -> Iterator[str]:
    """What a file that is `depth` modules below the crate's root names in that root."""
    tokens = tokens_of(file)
    braces_are_modules = []
    for at, token in enumerate(tokens):
        if token == "{":
            braces_are_modules.append(tokens[at - 2] == "mod")
        elif token == "}":
            braces_are_modules.pop()
        elif token in ("crate", "super") and tokens[at + 1] == "::" and tokens[at - 1] != "::":
            for path, _ in paths_at(tokens, at)[0]:
                if token == "crate":
                    yield path[1]
                elif path.count("super") == depth + sum(braces_are_modules):
                    yield path[path.count("super")]


def files_of(folder: Path, module: str, depth: int) -> Iterator[tuple[Path, int]]:
    for file in (folder / f"{module}.rs", folder / module / "mod.rs"):
        if file.is_file():
            yield file, depth
            for is_test, child in MODULE.findall(file.read_text(encoding="utf-8")):
                if not is_test:
                    yield from files_of(folder / module, child, depth + 1)


def faults_of(root: Path) -> Iterator[str]:
    text, tokens = root.read_text(encoding="utf-8"), tokens_of(root)
    modules = [name for is_test, name in MODULE.findall(text) if not is_test]
    owners = {module: module for module in modules}
    for at in (at for at, token in enumerate(tokens) if token == "use"):
        for path, name in paths_at(tokens, at + 1)[0]:
            first = next(part for part in path if part not in ("crate", "self"))
            if first in modules and name == "*":
                yield f"{root}: `{'::'.join(path)}` hides which module defines a name; list the names"
            elif first in modules:
                owners.setdefault(name, first)

    imports: dict[str, dict[str, str]] = {module: {} for module in modules}
    for module in modules:
        for file, depth in files_of(root.parent, module, 1):
            for name in root_names_used(file, depth):
                if name == "*":
                    yield f"{file}: importing all of the crate's root hides what is used; list the names"
                elif owners.get(name, module) != module:
                    imports[module].setdefault(owners[name], f"{file} uses `{name}`")

    layers = [name for is_test, name in MODULE.findall(text.partition(LAYERS)[2]) if not is_test]
    for index, layer in enumerate(layers):
        for later in layers[index + 1 :]:
            if later in imports[layer]:
                yield f"{imports[layer][later]}, but `{later}` is a later layer than `{layer}`"
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as error:
        circle = error.args[1][::-1]
        steps = "".join(f"\n    {imports[user][used]}" for user, used in pairwise(circle))
        yield f"{root}: modules import one another in a circle, {' -> '.join(circle)}{steps}"


def main() -> int:
    repository = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent
    roots = sorted(root for name in ("lib", "main") for root in repository.glob(f"crates/*/src/{name}.rs"))
    faults = [fault for root in roots for fault in faults_of(root)]
    if not roots:
        faults.append(f"there are no crates in {repository / 'crates'}")
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
