-- `Trigger_Exit`: once the objectives are done, leads to the level that its `level` property names, or else wins the game.

local objectives = require("aeolus_objectives")

function on_enter(self: Object, other: Object)
	while players.number(other) and not objectives.are_done(math.huge) do
		hud.of(other).text("exit", "Finish the objectives first", { y = 0.68, seconds = 0.3 })
		wait(0.2)
		if not table.find(self.inside, other) then
			return
		end
	end
	if players.number(other) then
		objectives.end_level(self)
	end
end
