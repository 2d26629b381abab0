-- `Checkpoint_Id_n`: saves the game when a player first enters it.

function on_enter(self: Object, other: Object)
	if players.number(other) and other.stance ~= "dead" and not self.kept.is_reached then
		self.kept.is_reached = true
		game.checkpoint(other)
		hud.text("checkpoint", "Checkpoint", { x = 1, y = 0.12, size = 0.8, seconds = 2 })
	end
end
