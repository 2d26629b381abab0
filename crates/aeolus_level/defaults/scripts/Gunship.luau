-- `Helicopter_Gunship`: waits or flies its `path` until it sees the player, then circles them and fires.

local enemy, quarry, wires = require("aeolus_enemy"), require("aeolus_quarry"), require("aeolus_wires")

local CIRCLE_M, OVERHEAD_M, CLEARANCE_M = 28, 11, 8
local MEMORY_S, BURST_S, PAUSE_S = 20, 1.4, 1.6
local UP = vector.create(0, 1, 0)

local known: Place? = nil
local seen_at, stop = -math.huge, 1

local function is_blocked(self: Object, way: vector, reach_m: number): boolean
	return vector.magnitude(way) > 0.01 and world.raycast(self.position + UP * 0.3, way, reach_m, self) ~= nil
end

-- It climbs over whatever is in the way.
local function fly_to(self: Object, place: vector, watched: vector)
	local offset, nose = place - self.position, vector.normalize(enemy.level(self.facing) + vector.create(0, 0, 1e-4))
	local way = enemy.level(offset) / math.max(vector.magnitude(enemy.level(offset)), 12)
	local throttle = math.clamp(offset.y / 6, -0.6, 1)
	if is_blocked(self, way, 16) or is_blocked(self, enemy.level(self.velocity - self.carried), 12) then
		way, throttle = vector.zero, 1
	elseif is_blocked(self, -UP, CLEARANCE_M) or is_blocked(self, way - UP * 0.4, 16) then
		throttle = math.max(throttle, 0.5)
	end
	local stick = vector.create(vector.dot(way, vector.cross(nose, UP)), vector.dot(way, nose), 0)
	self:fly(stick, throttle, math.clamp(-enemy.bearing(nose, watched - self.position) / 60, -1, 1))
end

function think(self: Object)
	local own, now = self.properties, world.time
	local player = quarry.choose(self, own.sight or 0, own.view)
	local seen = if own.wired and not self.kept.is_sent then nil else self:sees(player, own.sight or 0, own.view)
	if seen then
		local is_ahead = math.abs(enemy.bearing(self.facing, seen - self.position)) < 35
		if known and is_ahead and self.weapon and enemy.is_firing(now, BURST_S, PAUSE_S) then
			self:fire(known)
		end
		known, seen_at = player.place:at(seen), now
	end
	if (self.threat or math.huge) < 30 and self:ammo("Flares") and math.random() < 0.2 then
		self:fire(nil, "Flares")
	end

	local is_alert, route = now - seen_at < MEMORY_S, world.path(own.path)
	enemy.pull(self, if is_alert then 1 else 0)
	if known and is_alert then
		local center = known.position
		local outward = vector.normalize(enemy.level(self.position - center) + vector.create(1e-3, 0, 0))
		fly_to(self, center + enemy.turned(outward, 14) * CIRCLE_M + UP * OVERHEAD_M, center)
	elseif #route > 0 then
		stop = math.min(stop, #route)
		stop = if vector.magnitude(enemy.level(route[stop] - self.position)) < 8 then stop % #route + 1 else stop
		fly_to(self, route[stop], route[stop])
	else
		self:fly(vector.zero)
	end
end

function on_start(self: Object)
	enemy.start(function()
		think(self)
	end)
end

function on_damage(self: Object, amount: number, attacker: Object?)
	known, seen_at, self.kept.is_sent = quarry.suffer(self, amount, attacker).place, world.time, true
end

function on_message(self: Object, name: string)
	if name == "activate" then
		known, seen_at, self.kept.is_sent = quarry.of(self).place, world.time, true
	end
end

function on_death(self: Object)
	wires.fire(self)
end
