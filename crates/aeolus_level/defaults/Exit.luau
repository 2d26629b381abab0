-- `Trigger_Exit`: leads to the level that its `level` property names, or else wins the game.

function on_enter(self: Object, other: Object)
	if other ~= world.player then
		return
	end
	if self.properties.level then
		game.load_level(tostring(self.properties.level))
	else
		game.win()
	end
end
