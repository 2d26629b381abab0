-- `Trigger_Sign_n`: shows its `text` property to a player who is inside. Save this file while you play to see a change.

local COLOR = "#ffd9a0"

function on_enter(self: Object, other: Object)
	if players.number(other) then
		hud.of(other).text(self.name, self.properties.text or "Hello", { y = 0.75, color = COLOR })
	end
end

function on_leave(self: Object, other: Object)
	if players.number(other) then
		hud.of(other).hide(self.name)
	end
end
