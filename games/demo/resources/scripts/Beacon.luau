-- A brazier on the viaduct. Each takes fire as the player nears, so that a line of flames runs on ahead of them.

local LIGHTS_WITHIN_M = 17
local BOWL = vector.create(0, 1, 0)

function on_start(self: Object)
	while not self.kept.is_lit do
		wait(0.1)
		if vector.magnitude(players.nearest(self.position).position - self.position) < LIGHTS_WITHIN_M then
			self.kept.is_lit = true
			particles.play("sparks", self.position + BOWL)
			sound.play("flare", self)
		end
	end
	particles.loop("beacon", self.position + BOWL, 1.4)
end
