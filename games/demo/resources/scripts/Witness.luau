-- Remarks on how the market was crossed, and offers the take-down to a player who is creeping.

local NEAR_M = 7

function on_start(self: Object)
	world.every(0.25, function()
		for _, guard in world.find_all("Guard") do
			-- A guard pulls the camera only while he fights.
			self.kept.was_seen = self.kept.was_seen or guard.weight > 0
			if not self.kept.was_seen and vector.magnitude(guard.position - players.nearest(guard.position).position) < NEAR_M then
				hud.text("hint", "Creep up behind him, and {use} takes him down", { y = 0.72, size = 0.9, seconds = 0.5 })
			end
		end
	end)
end

function on_message(self: Object, name: string)
	if name == "activate" then
		sound.say("", if self.kept.was_seen then "story_seen" else "story_unseen")
	end
end
