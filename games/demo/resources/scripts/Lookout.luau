-- Warns the player of each stalker, once he is almost upon them.

local WARNS_WITHIN_M = 6

local warned: { [string]: boolean } = {}

function on_start(_self: Object)
	world.every(0.2, function()
		for _, stalker in world.find_all("Stalker") do
			if not warned[stalker.name] and vector.magnitude(stalker.position - players.nearest(stalker.position).position) < WARNS_WITHIN_M then
				warned[stalker.name] = true
				sound.play("story_behind")
			end
		end
	end)
end
