"""The Add menu, and the properties of the active object."""

import math

import bpy
from studio import Studio, add, cube

from aeolus import arrows, editing, offers


class Adding(Studio):
    def setUp(self) -> None:
        super().setUp()
        self.start_level()

    def test_numbers_follow_the_highest_in_use(self) -> None:
        self.assertEqual(add("Character_Guard").name, "Character_Guard_0")
        add("Character_Guard").name = "character_guard_7.002"
        self.assertEqual(add("Character_Guard").name, "Character_Guard_8")
        self.assertEqual(add("Character_Stalker").name, "Character_Stalker_0")

    def test_objectives_of_any_id_come_in_turn(self) -> None:
        names = [add(what).name for what in ("Objective_Reach", "Objective_Survive", "Objective_Reach")]
        self.assertEqual(names, ["Objective_Reach_1", "Objective_Survive_2", "Objective_Reach_3"])

    def test_a_zone_and_a_rail_take_the_id_of_their_camera(self) -> None:
        add("Camera", id="Tower_Top")
        self.assertEqual([add("Zone").name, add("Rail").name], ["Zone_Tower_Top_0", "Rail_Tower_Top_0"])

    def test_what_would_not_work_is_refused(self) -> None:
        self.assertEqual([add("Character_Player").name for _ in range(7)][-1], "Character_Player_7")
        with self.refusal("each of 8 players"):
            add("Character_Player")
        for id, words in [("  ", "blank"), ("a:b", "leave out"), ("门" * 20, "too long")]:
            with self.refusal(words):
                add("Trigger", id=id)
        self.assertEqual(len(bpy.data.objects), 9)

    def test_the_arrow_points_the_way_that_the_game_faces(self) -> None:
        guard = add("Character_Guard", (3, 4, 0))
        guard.rotation_euler.z = math.radians(70)
        add("Camera", (0, 9, 2))
        for level in self.exports():
            tail, tip, *_ = arrows.strokes([guard])
            way, found = (tip - tail).normalized(), self.objects(level)
            self.assert_near(found[guard.name]["position"], (3, 0, -4))
            self.assert_near(found[guard.name]["facing"], (way.x, way.z, -way.y))
            self.assert_near(found["Camera_Side_0"]["facing"], (0, 0, 1))

    def test_a_volume_stands_on_the_cursor_and_is_the_box_that_is_shown(self) -> None:
        trigger = add("Trigger", (0, -10, 0))
        self.assertEqual((trigger.empty_display_type, trigger.empty_display_size), ("CUBE", 1))
        self.assertEqual(trigger.location.z, trigger.scale.z)
        for level in self.exports():
            trace = self.play(level, 3, [{"t": 0, "move": [0, 1]}])
            entry = next(frame for frame in trace if any(event["type"] == "enter" for event in frame["events"]))
            self.assertAlmostEqual(entry["player"]["position"][2] + 0.3, 10 - trigger.scale.y, delta=0.3)

    def test_a_mesh_can_be_a_door_but_not_a_guard(self) -> None:
        door = cube("Slab", (0, -5, 1))
        with self.refusal("cannot be a Character"):
            bpy.ops.aeolus.add(what="Character_Guard", renames=True)
        bpy.ops.aeolus.add(what="Piece_Door", renames=True)
        for level in self.exports():
            self.assertEqual(self.objects(level)[door.name]["kind"], "piece")

    def test_each_collision_shape_stops_the_player_in_place_of_its_mesh(self) -> None:
        cube("Rock", (30, 0, 1))
        rock = cube("Rock", (0, -5, 1))
        for shape in ("UCX", "UBX", "USP", "UCP", "EXACT"):
            bpy.ops.object.select_all(action="DESELECT")
            rock.select_set(True)
            bpy.ops.aeolus.add_collision(shape=shape)
            made = bpy.context.object
            made.location.y = -4
            for level in self.exports():
                self.assertEqual(self.objects(level)[made.name]["kind"], "collision")
                end = self.play(level, 2, [{"t": 0, "move": [0, 1]}])[-1]
                self.assertAlmostEqual(end["player"]["position"][2], 7.7, delta=0.15, msg=shape)
            bpy.data.objects.remove(made)

    def test_an_unseen_wall_is_solid(self) -> None:
        bpy.context.scene.cursor.location = (0, -5, 0)
        bpy.ops.aeolus.add_collision(shape="WALL")
        for level in self.exports():
            self.assertEqual(self.objects(level)[bpy.context.object.name]["kind"], "collision")
            end = self.play(level, 2, [{"t": 0, "move": [0, 1]}])[-1]
            self.assertAlmostEqual(end["player"]["position"][2], 4.5, delta=0.1)


class Editing(Studio):
    def setUp(self) -> None:
        super().setUp()
        self.start_level()

    def choices(self, name: str) -> list[str]:
        scene, thing = bpy.context.scene, bpy.context.object
        return offers.values_for(scene, thing, editing.offered(scene, thing)[name])

    def test_a_property_is_plain_and_has_its_limits_and_tooltip(self) -> None:
        guard = add("Character_Guard")
        for name in ("view", "looks_round"):
            bpy.ops.aeolus.add_property(name=name)
        self.assertEqual(dict(guard.items()), {"view": 120.0, "looks_round": True})
        shown = guard.id_properties_ui("view").as_dict()
        self.assertEqual((shown["min"], shown["max"], shown["default"]), (0, 360, 120))
        self.assertIn("degrees", shown["description"])
        bpy.ops.aeolus.remove_property(name="view")
        self.assertEqual(list(guard.keys()), ["looks_round"])

    def test_only_what_fits_and_is_missing_can_be_added(self) -> None:
        camera = add("Camera")
        camera["lookAt"] = "none"
        for name in ("health", "look_at"):
            with self.assertRaisesRegex(TypeError, "not found"):
                bpy.ops.aeolus.add_property(name=name)
        bpy.ops.aeolus.choose_value(name="look_at", value="Floor")
        self.assertEqual(dict(camera.items()), {"lookAt": "Floor"})

    def test_wires_offer_what_the_scene_has(self) -> None:
        add("Piece_Key")
        add("Path", id="Wall")
        add("Piece_Door")
        self.assertEqual(self.choices("key"), ["Key", "Piece_Key_0"])
        add("Character_Guard")
        self.assertEqual(self.choices("path"), ["Wall"])
        switch = add("Piece_Switch")
        self.assertFalse({"Floor", "Player", "Switch", switch.name} & set(self.choices("opens")))
        for name in ("Piece_Door_0", "Guard", "Key", "Guard"):
            bpy.ops.aeolus.choose_value(name="opens", value=name)
        self.assertEqual(switch["opens"], "Piece_Door_0, Key")

    def test_the_games_own_files_give_ids_and_defaults(self) -> None:
        self.write("resources/broken.xml", "<character")
        self.write("resources/Guard.xml", "<character><sight>12</sight></character>")
        self.write("resources/people.xml", '<character Name="Captain" Extends="Guard" health="300"/><weapon ID="Bow"/>')
        self.write("resources/code/Alarm.luau", "")
        self.assertIn("Captain", offers.ids_for(bpy.context.scene, "Character"))
        captain = add("Character", id="Captain")
        for name in ("health", "sight", "speed"):
            bpy.ops.aeolus.add_property(name=name)
        self.assertEqual(dict(captain.items()), {"health": 300, "sight": 12, "speed": 4})
        self.assertIn("Bow", self.choices("weapons"))
        self.assertEqual(self.choices("script"), ["none", "Alarm"])

    def test_a_packs_files_are_offered_by_the_games_names_for_them(self) -> None:
        for name in ("wall.gltf.glb", "wall.fbx", "hero.VRM", "v1.2.obj", "glow.ktx2", "step_1.mp3", "rain.flac"):
            self.write(f"resources/pack/{name}", "")
        self.assertEqual(offers.ids_for(bpy.context.scene, "Scenery"), ["hero", "v1.2", "wall"])
        self.assertEqual(offers.ids_for(bpy.context.scene, "Sound")[-2:], ["rain", "step"])
        add("Particle")
        self.assertIn("glow", self.choices("texture"))

    def test_a_chest_holds_pickups_which_locks_can_then_name(self) -> None:
        self.write("resources/own.xml", '<piece Name="Coin" Extends="Gem"/><piece Name="Gate" Extends="Door"/>')
        chest = add("Piece_Chest", (5, 0, 0))
        self.assertEqual(self.choices("holds"), ["Key", "Gem", "Pickup", "Health", "Ammo", "Coin"])
        for id in ("Key", "Coin"):
            bpy.ops.aeolus.choose_value(name="holds", value=id)
        add("Piece_Door", (0, 9, 0), key="Key")
        self.assertEqual(self.choices("key"), ["Coin", "Key"])
        for level in self.exports():
            self.assertLessEqual({chest.name, "Piece_Key", "Piece_Coin"}, self.objects(level).keys())

    def test_a_marker_with_drop_shows_its_box(self) -> None:
        marker = add("Marker", drop=True)
        self.assertEqual((marker.empty_display_type, marker.empty_display_size), ("CUBE", 1))
