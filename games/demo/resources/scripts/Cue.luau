-- A moment of the story. It happens once: at the start with `at_start`, when the player enters it, or when a wire fires.
-- It `says` lines, changes the `music`, plays `shots`, shows a `hint`, `saves` the game, and then fires its own wires.

local wires = require("aeolus_wires")

local HINT_S = 7

local function names(list: string?): { string }
	local found = {}
	for name in string.gmatch(list or "", "[^, ]+") do
		table.insert(found, name)
	end
	return found
end

local function happen(self: Object)
	local own = self.properties
	if self.kept.has_happened then
		return
	end
	self.kept.has_happened = true
	for _, line in names(own.says) do
		sound.say("", line)
	end
	if own.music then
		game.state.music = { level = game.level, name = own.music }
		sound.music(own.music)
	end
	if own.shots then
		camera.cutscene(names(own.shots) :: { any })
	end
	if own.hint then
		hud.text("hint", own.hint, { y = 0.2, size = 1.1, seconds = HINT_S })
	end
	wires.fire(self)
	if own.saves then
		-- What the same wire set off is then saved too.
		wait(0.1)
		local player = players.nearest(self.position)
		while player.exists and (player.stance == "air" or player.stance == "vault") do
			wait()
		end
		if players.number(player) and player.stance ~= "dead" then
			game.checkpoint(player)
		end
	end
end

function on_start(self: Object)
	if self.properties.at_start then
		local music = game.state.music
		if game.restored and music and music.level == game.level then
			sound.music(music.name)
		end
		happen(self)
	end
end

function on_enter(self: Object, other: Object)
	if players.number(other) then
		happen(self)
	end
end

function on_message(self: Object, name: string)
	if name == "activate" then
		happen(self)
	end
end
