"""An export leaves no trace in the designer's file, wherever it stops."""

from unittest import mock

import bpy
from render import AsRendered, key, kit, of_object, scatter
from studio import cube, grid

from aeolus import export
from aeolus.exporting import motion, shapes, timing

_COUNTERS = ("session_uid", "tag", "is_evaluated")


def _plain(value: object) -> object:
    is_array = hasattr(value, "__len__") and not isinstance(value, str | set | bpy.types.bpy_struct)
    return tuple(map(_plain, value)) if is_array else value  # type: ignore[call-overload]


def _settings(owner: bpy.types.bpy_struct) -> dict[str, object]:
    names = [each.identifier for each in owner.bl_rna.properties if each.type != "COLLECTION"]
    return {name: _plain(getattr(owner, name)) for name in names if name not in _COUNTERS}


def everything() -> dict[str, object]:
    scene = bpy.context.scene
    bpy.context.view_layer.update()
    parts = [part for thing in bpy.data.objects for part in (thing.animation_data, *thing.modifiers) if part]
    owners = [*sorted(bpy.data.user_map(), key=repr), *parts, scene.render]
    found = {f"{owner!r}.{name}": value for owner in owners for name, value in _settings(owner).items()}
    found |= {f"{thing.name} itself": (thing.select_get(), thing.get("power")) for thing in scene.objects}
    return found | {"handlers": list(bpy.app.handlers.render_complete)}


class Untouched(AsRendered):
    def assert_as_before(self, before: dict[str, object]) -> None:
        now = everything()
        self.assertEqual([name for name in sorted({*before, *now}) if before.get(name) != now.get(name)], [])

    def test_a_busy_scene_whether_the_export_ends_or_fails(self) -> None:
        rock = cube("Rock")
        rock.modifiers.new("Round", "SUBSURF").show_viewport = False
        scatter(grid("Ground", (0, 0, 0)), of_object(rock))
        cube("Trigger_Gate_0").hide_render = True
        kit("Kit", cube("Shelf"))
        bpy.ops.object.collection_instance_add(collection="Kit")
        lift = cube("Lift")
        lift.modifiers.new("Edges", "BEVEL")
        key(lift, "location", {1: (0, 0, 0), 9: (0, 0, 5)})
        lift.animation_data.nla_tracks.new().strips.new("Up", 20, lift.animation_data.action.copy())
        lift["power"] = 1.0
        lift.keyframe_insert('["power"]', frame=1)
        bpy.ops.object.light_add(type="AREA")
        lamp = bpy.context.object.data
        key(lamp, "energy", {1: 10, 20: 99})
        self.scene.frame_set(13, subframe=0.5)
        lamp.energy, lift["power"], lift.location.x = 7, 2.0, 3
        announce = mock.Mock()
        bpy.app.handlers.render_complete.append(announce)
        self.addCleanup(bpy.app.handlers.render_complete.remove, announce)
        before = everything()
        for _ in self.exports():
            self.assert_as_before(before)
        for module, step in (
            (shapes, "in_space_of"),
            (motion, "instance_places"),
            (timing, "cut"),
            (export, "_has_skeleton"),
        ):
            with mock.patch.object(module, step, side_effect=RuntimeError("Error: no room")), self.refusal("no room"):
                bpy.ops.aeolus.export()
            self.assert_as_before(before)
        announce.assert_not_called()

    def test_the_last_rendered_picture_is_kept(self) -> None:
        bpy.ops.object.camera_add()
        render, self.scene.camera = self.scene.render, bpy.context.object
        render.engine, render.resolution_x, render.resolution_y = "CYCLES", 4, 4
        self.scene.cycles.samples, self.scene.cycles.use_denoising = 1, False
        bpy.ops.render.render()

        def picture() -> object:
            result, path = bpy.data.images["Render Result"], str(self.folder / "picture.png")
            result.save_render(path)
            return bpy.data.images.load(path).pixels[:], result.render_slots.active_index

        before = picture()
        for _ in self.exports():
            self.assertEqual(picture(), before)
