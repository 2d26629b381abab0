function on_start(self: Object)
	local kept = self.kept
	if not game.restored then
		kept.chest, kept.badge = world.spawn("Chest", vector.create(0, 0, 6)), world.find("Marker_Badge_0")
		kept.chest:find_part("lid").position += vector.create(0, 2, 0)
		kept.badge:hang_from(world.player, "head")
		wait(0.5)
		game.checkpoint()
	end
	wait(0.5)
	print(`{math.floor(kept.chest:find_part("lid").position.y)} {kept.badge.parent} {math.round(kept.badge.position.y)}`)
end
