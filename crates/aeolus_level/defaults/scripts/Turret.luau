-- `Piece_Turret` and `Piece_Launcher`: turns to the player and fires in bursts. A wire turns it off.

local enemy, quarry, wires = require("aeolus_enemy"), require("aeolus_quarry"), require("aeolus_wires")

local WARM_UP_S, MEMORY_S = 0.8, 4
local ON_TARGET_DEGREES = 10

local mark: Place? = nil
local noticed_at, seen_at = 0, -math.huge
-- It faces the way that it keeps watch, so there is nothing to turn until it next thinks.
local is_at_rest = false

local function is_in_the_air(player: Object): boolean
	return player.stance == "fly" and not player.grounded
end

function think(self: Object)
	local own, now = self.properties, world.time
	local is_alert = now - seen_at < MEMORY_S
	is_at_rest = false
	local player = quarry.choose(self, own.sight or 0, if is_alert then 360 else own.view, if own.air_only then is_in_the_air else nil)
	local is_quarry = not self.kept.is_off and (not own.air_only or is_in_the_air(player))
	local seen = if is_quarry then self:sees(player, own.sight or 0, if is_alert then 360 else own.view) else nil
	enemy.pull(self, if is_alert then 1 else 0)
	if not seen then
		return
	elseif not is_alert then
		noticed_at = now
		sound.play("switch", self)
	end
	local is_on_target = math.abs(enemy.bearing(self.facing, seen - self.position)) < ON_TARGET_DEGREES
	if is_on_target and self.weapon and enemy.is_firing(now - noticed_at - WARM_UP_S, own.burst or 1, own.pause or 1) then
		-- A missile needs something to home on. A gun fires where the player was, and misses one who runs.
		if own.air_only then
			self:fire(player)
		else
			self:fire(mark or seen)
		end
	end
	mark, seen_at = player.place:at(seen), now
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	-- A saved game of format 1 or 2 has a `facing`, which stands.
	kept.post, kept.facing = if shift then self.place else kept.post or self.place, if shift then nil else kept.facing
	enemy.start(function()
		think(self)
	end)
end

function on_tick(self: Object, dt: number)
	if is_at_rest then
		return
	end
	local followed = if world.time - seen_at < MEMORY_S then mark else nil
	local wanted = if followed then followed.position - self.place.position else self.kept.facing or self.kept.post.facing
	local degrees, most = enemy.bearing(self.facing, wanted), (self.properties.turn or 90) * dt
	if math.abs(degrees) > 0.5 then
		self.facing = enemy.turned(self.facing, math.clamp(degrees, -most, most))
	else
		is_at_rest = not followed
	end
end

function on_damage(self: Object, amount: number, attacker: Object?)
	quarry.suffer(self, amount, attacker)
	if world.time - seen_at >= MEMORY_S then
		noticed_at = world.time
	end
	seen_at, is_at_rest = world.time, false
end

function on_message(self: Object, name: string, is_on: boolean?, source: Object?)
	if name == "activate" then
		wires.note(self, is_on, source)
		self.kept.is_off = is_on ~= false
	end
end

function on_death(self: Object)
	wires.fire(self)
end
