-- A moment of the story. It happens `at_start`, when a wire or a conversation activates it, or, with a `text`, when it is used.
-- It plays a `sound`, plays the keyframes of what `first` names, shows its `shots`, `removes` things, fires its wires and `saves` the game.
-- Then it is gone, so an objective can have it for a target.

local wires = require("aeolus_wires")

local has_begun = false

local function happen(self: Object)
	local own = self.properties
	if has_begun then
		return
	end
	has_begun, self.kept.is_due, self.prompt = true, true, nil
	if own.sound then
		sound.play(own.sound)
	end
	for _, it in wires.named(own.first) do
		it:play()
	end
	if own.shots then
		camera.cutscene({ own.shots })
	end
	for _, it in wires.named(own.removes) do
		it:destroy()
	end
	wires.fire(self)
	if own.saves then
		-- What its wires have set off is then saved too.
		wait(0.1)
		game.checkpoint(players.nearest(self.position))
	end
	self:destroy()
end

function on_start(self: Object)
	self.prompt = self.properties.text
	-- One that a checkpoint caught half way begins again.
	if self.kept.is_due or (self.properties.at_start and not game.restored) then
		happen(self)
	end
end

function on_use(self: Object)
	happen(self)
end

function on_message(self: Object)
	happen(self)
end
