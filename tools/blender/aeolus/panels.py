"""The sidebar's tab and the Add menu."""

import textwrap

import bpy
from bpy.types import Context, UILayout

from . import collision, editing, game, jobs
from .action import Refusal
from .locators import GROUPS, Locator
from .names import ROUTES, VOLUMES, name_of
from .problems import Problem
from .schema import properties_for

LETTER_PIXELS = 7
MARGIN_LETTERS = 6


def _paragraph(layout: UILayout, context: Context, text: str) -> None:
    """A label is one line, and would be cut off."""
    letters = int(context.region.width / (LETTER_PIXELS * context.preferences.system.ui_scale or 1)) - MARGIN_LETTERS
    column = layout.column(align=True)
    for line in textwrap.wrap(text, max(letters, 20)):
        column.label(text=line, translate=False)


def _add_button(layout: UILayout, locator: Locator, renames: bool = False) -> None:
    button = layout.operator("aeolus.add", text=locator.label + ("..." if locator.asks_id else ""))
    button.what, button.renames = locator.key, renames


def _group_menu(group: str) -> type:
    def draw(self: bpy.types.Menu, _context: Context) -> None:
        # The Add menu would skip the question of the id.
        self.layout.operator_context = "INVOKE_REGION_WIN"
        for locator in GROUPS[group]:
            _add_button(self.layout, locator)

    return type(f"AEOLUS_MT_{group.lower()}", (bpy.types.Menu,), {"bl_label": group, "draw": draw})


GROUP_MENUS = [_group_menu(group) for group in GROUPS]


class AEOLUS_MT_collision(bpy.types.Menu):
    bl_label = "Collision"

    def draw(self, _context: Context) -> None:
        for key, label, _tip in collision.SHAPES:
            self.layout.operator("aeolus.add_collision", text=label).shape = key


def _draw_groups(layout: UILayout) -> None:
    for menu in (*GROUP_MENUS, AEOLUS_MT_collision):
        layout.menu(menu.__name__)


class AEOLUS_MT_add(bpy.types.Menu):
    bl_label = "Aeolus"

    def draw(self, _context: Context) -> None:
        _draw_groups(self.layout)


def draw_add_entry(self: bpy.types.Menu, _context: Context) -> None:
    self.layout.menu("AEOLUS_MT_add", icon="FORCE_WIND")


class AEOLUS_MT_rename(bpy.types.Menu):
    bl_label = "Use As"
    bl_description = "Name the selected objects as something that the game knows"

    def draw(self, context: Context) -> None:
        self.layout.operator_context = "INVOKE_REGION_WIN"
        row = self.layout.row()
        for group, locators in GROUPS.items():
            fitting = [each for each in locators if name_of(context.object, f"{each.kind}_Id_0").kind == each.kind]
            if fitting:
                column = row.column()
                column.label(text=group)
                column.separator()
                for locator in fitting:
                    _add_button(column, locator, renames=True)


class AEOLUS_UL_problems(bpy.types.UIList):
    def draw_item(
        self, _context: Context, layout: UILayout, _data: object, item: Problem, _icon: int, _owner: object, _name: str
    ) -> None:
        subject = item.object_name or item.source
        text = f"{subject}: {item.message}" if subject else item.message
        layout.label(text=text, icon="CANCEL" if item.is_error else "ERROR", translate=False)


class _Sidebar:
    bl_space_type = "VIEW_3D"
    bl_region_type = "UI"
    bl_category = "Aeolus"


class AEOLUS_PT_play(_Sidebar, bpy.types.Panel):
    bl_label = "Play"

    def draw(self, context: Context) -> None:
        column = self.layout.column(align=True)
        row = column.row(align=True)
        row.operator("aeolus.play", icon="PLAY")
        row.operator("aeolus.play", text="From Cursor", icon="PIVOT_CURSOR").from_cursor = True
        row = column.row(align=True)
        row.operator("aeolus.export", icon="EXPORT")
        row.operator("aeolus.check", icon="CHECKMARK")
        row = column.row(align=True)
        row.operator("aeolus.preview", icon="HIDE_OFF")
        row.operator("aeolus.playtest", icon="COMMUNITY")
        column.operator_menu_enum("aeolus.ship", "system", icon="PACKAGE")
        for command in jobs.running:
            row = self.layout.row()
            row.label(text=f"{command.title()} is running")
            row.operator("aeolus.stop", text="", icon="X").command = command

        report = context.window_manager.aeolus
        if report.summary:
            self.layout.label(text=report.summary)
        if report.problems:
            self.layout.template_list("AEOLUS_UL_problems", "", report, "problems", report, "chosen", rows=3)
            problem = report.problems[min(max(report.chosen, 0), len(report.problems) - 1)]
            _paragraph(self.layout.box(), context, problem.message + (f" ({problem.source})" if problem.source else ""))
        if report.page:
            self.layout.operator("wm.path_open", text="Open Report", icon="URL").filepath = report.page
        if report.folder:
            self.layout.operator("wm.path_open", text="Open Folder", icon="FILE_FOLDER").filepath = report.folder


class AEOLUS_PT_add(_Sidebar, bpy.types.Panel):
    bl_label = "Add"

    def draw(self, _context: Context) -> None:
        _draw_groups(self.layout.grid_flow(row_major=True, columns=2, even_columns=True, align=True))


class AEOLUS_PT_object(_Sidebar, bpy.types.Panel):
    bl_label = "Object"

    @classmethod
    def poll(cls, context: Context) -> bool:
        return context.object is not None

    def draw(self, context: Context) -> None:
        layout, thing = self.layout, context.object
        name = name_of(thing)
        layout.prop(thing, "name", text="")
        row = layout.row()
        row.label(text=f"{name.kind} {name.id}", translate=False)
        row.menu("AEOLUS_MT_rename")
        is_box = thing.type == "EMPTY" and (name.kind in VOLUMES or "drop" in thing)
        if is_box and thing.empty_display_type == "CUBE" and thing.empty_display_size != 1:
            _paragraph(layout.box(), context, "The game's box is the one of Size 1; set that, and scale it instead")
        if thing.type == "CURVE":
            row = layout.row(align=True)
            for kind in ROUTES:
                row.operator("aeolus.curve_to_route", text=f"To {kind}", icon="CURVE_PATH").kind = kind

        column = layout.column(align=True)
        # Not `editing.offered`, which reads the game's files: a panel is drawn at every move of the mouse.
        for property in properties_for(name, is_light=thing.type == "LIGHT").values():
            if key := editing.stored_key(thing, property.name):
                split = column.split(factor=0.35, align=True)
                split.label(text=property.name, translate=False)
                row = split.row(align=True)
                row.prop(thing, f'["{key}"]', text="")
                if property.choices or property.offers:
                    row.operator("aeolus.choose_value", text="", icon="DOWNARROW_HLT").name = property.name
                row.operator("aeolus.remove_property", text="", icon="X").name = property.name
        layout.operator("aeolus.add_property", icon="ADD")


class AEOLUS_PT_level(_Sidebar, bpy.types.Panel):
    bl_label = "Level"
    bl_options = {"DEFAULT_CLOSED"}

    def draw(self, context: Context) -> None:
        settings = context.scene.aeolus
        self.layout.prop(settings, "game_folder")
        self.layout.prop(settings, "level_name")
        self.layout.row().prop(settings, "file_format", expand=True)
        try:
            _paragraph(self.layout, context, f"Exports to {game.level_file(context.scene)}")
        except Refusal as refusal:
            _paragraph(self.layout, context, str(refusal))


CLASSES = (
    *GROUP_MENUS,
    AEOLUS_MT_collision,
    AEOLUS_MT_add,
    AEOLUS_MT_rename,
    AEOLUS_UL_problems,
    AEOLUS_PT_play,
    AEOLUS_PT_add,
    AEOLUS_PT_object,
    AEOLUS_PT_level,
)
