"""Holds the add-on's tables of kinds and properties to what the game reads."""

import json
import re
import shutil
from collections.abc import Callable
from typing import Any

import bpy
from studio import ROOT, Json, Studio, add, aeolus, cube

from aeolus import editing, game, names, offers
from aeolus.locators import BUILT_IN_IDS, BY_KEY
from aeolus.schema import Property, Value

LEVEL_CRATE = ROOT / "crates" / "aeolus_level"
OWN_DEFINITIONS = """
<character Name="Own" Extends="Guard"/> <helicopter Name="Own" Extends="Gunship"/> <piece Name="Own" model="Gem"/>
<objective Name="Own" goal="reach"/> <tutorial Name="Own"><step do="jump">Jump.</step></tutorial>
"""
GROUPS_OF_NO_OBJECT = set("part step weapon material widget action controls theme level game preferences".split())
# Blender has settings of its own for these, which the export carries.
GROUPS_OF_NO_OBJECT |= {"light", "surface", "world"}
GROUPS_OF_NO_OBJECT |= {"defence", "blow", "attack", "item"}
NEEDED = {"opens": "Piece_Door_0", "target": "Guard", "holds": "Gem"}


class Tables(Studio):
    def setUp(self) -> None:
        """One of everything that can be added."""
        super().setUp()
        self.start_level()
        self.write("resources/own.xml", OWN_DEFINITIONS)
        self.write("resources/Quiet.luau", 'function on_use(self) require("aeolus_wires").fire(self) end')
        shutil.copy(LEVEL_CRATE / "defaults" / "pieces" / "Gem.glb", self.game / "resources" / "Statue.glb")
        for index, (key, locator) in enumerate([*BY_KEY.items(), *((key, BY_KEY[key]) for key in names.ROUTES)]):
            if key != "Character_Player":
                id = locator.id or ("Statue" if key == "Scenery" else "Own")
                made = add(key, (index % 8 * 12 - 42, index // 8 * 12 - 42, 0), id)
                for name in NEEDED.keys() & made.keys():
                    made[name] = NEEDED[name]
        bpy.data.objects["Character_Player_0"]["team"] = "red"
        add("Character_Player", (3, 0, 0))["team"] = "blue"
        foot = bpy.data.objects["Piece_Ladder_0"].location
        cube("Tower", (foot.x, foot.y + 2.05, 2), (2, 2, 2))
        cube("Crate", (50, 50, 1))
        bpy.ops.object.empty_add()
        things = [thing for thing in bpy.context.scene.objects if thing.name not in ("Floor", "Tower")]
        self.offered = {thing: editing.offered(bpy.context.scene, thing) for thing in things}

    def set_all(self, pick: Callable[[bpy.types.Object, Property], Value | None]) -> dict[tuple[str, str], Value]:
        written = {}
        for thing, properties in self.offered.items():
            for property in properties.values():
                if (value := pick(thing, property)) is not None:
                    editing.store(thing, property, value)
                    written[thing.name, property.name] = value
        return written

    def report(self) -> Json:
        bpy.ops.aeolus.export()
        return dict(json.loads(aeolus("check", self.game, "--json").stdout))

    def assert_same(self, found: Any, expected: Value, where: object) -> None:  # noqa: ANN401
        if isinstance(expected, tuple):
            is_hex = isinstance(found, str)
            self.assert_near([part / 255 for part in bytes.fromhex(found[1:])] if is_hex else found, expected)
        elif isinstance(expected, str):
            self.assertEqual(str(found).lower(), expected.lower(), where)
        else:
            self.assertAlmostEqual(found, expected, places=4, msg=where)

    def test_everything_loads_as_its_kind_and_with_the_defaults_that_are_shown(self) -> None:
        for level in self.exports():
            found, compared = self.objects(level), 0
            for thing, properties in self.offered.items():
                name, read = names.name_of(thing), found[thing.name]
                self.assertEqual((read["kind"], read["id"] or ""), (name.kind.lower(), name.id))
                for key in properties.keys() & read["properties"].keys() - {"script", "model", "order", *thing.keys()}:
                    self.assert_same(read["properties"][key], properties[key].default, (thing.name, key))
                    compared += 1
            self.assertGreater(compared, 100)

    def test_every_property_arrives_with_its_value(self) -> None:
        def usual(thing: bpy.types.Object, property: Property) -> Value:
            if property.name == "script":
                return "Quiet"
            # A ladder must reach a ledge, which no model here does.
            if property.name == "acts_as":
                return "water"
            if (thing.name, property.name) == ("Piece_Ladder_0", "model"):
                return ""
            if property.default != "":
                return property.default
            return next(iter(offers.values_for(bpy.context.scene, thing, property)), "")

        written = self.set_all(usual)
        self.assertGreater(len(written), 500)
        for level in self.exports():
            found = self.objects(level)
            for (thing, name), value in written.items():
                if value != "":
                    self.assert_same(found[thing]["properties"][name], value, (thing, name))

    def test_the_game_takes_both_limits_and_every_choice(self) -> None:
        def extreme(turn: int, property: Property) -> Value | None:
            limit = (property.least, property.most)[turn % 2]
            if isinstance(property.default, tuple):
                return float(limit), float(limit), float(limit)
            if isinstance(property.default, bool | str):
                return property.choices[turn % len(property.choices)] if property.choices else None
            return type(property.default)(limit)

        for turn in range(4):
            self.set_all(lambda _thing, property, turn=turn: extreme(turn, property))  # type: ignore[misc]
            bad_values = [each for each in self.report()["problems"] if re.search(r"`, which is ", each["message"])]
            self.assertEqual(bad_values, [])

    def test_the_game_knows_each_number_and_switch_on_that_kind(self) -> None:
        expected = set()
        for thing, properties in self.offered.items():
            for name in (name for name, each in properties.items() if not isinstance(each.default, str)):
                thing[name] = "nonsense"
                expected.add((thing.name, name))
        problems = [each for each in self.report()["problems"] if "`" in each["message"]]
        reported = {(each["object"], each["message"].split("`")[1]) for each in problems}
        # The game reads these, and leaves their values unchecked.
        unchecked = {(thing, name) for thing in ("Crate", "Scenery_Statue_0") for name in ("speed", "pause")}
        self.assertGreater(len(expected), 500)
        self.assertEqual(expected - reported - unchecked, set())

    def test_every_kind_and_ready_made_id_of_the_game_is_offered(self) -> None:
        for name in ("Qqqqqq_Id_0", "Piece_Qqqqqq_0", "Objective_Qqqqqq_0", "Tutorial_Qqqqqq_0"):
            bpy.ops.object.empty_add()
            bpy.context.object.name = name
        for kind, ids in BUILT_IN_IDS.items():
            for id in ids.split():
                add(kind, id=id)
        listed = {each["object"]: each["message"].partition("one of ")[2] for each in self.report()["problems"]}
        kinds = set(listed.pop("Qqqqqq_Id_0").split(", "))
        self.assertEqual(kinds, set(names.KINDS))
        self.assertEqual(kinds, {each.kind for each in BY_KEY.values()})
        self.assertEqual(len(listed), 3, listed)
        for name, ids in listed.items():
            offered = {each.id.lower() or "own" for each in BY_KEY.values() if name.startswith(each.kind)}
            self.assertEqual(set(ids.lower().split(", ")), offered)

    def test_the_kinds_of_file_are_the_games(self) -> None:
        source = (LEVEL_CRATE / "src" / "files" / "file_kinds.rs").read_text()
        for kind in ("MESH", "IMAGE", "SOUND", "SCRIPT"):
            [listed] = re.findall(rf"const {kind}_EXTENSIONS[^=]*=([^;]*);", source)
            self.assertEqual(getattr(game, f"{kind}_SUFFIXES"), tuple(f".{it}" for it in re.findall(r"\w+", listed)))

    def test_every_property_of_the_games_schema_is_offered(self) -> None:
        groups = json.loads((ROOT / "tools" / "blender" / "aeolus" / "settings.json").read_bytes())
        known = {setting["name"] for name in groups.keys() - GROUPS_OF_NO_OBJECT for setting in groups[name]}
        self.assertGreater(len(known), 100)
        self.assertEqual(known - {name for properties in self.offered.values() for name in properties}, set())
