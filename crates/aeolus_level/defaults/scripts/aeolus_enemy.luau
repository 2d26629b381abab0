-- What the built-in enemies share.

local MOST_CALLS = 8
local CALL_S = 0.5

type Call = { from: Place, about: Place, reach: number, time: number }

local enemy = { THINK_S = 0.2 }
local calls: { Call } = {}

-- Calls `think` five times a second. Each enemy has its own beat, so that no tick has them all.
function enemy.start(think: () -> ())
	world.after(math.random() * enemy.THINK_S, function()
		world.every(enemy.THINK_S, think)
	end)
end

function enemy.level(way: vector): vector
	return vector.create(way.x, 0, way.z)
end

-- To the left, about the vertical.
function enemy.turned(way: vector, degrees: number): vector
	local sin, cos = math.sin(math.rad(degrees)), math.cos(math.rad(degrees))
	return vector.create(way.x * cos + way.z * sin, way.y, way.z * cos - way.x * sin)
end

-- How far to turn `from` to the left, for it to face along `to`.
function enemy.bearing(from: vector, to: vector): number
	return math.deg(math.atan2(from.z * to.x - from.x * to.z, from.x * to.x + from.z * to.z))
end

-- Whether the trigger is down, in a round of `burst` seconds of fire and `pause` of none.
function enemy.is_firing(seconds: number, burst: number, pause: number): boolean
	return seconds >= 0 and seconds % (burst + pause) < burst
end

-- Scales its pull on the camera. At 0, it has the `weight` that its properties give it, and above 0 never less.
-- A weight that another script has set holds until the share changes.
function enemy.pull(self: Object, share: number)
	if share ~= (self.pull_share or 0) then
		local own, pulled = self.properties.weight or 0, share * (self.properties.pull or 0)
		self.pull_share = share
		self.weight = if share == 0 then own elseif share > 0 then math.max(own, pulled) else pulled
	end
end

-- Tells the others within its `call` where the player is.
function enemy.call(self: Object, about: vector)
	local reach: number = self.properties.call or 0
	table.insert(calls, 1, { from = self.place, about = world.place(about), reach = reach, time = world.time })
	table.remove(calls, MOST_CALLS + 1)
end

-- Where the player is, if another has just called that out within earshot.
function enemy.answer(position: vector, now: number): vector?
	for _, call in calls do
		if now - call.time > CALL_S then
			break
		elseif vector.magnitude(call.from.position - position) < call.reach then
			return call.about.position
		end
	end
	return nil
end

return enemy
