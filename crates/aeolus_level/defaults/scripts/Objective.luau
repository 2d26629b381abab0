-- `Objective_Reach_n`, `_Destroy_n`, `_Collect_n` and `_Survive_n`. They come in the order of n, and those of one n together.
-- The last one ends the level, or points to its `Trigger_Exit` if it has one.

local objectives, wires = require("aeolus_objectives"), require("aeolus_wires")

local STEP_S = 0.1
local MOST_MARKERS = 6
-- After a checkpoint there is time to get to each target at this pace, and this much more.
local SLOWEST_M_PER_S, SPARE_S = 2, 10
local TEXTS: { [string]: string } =
	{ reach = "Reach the marker", destroy = "Destroy the targets", collect = "Collect the items", survive = "Survive" }

local marked: { Object }, shown = {}, ""

local function is_quiet(self: Object): boolean
	return self.properties.text == "none"
end

local function mark(self: Object, targets: { Object })
	for index = 1, MOST_MARKERS do
		local old, new, id = marked[index], targets[index], `{self.name} {index}`
		-- An enemy pulls the camera by its own rules.
		if old and not table.find(targets, old) and old.exists and not old.properties.sight then
			old.weight = old.properties.weight or 0
		end
		if old ~= new and new and not new.properties.sight then
			new.weight = math.max(new.properties.weight or 0, self.properties.pull or 0)
		end
		if old ~= new and new then
			hud.marker(id, new)
		elseif old ~= new then
			hud.hide(id)
		end
	end
	marked = targets
end

local function finish(self: Object)
	self.kept.is_done = true
	mark(self, {})
	if not is_quiet(self) then
		local text = self.properties.text or TEXTS[self.properties.goal]
		hud.text(self.name, `{text}  ✓`, { size = 0.9, color = "#70e890", seconds = 2.5 })
		sound.play("pickup")
	end
	wires.fire(self)
end

local function lead_out(self: Object)
	local exits = 0
	for _, exit in world.find_all("Exit") do
		if exit.kind == "trigger" then
			exits += 1
			hud.marker(`exit {exits}`, exit, { label = "Exit" })
		end
	end
	if exits == 0 then
		objectives.end_level(self)
	end
end

local function count_of(set: { [any]: boolean }): number
	local count = 0
	for _ in set do
		count += 1
	end
	return count
end

-- A patch may have changed what it names.
local function forget_others(set: { [any]: boolean }, named: { Object })
	for key in set do
		local it: Object = key :: any
		if type(key) == "table" and it.exists and not table.find(named, it) then
			set[it] = nil
		end
	end
end

-- Whether it is done, what to show after its text, and what to mark.
local function progress(self: Object): (boolean, string, { Object })
	local own, kept = self.properties, self.kept
	if own.goal == "reach" then
		local is_reached = false
		for _, it in self.inside do
			is_reached = is_reached or (players.number(it) ~= nil and it.stance ~= "dead")
		end
		return is_reached, "", { self }
	elseif own.goal == "survive" then
		return kept.spent_s >= (own.seconds or 0), "", {}
	end
	local left = wires.named(own.target)
	for _, target in left do
		-- A saved game of format 1 knows it by its name.
		kept.known[target], kept.known[target.name] = true, nil
		-- What has health is collected by being destroyed.
		if own.goal == "collect" and target.properties.essential == nil and not target.health then
			target.essential = true
		end
	end
	local total = count_of(kept.known)
	local needed = math.min(own.count or total, total)
	return total > 0 and total - #left >= needed, if needed > 1 then `  {total - #left}/{needed}` else "", left
end

local function step(self: Object)
	local own, kept = self.properties, self.kept
	if kept.is_done or not objectives.are_done(own.order) or players.nearest(self.position).stance == "dead" then
		return
	end
	local text = own.text or TEXTS[own.goal]
	if kept.spent_s == 0 and own.text and not is_quiet(self) then
		sound.say(text, own.sound, false)
	end
	kept.spent_s += STEP_S
	local is_done, count, targets = progress(self)
	if is_done then
		finish(self)
		if not own.optional and objectives.are_done(math.huge) then
			lead_out(self)
		end
	elseif (own.seconds and kept.spent_s >= own.seconds) or #wires.named(own.protect) < count_of(kept.guarded) then
		kept.is_done = own.optional
		mark(self, {})
		hud.hide(self.name)
		if not own.optional then
			game.lose()
		end
	else
		local left_s = math.ceil((own.seconds or 0) - kept.spent_s)
		text ..= count .. if own.seconds then string.format("  %d:%02d", left_s // 60, left_s % 60) else ""
		mark(self, targets)
		if is_quiet(self) or camera.in_cutscene then
			shown = ""
			hud.hide(self.name)
		elseif text ~= shown then
			shown = text
			hud.text(self.name, text, { size = 0.9 })
		end
	end
end

-- From the player to each target in turn. With no way on foot, there is no telling how long it takes.
local function walk_m(targets: { Object }): number
	local from, length_m = world.player.position, 0
	for index, target in targets do
		local corners = if index <= MOST_MARKERS then world.find_way(from, target.position) else nil
		if not corners then
			return math.huge
		end
		for _, corner in corners do
			from, length_m = corner, length_m + vector.magnitude(corner - from)
		end
	end
	return length_m
end

-- A checkpoint may have been reached with too little time left, or with what it protects all but destroyed.
local function give_a_fair_chance(self: Object, targets: { Object }, guarded: { Object })
	local own, kept = self.properties, self.kept
	if own.seconds and own.goal ~= "survive" and kept.spent_s > 0 then
		local least_s = math.max(own.seconds / 3, SPARE_S + walk_m(targets) / SLOWEST_M_PER_S)
		kept.spent_s = math.min(kept.spent_s, math.max(own.seconds - least_s, STEP_S))
	end
	for _, it in guarded do
		local health, most = it.health, it.max_health
		if health and most and health < most / 2 then
			it.health = most / 2
		end
	end
end

function on_start(self: Object)
	local kept = self.kept
	objectives.add(self)
	-- Both are sets of the objects themselves, so that one that a patch removes is not taken for destroyed.
	local guarded = wires.named(self.properties.protect)
	if not kept.guarded then
		local set: { [any]: boolean } = {}
		for _, it in guarded do
			set[it] = true
		end
		kept.known, kept.guarded, kept.spent_s = kept.known or {}, set, kept.spent_s or 0
	end
	forget_others(kept.guarded, guarded)
	forget_others(kept.known, wires.named(self.properties.target))
	local _, _, targets = progress(self)
	if game.restored and not kept.is_done then
		give_a_fair_chance(self, targets, guarded)
	end
	wait()
	if kept.is_done and not self.properties.optional and objectives.are_done(math.huge) then
		lead_out(self)
	end
	world.every(STEP_S, function()
		objectives.add(self)
		step(self)
	end)
end

-- A fast player may be through it between two steps.
function on_enter(self: Object)
	step(self)
end
