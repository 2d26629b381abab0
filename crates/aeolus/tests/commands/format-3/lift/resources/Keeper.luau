function on_start(self: Object)
	local seat = self.kept.seat
	if seat then
		wait(2)
		print(`{seat.on} {math.round(vector.magnitude(seat.position - world.player.position))} {world.player.weapon}`)
	else
		self.kept.seat = world.player.place
		wait(3)
		game.checkpoint()
	end
end
