function on_start(self: Object)
	if not game.restored then
		world.player:attach("light", { strength = 7, color = "red" })
		wait(0.2)
		game.checkpoint()
	end
	wait(0.2)
	local light = world.player:settings("light")
	print(`The lantern has strength {light and light.strength}`)
end
