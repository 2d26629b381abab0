"""Makes the archives of a release, each of which can export a game for every system, and the add-on's zip.

usage: python3 tools/make_release.py PLAYERS OUT

PLAYERS holds `linux/aeolus`, `windows/aeolus.exe` and `macos/aeolus`, or some of them.
"""

import io
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROGRAMS = {"linux": "linux/aeolus", "windows": "windows/aeolus.exe", "macos": "macos/aeolus"}
ADD_ON = "aeolus-blender.zip"
UNIX = 3


def files_in(folder: Path, name: str) -> dict[str, bytes]:
    paths = (path for path in sorted(folder.rglob("*")) if path.is_file() and "__pycache__" not in path.parts)
    return {f"{name}/{path.relative_to(folder).as_posix()}": path.read_bytes() for path in paths}


def zipped(files: dict[str, bytes]) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w") as archive:
        for name, contents in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = UNIX
            entry.external_attr = (0o100755 if Path(name).name in ("aeolus", "aeolus.exe") else 0o100644) << 16
            archive.writestr(entry, contents, zipfile.ZIP_DEFLATED)
    return out.getvalue()


def main() -> None:
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    players, out = map(Path, sys.argv[1:])
    programs = {system: path for system, path in PROGRAMS.items() if (players / path).is_file()}
    if not programs:
        sys.exit(f"error: {players} holds none of {', '.join(PROGRAMS.values())}")
    texts = [*ROOT.glob("*.md"), *ROOT.glob("LICENSE-*"), ROOT / "crates" / "aeolus" / "LICENSES.txt"]
    shared = {path.name: path.read_bytes() for path in sorted(texts)} | files_in(ROOT / "docs", "docs")
    shared[ADD_ON] = zipped(files_in(ROOT / "tools" / "blender" / "aeolus", "aeolus"))
    out.mkdir(parents=True, exist_ok=True)
    (out / ADD_ON).write_bytes(shared[ADD_ON])
    for system, own in programs.items():
        places = {Path(path).name if path == own else f"players/{path}": path for path in programs.values()}
        files = {place: (players / path).read_bytes() for place, path in places.items()} | shared
        (out / f"aeolus-{system}.zip").write_bytes(zipped({f"aeolus/{name}": it for name, it in files.items()}))


if __name__ == "__main__":
    main()
