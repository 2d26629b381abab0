"""The buttons. What needs a window or minutes is run by a stand-in that notes its arguments."""

import os
import sys
import time
from pathlib import Path
from unittest import mock

import bpy
from studio import PROGRAM, Studio, add

from aeolus import jobs

LONGEST_WAIT_S = 20


class Commands(Studio):
    def setUp(self) -> None:
        super().setUp()
        self.start_level()
        self.level = self.game / "levels" / "yard.glb"
        self.report = bpy.context.window_manager.aeolus
        for command in ("play", "preview", "playtest", "export"):
            self.addCleanup(jobs.stop, command)

    def stand_in(self, script: str = "") -> None:
        program = self.folder / "stand in"
        program.write_text(f'#!/bin/sh\nprintf "%s\\n" "$@" >"$0.arguments"\n{script}\n')
        program.chmod(0o755)
        self.preferences.program = str(program)

    def wait(self) -> None:
        deadline = time.monotonic() + LONGEST_WAIT_S
        while jobs.poll() is not None:
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)

    def finish(self) -> list[str]:
        """Waits for the stand-in, and returns its arguments."""
        self.wait()
        return (self.folder / "stand in.arguments").read_text().splitlines()

    def test_a_click_on_a_problem_selects_its_object(self) -> None:
        add("Piece_Door")
        switch = add("Piece_Switch", opens="Dor")
        switch.hide_set(True)
        self.write("resources/Broken.luau", "\nfunction (")
        for file_format in ("FBX", "GLB"):
            bpy.context.scene.aeolus.file_format = file_format
            add("Marker")
            bpy.ops.aeolus.check()
            script, wire = self.report.problems
            self.assertEqual((script.is_error, script.source), (True, "resources/Broken.luau:2"))
            self.assertIn("did you mean `Door`?", wire.message)
            self.report.chosen = 1
            self.assertEqual((bpy.context.selected_objects, bpy.context.object), ([switch], switch))

        switch["opens"] = "Door"
        (self.game / "resources" / "Broken.luau").unlink()
        bpy.ops.aeolus.check()
        self.assertEqual((self.report.summary, len(self.report.problems)), ("Check: no problems", 0))

    def test_the_program_is_looked_for_on_the_path(self) -> None:
        self.preferences.program = ""
        with mock.patch.dict(os.environ, PATH=str(self.folder), HOME=str(self.folder)):
            with self.refusal("not on PATH; set its path in Preferences"):
                bpy.ops.aeolus.play()
            (self.folder / "aeolus").symlink_to(PROGRAM)
            self.assertEqual(bpy.ops.aeolus.check(), {"FINISHED"})

    def test_a_wrong_program_is_explained(self) -> None:
        self.preferences.program = str(self.folder)
        with self.refusal("is not a program"):
            bpy.ops.aeolus.check()
        self.stand_in("echo 'no such command' >&2")
        with self.refusal(r"gave no report \(no such command\)"):
            bpy.ops.aeolus.check()
        Path(self.preferences.program).write_bytes(b"\0")
        with self.refusal("Cannot start"):
            bpy.ops.aeolus.play()

    def test_play_from_the_cursor_starts_the_player_there(self) -> None:
        self.stand_in()
        bpy.context.scene.cursor.location = (-3, 7, 0)
        bpy.ops.aeolus.play(from_cursor=True)
        command, level, *_, spawn = self.finish()
        self.assertEqual((command, level), ("play", str(self.level)))
        self.assert_near(self.play(self.level, 0.5, [], spawn)[-1]["player"]["position"], (-3, 0, -7), within=0.05)
        bpy.ops.aeolus.play()
        self.assertEqual(self.finish(), ["play", str(self.level), "--menu", "none"])

    def test_play_does_not_wait_and_replaces_its_last_game(self) -> None:
        self.stand_in("exec sleep 60")
        bpy.ops.aeolus.play()
        first = jobs.running["play"].process
        self.assertIsNone(first.poll())
        bpy.ops.aeolus.play()
        self.assertIsNotNone(first.poll())
        self.assertIsNone(jobs.running["play"].process.poll())

    def test_a_window_that_fails_says_why(self) -> None:
        self.stand_in("echo 'error: there is no display' >&2; echo 'goodbye'; exit 1")
        bpy.ops.aeolus.preview()
        self.assertEqual(self.finish(), ["preview", str(self.level)])
        self.assertEqual([each.message for each in self.report.problems], ["error: there is no display"])

    def test_a_playtests_findings_lead_to_their_places(self) -> None:
        findings = '{"findings": [{"kind": "fell", "position": [1, 2, 3], "object": null, "replay": "fell-1.replay"}]}'
        self.stand_in(f"""mkdir -p "$8"; echo '{findings}' >"$8/report.json"; exit 1""")
        bpy.ops.aeolus.playtest()
        out = str(self.game / "playtest" / "yard")
        self.assertEqual(self.finish(), ["playtest", str(self.level), "--minutes", "5", "--seed", "1", "--out", out])
        self.report.chosen = 0
        self.assert_near(bpy.context.scene.cursor.location, (1, -3, 2))

        self.stand_in("exit 1")
        bpy.ops.aeolus.playtest()
        self.finish()
        self.assertEqual(self.report.summary, "Playtest failed")

    def test_the_whole_game_is_exported_or_the_program_that_is_missing_is_named(self) -> None:
        other = "linux" if sys.platform == "darwin" else "macos"
        bpy.ops.aeolus.ship(system=other)
        self.wait()
        self.assertEqual(self.report.summary, "Export failed")
        self.assertIn(f"players/{other}/aeolus", self.report.problems[0].message)

        self.stand_in("echo 'warning: game.xml: the game has no id' >&2")
        bpy.ops.aeolus.ship(system="windows")
        archive = self.game / "exports" / f"{self.game.name}-windows.zip"
        self.assertEqual(self.finish(), ["export", str(self.game), "--for", "windows", "--out", str(archive)])
        self.assertEqual((self.report.folder, self.level.is_file()), (str(archive.parent), True))
        self.assertEqual([each.message for each in self.report.problems], ["game.xml: the game has no id"])
