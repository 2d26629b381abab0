-- `Tutorial_Id_n`: gives the lesson `<tutorial Name="Id">` to each player who enters it, or to all when something `opens` it.

local deeds, wires = require("aeolus_deeds"), require("aeolus_wires")

local HINT_AFTER_S = 10
local PRAISE_S = 0.9

-- The furthest step that has been spoken. All hear it, so it is not said again for one who follows close behind.
local spoken, spoken_at = 0, -math.huge

-- Each player's progress is kept under a name of its own.
local function key(name: string, number: number): string
	return if number == 1 then name else `{name} {number}`
end

-- Nil once they have left the game, or a lesson that began later has ended this one.
local function pupil(self: Object, number: number): Object?
	local player = if game.state[key("lesson", number)] == self then players.with_number(number) else nil
	return if player and not players.is_bot(player) then player else nil
end

local function clear(display: any)
	for _, id in { "lesson", "lesson note", "lesson target" } do
		display.hide(id)
	end
end

local function teach(self: Object, number: number, index: number, first: Object)
	local step, display = self.properties.steps[index], hud.of(first)
	local deed, target = deeds.find(step["do"]), wires.named(step.target)[1]
	local text, amount = `{step.text}   {deed.buttons}`, step.amount or deed.amount
	local function show()
		display.text("lesson", text, { y = 0.2, size = 1.25 })
		display.text("lesson note", "{skip} skip", { y = 0.275, size = 0.7 })
		if target and target.exists then
			display.marker("lesson target", target)
		end
	end
	clear(display)
	show()
	if index > spoken or world.time > spoken_at + HINT_AFTER_S then
		spoken, spoken_at = index, world.time
		sound.say(step.text, step.sound, false)
	end

	local before, done, hint_at, was_watching = deeds.sample(first, deed), 0, world.time + HINT_AFTER_S, false
	while done < amount - 1e-6 do
		wait()
		local player = pupil(self, number)
		if not player then
			return
		end
		display = hud.of(player)
		if input.of(player).pressed("skip") then
			return clear(display)
		end
		local now, is_watching = deeds.sample(player, deed), camera.of(player).in_cutscene
		if is_watching and not was_watching then
			clear(display)
		elseif was_watching and not is_watching then
			show()
		end
		was_watching = is_watching
		local more = if now.stance == "dead" or is_watching then 0 else deed.measure(now, before, step.target)
		before, done = now, done + more
		hint_at = if more > 0 or is_watching then math.max(hint_at, world.time + HINT_AFTER_S / 2) else hint_at
		if step.hint and world.time > hint_at then
			hint_at = world.time + 3 * HINT_AFTER_S
			display.text("lesson note", `{step.hint}   \{skip} skip`, { y = 0.275, size = 0.85 })
			if world.time > spoken_at + HINT_AFTER_S / 2 then
				spoken_at = world.time
				sound.say(step.hint, nil, false)
			end
		end
	end
	clear(display)
	display.text("lesson", `{step.text}  ✓`, { y = 0.2, size = 1.25, color = "#70e890", seconds = PRAISE_S })
	sound.play("menu_select")
	wait(PRAISE_S)
end

local function run(self: Object, number: number)
	local kept, lesson, step = self.kept, key("lesson", number), key("step", number)
	game.state[lesson], kept[step] = self, kept[step] or 1
	local player = pupil(self, number)
	while player and kept[step] <= #(self.properties.steps or {}) do
		teach(self, number, kept[step], player)
		player = pupil(self, number)
		kept[step] += if player then 1 else 0
	end
	game.state[lesson] = if game.state[lesson] == self then nil else game.state[lesson]
	if not kept.has_fired then
		kept.has_fired = true
		wires.fire(self)
	end
end

-- The first player's lesson goes on in the handler itself, and the others' beside it.
local function run_for_all(self: Object, is_due: (number: number) -> boolean)
	for _, player in world.players do
		local number = players.number(player) :: number
		if number > 1 and not players.is_bot(player) and is_due(number) then
			world.after(0, function()
				run(self, number)
			end)
		end
	end
	if is_due(1) then
		run(self, 1)
	end
end

function on_start(self: Object)
	run_for_all(self, function(number: number): boolean
		return game.state[key("lesson", number)] == self
	end)
end

function on_enter(self: Object, other: Object)
	local number = players.number(other)
	if number and not players.is_bot(other) and not self.kept[key("step", number)] and not self.properties.wired then
		run(self, number)
	end
end

function on_message(self: Object, name: string)
	run_for_all(self, function(number: number): boolean
		return name == "activate" and not self.kept[key("step", number)]
	end)
end
