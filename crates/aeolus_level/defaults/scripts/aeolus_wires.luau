-- What a piece's `opens` property does.
--
-- A thing may have several wires. It is on while any trigger holds it on, or while it is latched. Anything but a trigger
-- sets the latch, and a toggle switch flips it.

type Power = { is_latched: boolean, holders: { [Object]: boolean }, first: string? }

local wires = {}

-- Every object that a list of names, with commas between, answers to.
function wires.named(list: any): { Object }
	local found = {}
	for name in string.gmatch(tostring(list or ""), "[^,;]+") do
		for _, object in world.find_all(name) do
			if not table.find(found, object) then
				table.insert(found, object)
			end
		end
	end
	return found
end

local function is_keyframed(target: Object): boolean
	return not target:settings("script") and target.kind ~= "particle" and target.kind ~= "sound"
end

-- What has no script plays its keyframes, or starts emitting.
local function activate(target: Object, is_on: boolean, source: Object)
	if target:settings("script") then
		target:send("activate", is_on, source)
	elseif is_keyframed(target) then
		-- `aeolus check` has warned if it has no keyframes.
		pcall(target.play, target, nil, if is_on then 1 else -1)
	elseif not is_on then
		target:stop()
	elseif target.properties.loop == false then
		target:play()
	else
		target:loop()
	end
end

local function power_of(target: Object): Power
	target.kept.aeolus_power = target.kept.aeolus_power or { is_latched = false, holders = {} }
	return target.kept.aeolus_power
end

local function is_held(power: Power): boolean
	return next(power.holders) ~= nil
end

-- A trigger that was left with its wires on holds no longer, and has set the latch.
local function latch_spent_holders(power: Power)
	for holder in table.clone(power.holders) do
		if not holder.exists or #holder.inside == 0 then
			power.is_latched, power.holders[holder] = true, nil
		end
	end
end

-- Turns on, or with false off, all that `source` opens, or else `targets`.
function wires.fire(source: Object, is_on: boolean?, targets: { Object }?)
	for _, target in targets or wires.named(source.properties.opens) do
		local power = power_of(target)
		local was_on = power.is_latched or is_held(power)
		if source.kind == "trigger" and (is_on ~= false or power.holders[source]) then
			power.holders[source] = is_on ~= false or nil
		else
			latch_spent_holders(power)
			power.is_latched = is_on ~= false
		end
		local is_now_on = power.is_latched or is_held(power)
		power.first = if was_on then power.first else source.name
		-- Keyframes that are at their end would begin again, which only what started them can mean.
		local is_repeat = was_on and is_now_on and power.first ~= source.name and is_keyframed(target)
		if is_now_on == (is_on ~= false) and not is_repeat then
			activate(target, is_now_on, source)
		end
	end
end

-- Turns each thing that `source` opens the other way. One that no wire has reached yet goes by `is_on`.
function wires.flip(source: Object, is_on: boolean)
	for _, target in wires.named(source.properties.opens) do
		local is_first, power = target.kept.aeolus_power == nil, power_of(target)
		latch_spent_holders(power)
		power.is_latched = if is_first then is_on else not power.is_latched
		if not is_held(power) then
			activate(target, power.is_latched, source)
		end
	end
end

-- An `activate` that a script has sent, and no wire, sets the latch too, or the next toggle would do nothing.
function wires.note(target: Object, is_on: boolean?, source: Object?)
	if source == nil then
		power_of(target).is_latched = is_on ~= false
	end
end

return wires
