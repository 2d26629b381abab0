"""The game that `aeolus new` starts from."""

import io
import re
import shutil

import bpy
import zstandard
from studio import ROOT, Studio, events

TEMPLATE = ROOT / "games" / "template" / "game"
MOST_BYTES = 600_000


class Template(Studio):
    def test_it_is_won_by_way_of_every_trigger(self) -> None:
        trace = self.play(TEMPLATE, 12, [{"t": 0, "move": [0, 1]}])
        found = self.objects(TEMPLATE)
        triggers = {name for name, each in found.items() if each["kind"] == "trigger"}
        self.assertTrue(triggers)
        self.assertLessEqual(triggers, {each["trigger"] for each in events(trace, "enter")})
        self.assertIn("Character_Guard_0", {each["body"] for each in events(trace, "fire")})
        self.assertEqual(len(events(trace, "won")), 1)

    def test_no_jump_leaves_the_yard(self) -> None:
        (low_x, _, low_z), (high_x, _, high_z) = self.objects(TEMPLATE)["Floor"]["bounds"]
        jumps = [{"t": step / 4, "tap": "jump"} for step in range(1, 32)]
        for move in ([1, 0], [-1, 0], [0, -1], [0.5, 1], [-0.5, 1]):
            trace = self.play(TEMPLATE, 8, [{"t": 0, "move": move, "press": "sprint"}, *jumps])
            self.assertGreater(max(frame["player"]["position"][1] for frame in trace), 0.5, "it never jumped")
            for frame in trace:
                x, y, z = frame["player"]["position"]
                self.assertTrue(low_x < x < high_x and low_z < z < high_z and y > -0.1, (move, x, y, z))

    def test_its_source_exports_the_level_that_it_comes_with(self) -> None:
        shutil.copytree(TEMPLATE, self.game)
        (self.game / "levels" / "start.glb").unlink()
        bpy.ops.wm.open_mainfile(filepath=str(self.game / "source" / "start.blend"))
        bpy.ops.aeolus.export()
        found, shipped = self.objects(self.game), self.objects(TEMPLATE)
        self.assertEqual(found.keys(), shipped.keys())
        for name, each in shipped.items():
            self.assert_near(found[name]["position"], each["position"])
            self.assertEqual(found[name]["properties"], each["properties"])

    def test_it_is_small_and_names_no_folder_of_its_maker(self) -> None:
        self.assertLess(sum(each.stat().st_size for each in TEMPLATE.rglob("*") if each.is_file()), MOST_BYTES)
        packed = io.BytesIO((TEMPLATE / "source" / "start.blend").read_bytes())
        source = zstandard.ZstdDecompressor().stream_reader(packed, read_across_frames=True).read()
        self.assertTrue(source.startswith(b"BLENDER"))
        self.assertEqual(re.findall(rb"(?:/[\w.-]{3,}){2,}", source), [])
