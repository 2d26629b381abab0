"""Adds, sets and removes an object's properties. They are plain custom properties, which every export carries."""

import re
from dataclasses import replace

import bpy
from bpy.props import EnumProperty, StringProperty

from . import game, offers
from .action import Action, Refusal
from .names import name_of
from .schema import Property, Value, properties_for

Items = list[tuple[str, str, str]]

# Blender keeps no copy of the items that a callback gives it.
_shown_items: dict[str, Items] = {}


def _plain(name: str) -> str:
    """To the game, `lookAt`, `Look At` and `look_at` are one name."""
    return re.sub(r"[-_ ]", "", name.lower()).replace("colour", "color")


def stored_key(thing: bpy.types.Object, name: str) -> str | None:
    return next((str(key) for key in thing.keys() if _plain(key) == _plain(name)), None)


def _typed_like(default: Value, text: str) -> Value:
    """Text from XML in the type of `default`, which stands in if it does not fit."""
    try:
        if isinstance(default, bool):
            return text.lower() in ("true", "on", "yes", "1")
        if isinstance(default, tuple):
            parts = bytes.fromhex(text[1:]) if text.startswith("#") else text.replace(",", " ").split()
            x, y, z = (part / 255 if isinstance(part, int) else float(part) for part in parts)
            return x, y, z
        return text if isinstance(default, str) else type(default)(float(text))
    except (ValueError, OverflowError):
        return default


def offered(scene: bpy.types.Scene, thing: bpy.types.Object) -> dict[str, Property]:
    """The properties for an object, each with the default that the game's own XML gives it."""
    name = name_of(thing)
    has_rail = name.kind == "Camera" and any(name_of(other).is_of("Rail", name.id) for other in scene.objects)
    base_id, defined = game.defined_values(scene, name.kind, name.id)
    return {
        key: replace(each, default=_typed_like(each.default, defined[key])) if key in defined else each
        for key, each in properties_for(replace(name, id=base_id), has_rail, thing.type == "LIGHT").items()
    }


def store(thing: bpy.types.Object, property: Property, value: Value | None = None) -> None:
    """Sets it to `value`, or else to its default, with the limits and the tooltip that Blender shows."""
    key, default = stored_key(thing, property.name) or property.name, property.default
    thing[key] = default if value is None else float(value) if type(default) is float and type(value) is int else value
    if isinstance(default, bool | str):
        thing.id_properties_ui(key).update(description=property.tip, default=default)
    else:
        number = int if isinstance(default, int) else float
        least, most = number(property.least), number(property.most)
        thing.id_properties_ui(key).update(
            description=property.tip,
            default=default,
            subtype="COLOR_GAMMA" if property.is_color else "NONE",
            min=least,
            max=most,
            soft_min=least,
            soft_max=most,
        )
    if property.name == "drop" and thing.type == "EMPTY":
        # It has become a volume, so show its true box.
        thing.empty_display_type, thing.empty_display_size = "CUBE", 1
    thing.update_tag()


class _OnActiveObject(Action):
    bl_options = {"UNDO", "INTERNAL"}

    @classmethod
    def poll(cls, context: bpy.types.Context) -> bool:
        return context.object is not None and context.object.library is None

    def execute(self, context: bpy.types.Context) -> set[str]:
        outcome = Action.execute(self, context)
        for area in context.screen.areas if context.screen else ():
            area.tag_redraw()
        return outcome


def _missing_properties(_operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> Items:
    if context is None or context.object is None:
        return []
    missing = [it for it in offered(context.scene, context.object).values() if not stored_key(context.object, it.name)]
    _shown_items["missing"] = [(each.name, f"{each.name}:  {each.tip}", each.tip) for each in missing]
    return _shown_items["missing"]


class AddProperty(_OnActiveObject, bpy.types.Operator):
    """Give the active object one of the properties for its kind"""

    bl_idname = "aeolus.add_property"
    bl_label = "Add Property"
    bl_property = "name"

    name: EnumProperty(items=_missing_properties)

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def act(self, context: bpy.types.Context) -> None:
        store(context.object, offered(context.scene, context.object)[self.name])


class RemoveProperty(_OnActiveObject, bpy.types.Operator):
    """Remove this property, so that the default holds"""

    bl_idname = "aeolus.remove_property"
    bl_label = "Remove Property"

    name: StringProperty()

    def act(self, context: bpy.types.Context) -> None:
        key = stored_key(context.object, self.name)
        if key is None:
            raise Refusal(f"{context.object.name} has no property '{self.name}'")
        del context.object[key]
        context.object.update_tag()


def _values(operator: bpy.types.OperatorProperties, context: bpy.types.Context | None) -> Items:
    if context is None or context.object is None:
        return []
    property = offered(context.scene, context.object).get(operator.name)
    values = offers.values_for(context.scene, context.object, property) if property else []
    _shown_items["values"] = [(value, value, "") for value in values]
    return _shown_items["values"]


class ChooseValue(_OnActiveObject, bpy.types.Operator):
    """Choose from what the scene and the game have. In a list, choosing a name again takes it out"""

    bl_idname = "aeolus.choose_value"
    bl_label = "Choose"
    bl_property = "value"

    name: StringProperty()
    value: EnumProperty(items=_values)

    def invoke(self, context: bpy.types.Context, _event: bpy.types.Event) -> set[str]:
        if not _values(self, context):
            self.report({"WARNING"}, f"There is nothing yet for '{self.name}' to name; add it first")
            return {"CANCELLED"}
        context.window_manager.invoke_search_popup(self)
        return {"RUNNING_MODAL"}

    def act(self, context: bpy.types.Context) -> None:
        thing, chosen = context.object, self.value
        property = offered(context.scene, thing)[self.name]
        written = str(thing.get(stored_key(thing, self.name) or self.name, "")) if property.is_list else ""
        names = [name.strip() for name in re.split("[,;]", written) if name.strip()]
        others = [name for name in names if name.casefold() != chosen.casefold()]
        store(thing, property, ", ".join(others if others != names else [*names, chosen]))


CLASSES = (AddProperty, RemoveProperty, ChooseValue)
