-- levels/possess.glb: F turns this prop into the player, with a camera of its own, and back again.

local host: Object? = nil

function on_press(self: Object, action: string)
	if action ~= "possess" then
		return
	elseif host then
		self:detach("camera")
		game.set_player(host)
		self:detach("mover")
		host = nil
	else
		host = world.player
		self:attach("mover", { speed = 3, jump = 2 })
		self:attach("camera", { distance = 6 })
		game.set_player(self)
	end
end
