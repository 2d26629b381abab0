"""Writes one small scene, one picture and one tone as other programs compress them, for the importer's tests.

Run it with a Python that has `bpy`, `pillow` and `soundfile`, in a folder where this has been run:

    npm install gltfpack @gltf-transform/cli ktx2-encoder
"""

import json
import math
import subprocess
from pathlib import Path

import bpy
import numpy
import soundfile
from PIL import Image

OUT = Path(__file__).resolve().parents[1] / "crates" / "aeolus_level" / "tests" / "downloads"
SIDE = 16
QUARTERS = [(220, 40, 40), (40, 200, 60), (30, 60, 210), (128, 128, 128)]

TO_KTX2 = """
import {readFileSync, writeFileSync} from "node:fs";
import {NodeIO} from "@gltf-transform/core";
import {ALL_EXTENSIONS} from "@gltf-transform/extensions";
import {encodeToKTX2} from "ktx2-encoder";
import {ktx2} from "ktx2-encoder/gltf-transform";
import sharp from "sharp";
const out = process.argv[1];
const imageDecoder = async (bytes) => {
    const {data, info} = await sharp(bytes).ensureAlpha().raw().toBuffer({resolveWithObject: true});
    return {data: new Uint8Array(data), width: info.width, height: info.height};
};
for (const [name, isUASTC] of [["etc1s", false], ["uastc", true]]) {
    const options = {isUASTC, needSupercompression: isUASTC, imageDecoder};
    const png = new Uint8Array(readFileSync(`${out}/quarters.png`));
    writeFileSync(`${out}/${name}.ktx2`, await encodeToKTX2(png, options));
}
const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
const document = await io.read(`${out}/plain.glb`);
await document.transform(ktx2({isUASTC: true, imageDecoder}));
await io.write(`${out}/basisu.glb`, document);
"""


def pictures() -> None:
    picture = Image.new("RGB", (SIDE, SIDE))
    for index, color in enumerate(QUARTERS):
        left, top = index % 2 * SIDE // 2, index // 2 * SIDE // 2
        picture.paste(color, (left, top, left + SIDE // 2, top + SIDE // 2))
    for extension in ("png", "bmp", "tif", "gif"):
        picture.save(OUT / f"quarters.{extension}")
    picture.convert("RGBA").save(OUT / "plain.dds")
    picture.save(OUT / "dxt1.dds", pixel_format="DXT1")
    picture.convert("RGBA").save(OUT / "bc3.dds", pixel_format="BC3")
    loaded = bpy.data.images.load(str(OUT / "quarters.png"))
    for extension, file_format in (("exr", "OPEN_EXR"), ("hdr", "HDR")):
        bpy.context.scene.render.image_settings.file_format = file_format
        loaded.save_render(str(OUT / f"quarters.{extension}"))


def tones() -> None:
    rate_hz = 16_000
    samples = 0.5 * numpy.sin(numpy.arange(rate_hz // 2) * math.tau * 440 / rate_hz)
    for file, subtype in (("a.mp3", None), ("b.flac", None), ("ima.wav", "IMA_ADPCM"), ("ms.wav", "MS_ADPCM")):
        soundfile.write(OUT / f"tone_{file}", samples, rate_hz, subtype)


def named(name: str) -> bpy.types.Object:
    made = bpy.context.object
    made.name = name
    return made


def posed_pole() -> None:
    """A pole on two bones, of which the upper is bent over."""
    bpy.ops.object.armature_add(location=(-4, 0, 0), enter_editmode=True)
    rig = named("Rig")
    upper = rig.data.edit_bones.new("Upper")
    upper.head, upper.tail, upper.parent = (0, 0, 1), (0, 0, 2), rig.data.edit_bones[0]
    bpy.ops.object.mode_set(mode="OBJECT")
    bpy.ops.mesh.primitive_cylinder_add(vertices=6, radius=0.2, depth=2, location=(-4, 0, 1))
    pole = named("Pole")
    for bone, is_top in (("Bone", False), ("Upper", True)):
        indices = [vertex.index for vertex in pole.data.vertices if (vertex.co.z > 0) == is_top]
        pole.vertex_groups.new(name=bone).add(indices, 1, "REPLACE")
    pole.modifiers.new("Skin", "ARMATURE").object = rig
    pole.parent, pole.matrix_parent_inverse = rig, rig.matrix_world.inverted()
    rig.pose.bones["Upper"].rotation_quaternion = (0.8, 0.6, 0, 0)


def scene() -> None:
    bpy.ops.mesh.primitive_uv_sphere_add(segments=12, ring_count=6, location=(0, 0, 1))
    ball, material = named("Ball"), bpy.data.materials.new("Quarters")
    texture = material.node_tree.nodes.new("ShaderNodeTexImage")
    texture.image = bpy.data.images["quarters.png"]
    material.node_tree.links.new(texture.outputs[0], material.node_tree.nodes["Principled BSDF"].inputs["Base Color"])
    ball.data.materials.append(material)
    ball["mass"] = 4.0
    for name, place in (("UCX_Ball", (0, 0, 1)), ("Piece_Door_0", (4, 0, 1)), ("Balloon", (8, 0, 1))):
        bpy.ops.mesh.primitive_cube_add(location=place)
        made = named(name)
    made.keyframe_insert("scale", frame=1)
    made.scale = (1, 2, 3)
    made.keyframe_insert("scale", frame=25)
    bpy.context.scene.frame_set(1)
    posed_pole()
    bpy.ops.object.empty_add(location=(0, -5, 0))
    named("Character_Player_0")


def write_bounds() -> None:
    """Blender's own answer for the bent pole, with Y up."""
    pole = bpy.data.objects["Pole"].evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = [(x, z, -y) for x, y, z in (pole.matrix_world @ vertex.co for vertex in pole.data.vertices)]
    bounds = [[round(pick(axis), 4) for axis in zip(*points, strict=True)] for pick in (min, max)]
    (OUT / "pole.json").write_text(json.dumps(bounds) + "\n")


def write_fbx() -> None:
    file = OUT / "plain.fbx"
    bpy.ops.export_scene.fbx(
        filepath=str(file), bake_anim_use_all_actions=False, bake_anim_use_nla_strips=False, path_mode="STRIP"
    )
    # Blender writes the texture's folder all the same. A filler of the same length keeps the file's offsets.
    folder = bytes(OUT)
    file.write_bytes(file.read_bytes().replace(folder, b"_" * len(folder)))


def main() -> None:
    OUT.mkdir(exist_ok=True)
    bpy.ops.wm.read_factory_settings(use_empty=True)
    pictures()
    tones()
    scene()
    write_bounds()
    for name, is_draco in (("plain", False), ("blender_draco", True)):
        bpy.ops.export_scene.gltf(
            filepath=str(OUT / f"{name}.glb"),
            export_extras=True,
            export_rest_position_armature=False,
            export_draco_mesh_compression_enable=is_draco,
        )
    write_fbx()
    plain = str(OUT / "plain.glb")
    for name, flags in (("gltfpack", ["-cc"]), ("gltfpack_khr", ["-cz", "-ce", "khr"])):
        subprocess.run(["npx", "gltfpack", "-i", plain, "-o", OUT / f"{name}.glb", "-kn", "-ke", *flags], check=True)
    for method in ("draco", "meshopt"):
        subprocess.run(["npx", "gltf-transform", method, plain, OUT / f"transform_{method}.glb"], check=True)
    subprocess.run(["node", "--input-type=module", "-e", TO_KTX2, OUT], check=True)


if __name__ == "__main__":
    main()
