"""Makes the stand-ins that Blender's exporters write: still objects with a render's meshes and lights."""

from collections.abc import Hashable, Mapping, Sequence

import bmesh
import bpy
import numpy as np
from mathutils import Matrix, Vector

from . import lights
from .level import Look
from .matrices import Array

Properties = Mapping[str, object]


def properties_of(block: bpy.types.ID) -> dict[str, object]:
    return dict(block.items())


def _give(block: bpy.types.ID, properties: Properties) -> None:
    for name, value in properties.items():
        if name not in block:
            block[name] = value


def _is_unmodified(thing: bpy.types.Object) -> bool:
    is_bent = thing.modifiers or (thing.parent and thing.parent_type in ("ARMATURE", "LATTICE"))
    return thing.type == "MESH" and not (is_bent or thing.data.shape_keys)


class Looks:
    def __init__(self, made: list[bpy.types.ID]) -> None:
        """What it makes is added to `made`, to be deleted."""
        self._made = made
        self._meshes: dict[Hashable, bpy.types.Mesh] = {}
        self._looks: dict[Hashable, Look] = {}
        self.stand_ins: dict[Look, bpy.types.Object] = {}

    def _kept(self, block: bpy.types.ID) -> bpy.types.ID:
        self._made.append(block)
        return block

    def add(self, data: bpy.types.ID | None, properties: Properties) -> Look:
        """Objects that are alike share one, since the exporters are slow for each."""
        is_plain = all(isinstance(value, int | float | str) for value in properties.values())
        key = (data, repr(properties) if is_plain else object())
        if key not in self._looks:
            stand_in = self._kept(bpy.data.objects.new(f"Stand-in {len(self.stand_ins):07}", data))
            _give(stand_in, properties)
            self._looks[key] = Look(stand_in.name, stand_in.type)
            self.stand_ins[self._looks[key]] = stand_in
        return self._looks[key]

    def with_property(self, look: Look, name: str, value: object) -> Look:
        return self.add(self.stand_ins[look].data, {**properties_of(self.stand_ins[look]), name: value})

    def light(self, shown: bpy.types.Object) -> bpy.types.Light:
        return self._kept(lights.plain_copy(shown))

    def mesh(self, shown: bpy.types.Object) -> bpy.types.Mesh:
        """Of an evaluated object or an instance. Those that share a mesh and materials go on sharing."""
        source = shown.original
        materials = [slot.material and slot.material.original for slot in shown.material_slots]
        if _is_unmodified(source) and materials == list(source.data.materials):
            return source.data
        key = (source.data if _is_unmodified(source) else shown.data.as_pointer(), *materials)
        if key not in self._meshes:
            mesh = self._meshes[key] = self._kept(bpy.data.meshes.new_from_object(shown))
            mesh.animation_data_clear()
            for index, material in enumerate(materials[: len(mesh.materials)]):
                mesh.materials[index] = material
            _give(mesh, properties_of(source.data) if source.data else {})
        return self._meshes[key]

    def line(self, points: Sequence[Vector], properties: Properties) -> bpy.types.Mesh:
        """A route in the one form that both formats keep: an open line of edges."""
        mesh = self._kept(bpy.data.meshes.new("Line"))
        mesh.from_pydata(points, [(index - 1, index) for index in range(1, len(points))], [])
        _give(mesh, properties)
        return mesh

    def joined(self, parts: Sequence[tuple[bpy.types.Mesh, Array]], properties: Properties) -> bpy.types.Mesh:
        whole, joined = bmesh.new(), self._kept(bpy.data.meshes.new(parts[0][0].name))
        materials = list(dict.fromkeys(material for mesh, _ in parts for material in mesh.materials or [None]))
        for mesh, place in parts:
            part = mesh.copy()
            try:
                part.transform(Matrix(place.tolist()))
                if np.linalg.det(place) < 0:
                    part.flip_normals()
                slots = [materials.index(material) for material in mesh.materials or [None]]
                for face in part.polygons:
                    face.material_index = slots[min(face.material_index, len(slots) - 1)]
                whole.from_mesh(part)
            finally:
                bpy.data.meshes.remove(part)
        whole.to_mesh(joined)
        whole.free()
        for material in materials:
            joined.materials.append(material)
        _give(joined, properties)
        return joined
