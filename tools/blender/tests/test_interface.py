"""Installing the add-on, and drawing it. With no window, a layout stands in that holds each call to Blender's own."""

import os
import re
import subprocess
import sys
from collections.abc import Callable
from types import SimpleNamespace

import bpy
from studio import ROOT, Studio, add

from aeolus import collision, editing, panels
from aeolus.locators import BY_KEY

INSTALL_AND_USE = """
module = "bl_ext.user_default.aeolus"
bpy.ops.extensions.package_install_files(filepath=zip, repo="user_default", enable_on_install=True)
bpy.ops.aeolus.add(what="Character_Guard")
bpy.context.preferences.addons[module].preferences.program = "aeolus"
bpy.ops.preferences.addon_disable(module=module)
print(bpy.context.object.name, hasattr(bpy.context.scene, "aeolus"))
"""


class Layout:
    """Notes each button and field, and opens each menu."""

    def __init__(self) -> None:
        self.buttons: list[SimpleNamespace] = []
        self.fields: list[str] = []
        self.labels: list[str] = []

    def __getattr__(self, name: str) -> Callable[..., object]:
        parameters = bpy.types.UILayout.bl_rna.functions[name].parameters

        def call(*arguments: object, **options: object) -> object:
            for key, value in options.items():
                assert key in parameters, key
                assert key != "icon" or value in parameters[key].enum_items, value
            match name, arguments:
                case "operator", [str(operator)]:
                    group, verb = operator.split(".")
                    getattr(getattr(bpy.ops, group), verb).get_rna_type()
                    self.buttons.append(SimpleNamespace(operator=operator))
                    return self.buttons[-1]
                case "prop", [owner, str(path)]:
                    bpy.types.bpy_struct.path_resolve(owner, path)
                    self.fields.append(path)
                case "menu", [str(menu)]:
                    self.draw(getattr(bpy.types, menu))
                case "label", []:
                    self.labels.append(str(options["text"]))
            return self

        return call

    def draw(self, panel: type[bpy.types.Panel]) -> "Layout":
        context = SimpleNamespace(**bpy.context.copy() | {"region": SimpleNamespace(width=2000)})
        panel.draw(SimpleNamespace(layout=self), context)
        return self


class Interface(Studio):
    def test_the_menu_and_the_sidebar_offer_everything(self) -> None:
        for place in (panels.AEOLUS_MT_add, panels.AEOLUS_PT_add):
            offered = [getattr(button, "what", None) or button.shape for button in Layout().draw(place).buttons]
            self.assertEqual(offered, [*BY_KEY, *(shape[0] for shape in collision.SHAPES)])

    def test_the_object_panel_shows_each_property_that_is_set(self) -> None:
        for key, locator in BY_KEY.items():
            thing = add(key, id=locator.id or "Own")
            for property in editing.offered(bpy.context.scene, thing).values():
                editing.store(thing, property)
            fields = Layout().draw(panels.AEOLUS_PT_object).fields
            self.assertCountEqual(fields, ["name", *(f'["{name}"]' for name in thing.keys())])

    def test_the_panels_show_where_the_level_goes_and_what_is_wrong(self) -> None:
        self.assertIn("File > Save", Layout().draw(panels.AEOLUS_PT_level).labels[0])
        self.start_level()
        self.assertIn("yard.glb", Layout().draw(panels.AEOLUS_PT_level).labels[0])
        add("Piece_Switch")
        bpy.ops.aeolus.check()
        summary, message = Layout().draw(panels.AEOLUS_PT_play).labels
        self.assertEqual(summary, "Check: 1 problem")
        self.assertIn("`opens`", message)

    def test_the_manuals_zip_installs_as_an_extension(self) -> None:
        [arguments] = re.findall(r"python3 (-m zipfile .*)", (ROOT / "docs" / "editors.md").read_text())
        zip = str(self.folder / "aeolus.zip")
        command = [sys.executable, *(zip if it.endswith(".zip") else it for it in arguments.split())]
        subprocess.run(command, cwd=ROOT, check=True)
        (self.folder / "user").mkdir()
        run = subprocess.run(
            [sys.executable, "-I", "-c", f"import bpy; zip = {zip!r}{INSTALL_AND_USE}"],
            env=os.environ | {"BLENDER_USER_RESOURCES": str(self.folder / "user")},
            capture_output=True,
            text=True,
        )
        self.assertIn("Character_Guard_0 False", run.stdout, run.stderr)
        self.assertNotIn("Traceback", run.stderr)
