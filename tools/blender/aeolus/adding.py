"""Adds a locator, rightly named, at the 3D cursor."""

import math

import bpy
from bpy.props import BoolProperty, EnumProperty, StringProperty

from . import editing, offers
from .action import Edit, Refusal, select_only
from .locators import BY_KEY, Locator
from .names import checked_id, name_of, next_name

CAMERA_PARTS = ("Camera", "Rail", "Zone")
FOV_DEGREES = 60
MOST_PLAYERS = 8


def new_locator(name: str, locator: Locator) -> bpy.types.Object:
    if locator.shape == "CAMERA":
        lens = bpy.data.cameras.new(name)
        lens.sensor_fit, lens.display_size = "VERTICAL", locator.size_m
        lens.angle_y = math.radians(FOV_DEGREES)
        made = bpy.data.objects.new(name, lens)
        # Level, and facing as an unrotated empty does.
        made.rotation_euler = (math.pi / 2, 0, math.pi)
        return made
    made = bpy.data.objects.new(name, None)
    made.empty_display_type, made.empty_display_size = locator.shape, locator.size_m
    if locator.box_m:
        # The game reads the box from -1 to 1, so only at this size is what is seen what is played.
        made.empty_display_type, made.empty_display_size = "CUBE", 1
        made.scale = [side_m / 2 for side_m in locator.box_m]
        made.location.z = made.scale.z
    return made


def _likely_id(context: bpy.types.Context, locator: Locator) -> str:
    """That of what is being worked on, so that a rail and a zone go with their camera."""
    family = CAMERA_PARTS if locator.kind in ("Rail", "Zone") else ("Path",) if locator.kind == "Path" else ()
    for thing in [context.object, *reversed(context.scene.objects[:])]:
        if thing and name_of(thing).kind in family:
            return name_of(thing).id
    return locator.id or next(iter(offers.ids_for(context.scene, locator.kind)), "")


def _ids(operator: bpy.types.OperatorProperties, context: bpy.types.Context, _typed: str) -> list[str]:
    return offers.ids_for(context.scene, BY_KEY[operator.what].kind)


class AddLocator(Edit, bpy.types.Operator):
    bl_idname = "aeolus.add"
    bl_label = "Add to Level"

    what: EnumProperty(items=[(key, each.label, each.tip) for key, each in BY_KEY.items()], options={"HIDDEN"})
    id: StringProperty(name="Id", description="The middle of Kind_Id_n", search=_ids, options={"SKIP_SAVE"})
    renames: BoolProperty(
        name="Use Selected",
        description="Name the selected objects so, and add nothing: a mesh of your own can be a door or a volume",
        options={"SKIP_SAVE"},
    )

    @classmethod
    def description(cls, _context: bpy.types.Context, properties: bpy.types.OperatorProperties) -> str:
        return BY_KEY[properties.what].tip

    def draw(self, _context: bpy.types.Context) -> None:
        if BY_KEY[self.what].asks_id:
            self.layout.prop(self, "id")
        if not self.renames:
            self.layout.label(text=BY_KEY[self.what].tip)

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if not BY_KEY[self.what].asks_id:
            return self.execute(context)
        self.id = self.id or _likely_id(context, BY_KEY[self.what])
        return set(context.window_manager.invoke_props_dialog(self))

    def act(self, context: bpy.types.Context) -> None:
        locator = BY_KEY[self.what]
        id = checked_id(self.id or _likely_id(context, locator)) if locator.asks_id else locator.id
        is_start = id.lower() == "player" and locator.kind in ("Character", "Helicopter")
        if is_start and sum(name_of(it).is_of(locator.kind, id) for it in context.scene.objects) >= MOST_PLAYERS:
            raise Refusal(
                f"The level has a start for each of {MOST_PLAYERS} players already; move one of those instead"
            )
        if self.renames:
            made = self.rename_selected(context, locator, id)
        else:
            made = [new_locator(next_name(locator.kind, id), locator)]
            made[0].location += context.scene.cursor.location
            context.collection.objects.link(made[0])
            select_only(context, made)
        for thing in made:
            for name, value in locator.properties.items():
                if not editing.stored_key(thing, name):
                    editing.store(thing, editing.offered(context.scene, thing)[name], value)

    def rename_selected(self, context: bpy.types.Context, locator: Locator, id: str) -> list[bpy.types.Object]:
        chosen = sorted(context.selected_objects, key=lambda thing: thing.name)
        if not chosen:
            raise Refusal("Nothing is selected; select the objects to name")
        for thing in chosen:
            if thing.library or name_of(thing, f"{locator.kind}_{id}_0").kind != locator.kind:
                raise Refusal(f"{thing.name} cannot be a {locator.kind}; add one from the Add menu instead")
        for thing in chosen:
            thing.name = next_name(locator.kind, id)
            if locator.box_m and thing.type == "EMPTY":
                thing.empty_display_type, thing.empty_display_size = "CUBE", 1
            elif locator.box_m:
                thing.display_type = "WIRE"
        return chosen


CLASSES = (AddLocator,)
