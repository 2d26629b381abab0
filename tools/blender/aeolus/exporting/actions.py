"""The actions of an object or of other data, with or without the slots that came in Blender 4.4."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import bpy

_PLACING = ("location", "rotation_", "scale", "delta_", "constraints[", '["')


@dataclass(frozen=True)
class Use:
    action: bpy.types.Action
    slot: bpy.types.bpy_struct | None

    def curves(self) -> list[bpy.types.FCurve]:
        if not getattr(self.action, "layers", None):
            return list(getattr(self.action, "fcurves", ()))
        bags = [bag for layer in self.action.layers for strip in layer.strips for bag in strip.channelbags]
        return [curve for bag in bags if bag.slot == self.slot for curve in bag.fcurves]

    def may_move_object(self) -> bool:
        return any(curve.data_path.startswith(_PLACING) for curve in self.curves())

    def play_alone(self, thing: bpy.types.Object) -> None:
        animation = thing.animation_data_create()
        animation.use_tweak_mode = animation.use_nla = False
        animation.action, animation.action_influence, animation.action_blend_type = self.action, 1, "REPLACE"
        if self.slot:
            animation.action_slot = self.slot


def _use(holder: bpy.types.AnimData | bpy.types.NlaStrip) -> Use:
    return Use(holder.action, getattr(holder, "action_slot", None))


def _inside(strips: Iterable[bpy.types.NlaStrip]) -> Iterator[Use]:
    for strip in strips:
        yield from [_use(strip)] if strip.action else _inside(strip.strips)


def active_of(block: bpy.types.ID) -> Use | None:
    """Not one that is open for tweaking, which plays as its strip."""
    animation = getattr(block, "animation_data", None)
    return _use(animation) if animation and animation.action and not animation.use_tweak_mode else None


def playing_strips(block: bpy.types.ID) -> list[bpy.types.NlaStrip]:
    animation = getattr(block, "animation_data", None)
    tracks = list(animation.nla_tracks) if animation and animation.use_nla else []
    tracks = [track for track in tracks if track.is_solo] or [track for track in tracks if not track.mute]
    return [strip for track in tracks for strip in track.strips if not strip.mute]


def all_of(block: bpy.types.ID) -> list[Use]:
    """The active one first, and also those that are stashed or muted."""
    animation = getattr(block, "animation_data", None)
    if not animation:
        return []
    in_strips = [use for track in animation.nla_tracks for use in _inside(track.strips)]
    return list(dict.fromkeys([*([_use(animation)] if animation.action else []), *in_strips]))


def use_by_anyone(action: bpy.types.Action) -> Use:
    return Use(action, next((slot for slot in getattr(action, "slots", ()) if slot.target_id_type == "OBJECT"), None))


def spares() -> list[Use]:
    """Those that are kept only by their Fake User."""
    return [use_by_anyone(action) for action in bpy.data.actions if action.use_fake_user and action.users == 1]
