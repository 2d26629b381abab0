"""A light as the game can have it: a sun, a point or a spot, with a plain colour and power."""

import math

import bpy

# The game widens no spot beyond this.
_WIDEST_RADIANS = 1.55
_NARROWEST_RADIANS = math.radians(2)


def _as_spot(light: bpy.types.Light) -> bpy.types.Light:
    """A spot that gives as much light as an area light, and in much the same directions."""
    half = max(light.spread / 2, _NARROWEST_RADIANS)
    # Spread gathers the light to a peak, and a spot's flat top fits that best a little lower. It is 1 for a bare panel.
    gain = (1 - 0.15 * math.cos(half)) / (1 - half / math.tan(half))
    # The game fades a spot as the square of the cosine's way across its edge, which passes a third of the light.
    outer = min(math.acos(max(1 - 1.5 / gain, 0)), _WIDEST_RADIANS)
    inner = math.acos(min(1.5 - math.cos(outer) / 2 - 0.75 / gain, 1))
    light.type = "SPOT"
    spot = light.type_recast()
    # A panel gives its watts over pi straight ahead, and a spot, like a point, over 4 pi.
    spot.energy *= 4 * gain
    spot.spot_size, spot.spot_blend = 2 * outer, 1 - inner / outer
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
    return _as_spot(light) if light.type == "AREA" else light
