"""Reads the manual's Markdown: its pages, and their links, anchors and examples."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote, urlsplit

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
SUMMARY = DOCS / "SUMMARY.md"

FENCE = re.compile(r"^ *(?P<marks>`{3,})(?P<language>\w*)[^`\n]*\n(?P<code>.*?)^ *(?P=marks) *$", re.M | re.S)
CODE_OR_COMMENT = re.compile(r"(?<!`)(`+)(?!`)(?:.|\n(?!\n))+?(?<!`)\1(?!`)|<!--(?s:.*?)-->")
TARGET = re.compile(r"""(?:\]\( *|^ *\[[^\]^]+\]: +|<(?:a|img)\b[^>]*\b(?:href|src)=")(?P<target>[^\s)"]+)""", re.M)
HEADING = re.compile(r"^#{1,6} +(.+?) *$", re.M)
NAMED_PLACE = re.compile(r'<\w+ [^>]*\b(?:id|name)="([^"]+)"')


@dataclass(frozen=True)
class Link:
    """A link or a picture within the repository. `start` and `end` are where its target is in the page's text."""

    start: int
    end: int
    file: Path
    anchor: str


@dataclass(frozen=True)
class Example:
    page: Path
    line: int
    language: str
    code: str


def pages() -> list[Path]:
    return [ROOT / name for name in ("README.md", "CHANGELOG.md", "CONTRIBUTING.md")] + sorted(DOCS.rglob("*.md"))


def read(file: Path) -> str:
    return file.read_text(encoding="utf-8")


def line_at(text: str, offset: int) -> int:
    return text.count("\n", 0, offset) + 1


def blanked(pattern: re.Pattern[str], text: str) -> str:
    """With spaces in place of each match, so that all else stays where it was."""
    return pattern.sub(lambda found: re.sub(r"[^\n]", " ", found[0]), text)


def prose(text: str) -> str:
    return blanked(CODE_OR_COMMENT, blanked(FENCE, text))


def links(page: Path, text: str) -> Iterator[Link]:
    for found in TARGET.finditer(prose(text)):
        address = urlsplit(found["target"])
        if not address.scheme and not address.netloc:
            file = (page.parent / unquote(address.path)).resolve() if address.path else page
            yield Link(*found.span("target"), file, unquote(address.fragment))


def anchors(text: str) -> set[str]:
    """As GitHub makes them from the headings."""
    found = set(NAMED_PLACE.findall(prose(text)))
    seen = Counter[str]()
    for heading in HEADING.findall(blanked(FENCE, text)):
        slug = re.sub(r"\]\([^)]*\)|[^\w -]", "", heading).lower().replace(" ", "-")
        found.add(f"{slug}-{seen[slug]}" if seen[slug] else slug)
        seen[slug] += 1
    return found


def examples(page: Path) -> Iterator[Example]:
    text = read(page)
    for found in FENCE.finditer(text):
        yield Example(page, line_at(text, found.start()), found["language"], textwrap.dedent(found["code"]))
