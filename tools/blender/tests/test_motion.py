"""Each object is where Blender has it at each frame, and the game's ways of playing clips still work."""

import bpy
from render import FPS, AsRendered, Nodes, curves_of, key, kit, of_object, scatter
from studio import Json, add, cube, grid


def slider(name: str, y: float, heights: dict[int, float]) -> bpy.types.Object:
    thing = cube(name, (0, y, 0))
    key(thing, "location", {frame: (0, y, height) for frame, height in heights.items()})
    return thing


def tip_of(thing: bpy.types.Object) -> str:
    """A child, whose place shows its parent's rotation."""
    tip = cube(f"{thing.name}Tip", (1, 2, 3), (0.1, 0.1, 0.1))
    tip.parent = thing
    return str(tip.name)


def push_down(thing: bpy.types.Object, name: str, start: int) -> bpy.types.NlaStrip:
    animation = thing.animation_data
    animation.action.name = name
    strip = animation.nla_tracks.new().strips.new(name, start, animation.action)
    animation.action, strip.extrapolation = None, "HOLD_FORWARD"
    return strip


def heights(trace: list[Json], name: str, passed: list[int]) -> list[float]:
    """What has never moved is not in a trace."""
    return [frame["bodies"].get(name, [0, 0, 0])[1] for frame in trace if round(frame["t"] * FPS) in passed]


class Movers(AsRendered):
    def test_paths_drivers_and_constraints(self) -> None:
        bpy.ops.curve.primitive_bezier_circle_add(radius=6)
        track, cart = bpy.context.object, cube("Cart")
        follow = cart.constraints.new("FOLLOW_PATH")
        follow.target, follow.use_curve_follow = track, True
        bpy.ops.constraint.followpath_path_animate(constraint=follow.name, length=30)
        wagon = cube("Wagon", (0, 0, 5))
        wagon.parent = track
        fan = cube("Fan", (20, 0, 0))
        fan.rotation_euler.x = 0.02
        fan.driver_add("rotation_euler", 2).driver.expression = "frame / 3"
        watcher = cube("Watcher", (0, 20, 4))
        watcher.constraints.new("TRACK_TO").target = cart
        names = ["Cart", "Wagon", tip_of(cart), tip_of(fan), tip_of(watcher)]
        self.assert_moves_as_rendered(names, [2, 7, 29, 33, 58, 79])

    def test_a_lap_of_a_path_loops_with_no_jump_at_the_scenes_end(self) -> None:
        bpy.ops.curve.primitive_bezier_circle_add(radius=6)
        track = bpy.context.object
        cube("Cart").constraints.new("FOLLOW_PATH").target = track
        bpy.ops.constraint.followpath_path_animate(constraint="Follow Path", length=30)
        self.assert_moves_as_rendered(["Cart"], [5, 79, 85, 110])

    def test_left_out_parents_bones_strips_and_kits(self) -> None:
        guide = slider("Guide", 0, {1: 0, 41: 5})
        guide.hide_render = guide.hide_viewport = True
        cube("Rider", (3, 0, 0)).parent = guide
        bpy.ops.object.armature_add(location=(0, 10, 0))
        crane, hook = bpy.context.object, cube("Hook", (0, 3, 0))
        hook.parent, hook.parent_type, hook.parent_bone = crane, "BONE", "Bone"
        key(crane.pose.bones[0], "rotation_quaternion", {1: (1, 0, 0, 0), 41: (0.6, 0.8, 0, 0)})
        strip = push_down(slider("Piston", 20, {1: 0, 6: 3, 11: 0}), "Pump", 1)
        strip.scale, strip.repeat = 2, 2
        kit("Mill", slider("Hammer", 0, {1: 0, 41: 2})).instance_offset = (0, 0, 1)
        for x in (20, 30):
            bpy.ops.object.collection_instance_add(collection="Mill", location=(x, 0, 0), rotation=(x, 0, 0))
        self.assert_moves_as_rendered(["Rider", "Hook", "Piston", "Hammer"], [2, 9, 25, 39], loop=40)

    def test_a_turning_child_of_a_stretched_parent_and_of_a_camera(self) -> None:
        slab, wheel = cube("Slab", scale=(9, 3, 0.5)), cube("Wheel", (0, 0, 5))
        bpy.context.view_layer.update()
        wheel.parent, wheel.matrix_parent_inverse = slab, slab.matrix_world.inverted()
        key(wheel, "rotation_euler", {1: (0, 0, 0), 21: (1, 2, 3)})
        bpy.ops.object.camera_add(location=(0, 20, 0))
        key(bpy.context.object, "rotation_euler", {1: (1, 0, 0), 21: (2, 0, 3)})
        self.assert_moves_as_rendered([tip_of(bpy.context.object), tip_of(wheel)], [2, 9, 20])

    def test_instances_that_nodes_move_and_a_scatter_that_is_carried(self) -> None:
        rock, plank = cube("Rock"), cube("Plank")
        kit("Spares", rock, plank)
        nodes = Nodes(grid("Swarm", (0, 0, 0), cuts=1))
        copies = nodes.add("InstanceOnPoints", Points=nodes.given, Instance=of_object(rock)(nodes))
        nodes.give(nodes.add("TranslateInstances", Instances=copies, Translation=nodes.add("InputSceneTime")))
        raft = grid("Raft", (0, 20, 0), cuts=1)
        scatter(raft, of_object(plank))
        key(raft, "rotation_euler", {1: (0, 0, 0), 80: (0, 0, 2)})
        self.assert_moves_as_rendered(["Rock", "Plank"], [2, 30, 79])

    def test_a_scatter_that_grows_from_nothing(self) -> None:
        kit("Spares", rock := cube("Rock"))
        scatter(meadow := grid("Meadow", (0, 0, 0), cuts=1), of_object(rock))
        key(meadow, "scale", {1: (0, 0, 0), 21: (1, 1, 1)})
        self.assert_moves_as_rendered(["Rock"], [5, 12, 20])

    def test_a_baked_rigid_body_falls(self) -> None:
        cube("Boulder", (0, 0, 50))
        bpy.ops.rigidbody.object_add()
        self.assert_warns("Boulder stays still.*bake")
        self.scene.rigidbody_world.point_cache.frame_end = 80
        bpy.ops.ptcache.bake_all()
        self.assert_moves_as_rendered(["Boulder"], [2, 20, 40])

    def test_keyed_scale_is_in_both_files_even_from_nothing(self) -> None:
        balloon = cube("Balloon")
        balloon.rotation_euler.z = 1
        key(balloon, "scale", {1: (0, 0, 0), 21: (1, 2, 3)})
        self.scene.frame_set(9)
        wanted = balloon.matrix_world.copy()
        for level in self.exports():
            read = bpy.ops.import_scene.gltf if level.suffix == ".glb" else bpy.ops.import_scene.fbx
            read(filepath=str(level))
            read_back = list(bpy.context.selected_objects)
            [copy] = [thing for thing in read_back if thing.name.startswith("Balloon")]
            self.scene.frame_set(round(copy.animation_data.action.frame_range[0]) + 8)
            self.assert_near([x for row in copy.matrix_world for x in row], [x for row in wanted for x in row])
            bpy.data.batch_remove(read_back)


class Timing(AsRendered):
    def test_what_is_keyed_later_waits_and_all_stay_in_step(self) -> None:
        slider("Early", 0, {1: 0, 25: 3})
        slider("Late", 5, {49: 0, 73: 3})
        push_down(slider("Strip", 10, {1: 0, 11: 3}), "Rise", 30)
        push_down(slider("Brief", 15, {1: 0, 11: 3}), "Hop", 30).extrapolation = "NOTHING"
        self.assert_moves_as_rendered(["Early", "Late", "Strip", "Brief"], [2, 13, 35, 48, 60, 78], loop=79)

    def test_time_counts_from_the_scenes_first_frame(self) -> None:
        self.scene.frame_start, self.scene.frame_end = 101, 140
        slider("Begun", 0, {81: 0, 121: 4})
        slider("Late", 5, {111: 0, 131: 3})
        self.assert_moves_as_rendered(["Begun", "Late"], [102, 110, 120, 139], loop=39)

    def test_loops_from_the_first_frame_keep_their_own_lengths(self) -> None:
        lift = slider("Lift", 0, {1: 0, 11: 3, 21: 0})
        slider("Ferry", 5, {0: 0, 15: 3, 30: 0})
        shadow = cube("Shadow", (9, 0, 0)).constraints.new("COPY_LOCATION")
        shadow.target, shadow.use_x = lift, False
        self.assert_moves_as_rendered(["Lift", "Shadow"], [2, 8, 17], loop=20)
        self.assert_moves_as_rendered(["Ferry"], [2, 8, 29], loop=30)

    def test_a_cyclic_action_goes_on_beside_a_late_one(self) -> None:
        for curve in curves_of(slider("Lift", 0, {5: 0, 20: 3, 35: 0})):
            curve.modifiers.new("CYCLES")
        slider("Late", 5, {49: 0, 73: 3})
        self.assert_moves_as_rendered(["Lift"], [2, 50, 85, 100])

    def test_a_jump_between_constant_keys_is_no_slide(self) -> None:
        for curve in curves_of(slider("Blinker", 0, {1: 0, 6: 9, 11: 9})):
            for point in curve.keyframe_points:
                point.interpolation = "CONSTANT"
        for level in self.exports():
            trace = self.play(level, 0.45, fps=60)
            self.assertEqual({round(frame["bodies"]["Blinker"][1], 2) for frame in trace}, {0, 9})

    def test_a_door_opens_at_once_wherever_its_keys_are(self) -> None:
        door = cube("Piece_Door_0", (0, -28.6, 0), (1, 0.1, 1))
        key(door, "location", {49: (0, -28.6, 0), 59: (0, -28.6, 3)})
        slider("Late", 5, {30: 0, 40: 3})
        for level in self.exports():
            self.assert_near(heights(self.play(level, 1), "Piece_Door_0", [16]), [3])

    def test_a_chests_lid_waits_to_be_used_and_then_opens_at_once(self) -> None:
        chest, lid = cube("Piece_Chest_0", (0, -31.2, 0.3), (0.3, 0.3, 0.3)), cube("Lid")
        lid.parent = chest
        key(lid, "location", {49: (0, 0, 2), 59: (0, 0, 4)})
        for level in self.exports():
            trace = self.play(level, 4.2, [{"t": 3.4, "tap": "use"}])
            self.assert_near(heights(trace, "Lid", [66, 83]), [0.9, 1.5])

    def test_what_one_trigger_plays_starts_at_once_and_stays_in_step(self) -> None:
        slider("First", 0, {41: 0, 51: 2})
        slider("Second", 5, {61: 0, 71: 2})
        add("Trigger", (0, -30, 1), "Start", play="First, Second")
        for level in self.exports():
            trace = self.play(level, 2.1)
            self.assert_near(heights(trace, "First", [12, 19, 40]), [2, 2, 2])
            self.assert_near(heights(trace, "Second", [12, 19, 32, 40]), [0, 0, 2, 2])

    def test_actions_are_played_by_name_and_a_stashed_one_only_when_asked(self) -> None:
        for name, y in (("Gate", 0), ("Chosen", 5), ("Idle", 10)):
            thing = slider(name, y, {31: 0, 41: -2})
            push_down(thing, f"{name}Sink", 31)
            thing.animation_data.nla_tracks[0].mute = True
            thing["loop"] = False
        key(bpy.data.objects["Gate"], "location", {1: (0, 0, 0), 11: (0, 0, 3)})
        bpy.data.objects["Gate"].animation_data.action.name = "Rise"
        bpy.data.objects["Idle"].location.z = 0
        bpy.data.objects["Gate"]["script"], bpy.data.objects["Chosen"]["clip"] = "Gate", "ChosenSink"
        self.write("resources/Gate.lua", 'function on_start(self) wait(1) self:play("GateSink") end')
        for level in self.exports():
            trace = self.play(level, 2)
            self.assert_near(heights(trace, "Gate", [15, 35]), [3, -2])
            self.assert_near(heights(trace, "Chosen", [12]) + heights(trace, "Idle", [12]), [-2, 0])

    def test_what_follows_a_waiting_object_does_not_go_alone(self) -> None:
        gate = slider("Gate", 0, {1: 0, 11: 3})
        gate["autoplay"] = False
        weight = cube("Weight", (9, 0, 0)).constraints.new("COPY_LOCATION")
        weight.target, weight.use_x = gate, False
        self.assert_warns("will not start Weight")
        for level in self.exports():
            self.assertEqual(heights(self.play(level, 0.5), "Weight", [5]), [0])
