"""A light as both formats can carry it: a sun, a point or a spot, with properties for the rest."""

import math

import bpy

_NARROWEST_RADIANS = math.radians(2)
# An area light that is spread at least this wide is drawn as a bare panel, and any other as a spot.
_BARE_RADIANS = math.radians(150)
# A disc gives the same light as a square whose side is this share of its width.
_DISC_SHARE = math.sqrt(math.pi) / 2


def _panel_m(light: bpy.types.Light, thing: bpy.types.Object) -> dict[str, float]:
    sides_m = (light.size, light.size_y if light.shape in ("RECTANGLE", "ELLIPSE") else light.size)
    share = _DISC_SHARE if light.shape in ("DISK", "ELLIPSE") else 1
    scaled = zip(("width", "height"), sides_m, thing.matrix_world.to_scale(), strict=False)
    return {name: min(max(abs(side_m * scale * share), 0.01), 1000.0) for name, side_m, scale in scaled}


def _as_spot(light: bpy.types.Light) -> bpy.types.Light:
    """A spot that gives as much light as an area light, and in much the same directions."""
    half = math.pi / 2 if light.spread >= _BARE_RADIANS else max(light.spread / 2, _NARROWEST_RADIANS)
    light.type = "SPOT"
    spot = light.type_recast()
    # A spot's watts are those of a point that is as bright, and one that is all edge passes half of its cone's light.
    spot.energy *= 4 / (1 - math.cos(half))
    spot.spot_size, spot.spot_blend = 2 * half, 1
    return spot


def plain_copy(thing: bpy.types.Object) -> bpy.types.Light:
    """`thing` is evaluated."""
    shown, light = thing.data, thing.data.original.copy()
    light.animation_data_clear()
    light.color, light.energy = shown.color, shown.energy
    # These came in Blender 4.5, and its two exporters differ on them.
    if getattr(shown, "use_temperature", False):
        light.color = [own * tint for own, tint in zip(shown.color, shown.temperature_color, strict=True)]
        light.use_temperature = False
    if not getattr(shown, "normalize", True):
        light.energy *= shown.area(matrix_world=thing.matrix_world)
        light.normalize = True
    carried: dict[str, float] = {} if shown.use_shadow else {"shadows": False}
    if shown.use_custom_distance and shown.type != "SUN":
        carried["range"] = max(shown.cutoff_distance, 0.1)
    if shown.type == "AREA" and shown.spread >= _BARE_RADIANS:
        carried |= _panel_m(shown, thing)
    for name in carried.keys() - light.keys():
        light[name] = carried[name]
    return _as_spot(light) if light.type == "AREA" else light
