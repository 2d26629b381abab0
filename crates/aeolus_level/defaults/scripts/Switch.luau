-- `Piece_Switch`, and any trigger with an `opens`: activates what that names when the player uses or enters it.

local wires = require("aeolus_wires")

local function show(self: Object)
	if self.kind ~= "trigger" then
		local is_spent = self.kept.is_on and not self.properties.toggle
		self.prompt = if is_spent then nil else self.properties.text or "use"
		self.color = if self.kept.is_on then "#40e070" else "#e84030"
	end
end

local function set(self: Object, is_on: boolean, flips: boolean?)
	if is_on ~= (self.kept.is_on == true) then
		self.kept.is_on = is_on
		local send = if flips then wires.flip else wires.fire
		send(self, is_on)
		show(self)
	end
end

local function holds_a_player(self: Object): boolean
	for _, it in self.inside do
		if players.number(it) then
			return true
		end
	end
	return false
end

function on_start(self: Object)
	show(self)
	-- The checkpoint that the player has come back to may not be in the trigger that they were holding.
	if self.kind == "trigger" and self.kept.is_on and self.properties.toggle then
		wait(0.05)
		set(self, holds_a_player(self))
	end
end

function on_use(self: Object)
	sound.play("switch", self)
	set(self, not self.kept.is_on, self.properties.toggle)
end

function on_enter(self: Object, other: Object)
	if players.number(other) then
		set(self, true)
	end
end

function on_leave(self: Object, other: Object)
	-- One who has left the game is no player any more.
	local was_player = players.number(other) or not other.exists
	if self.exists and was_player and self.properties.toggle and not holds_a_player(self) then
		set(self, false)
	end
end

function on_message(self: Object, name: string, is_on: boolean?)
	if name == "activate" then
		set(self, is_on ~= false)
	end
end
