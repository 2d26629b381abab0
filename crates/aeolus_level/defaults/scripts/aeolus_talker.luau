-- Runs beside the own script of whatever has a `talk`. It talks when it is used, or if it is a volume when it is first entered.

local story = require("aeolus_story")

local is_busy = false

local function talk(self: Object, player: Object): boolean
	if is_busy or conversation.is_on(player) then
		return false
	end
	local prompt = self.prompt
	is_busy, self.prompt = true, nil
	local succeeded, result = pcall(story.play, self.properties.talk, player, self)
	is_busy = false
	if self.exists then
		self.prompt = self.prompt or prompt
	end
	if not succeeded then
		error(result, 0)
	end
	return result
end

function on_start(self: Object)
	if self.kind ~= "trigger" then
		self.prompt = self.prompt or "talk"
	end
end

function on_use(self: Object, player: Object)
	talk(self, player)
end

function on_enter(self: Object, other: Object)
	local is_new = self.kind == "trigger" and not self.kept.aeolus_has_talked
	if is_new and players.number(other) and not players.is_bot(other) and talk(self, other) and self.exists then
		self.kept.aeolus_has_talked = true
	end
end
