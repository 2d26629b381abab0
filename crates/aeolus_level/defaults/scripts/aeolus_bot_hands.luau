-- Turns what a bot wants into sticks and buttons, as a person with a gamepad would work them.

local enemy = require("aeolus_enemy")

local UP = vector.create(0, 1, 0)
-- The look stick is at full tilt for a turn of this many degrees, and at rest within the second.
local FULL_TURN_DEGREES, CLOSE_DEGREES = 30, 1
local USUAL_PITCH_DEGREES = -14
local REPLAN_S, CORNER_M, STUCK_S = 1, 0.6, 0.6

export type Hands = {
	body: Object,
	view: any,
	move: vector,
	look: vector,
	held: { string },
	was_held: { string },
	way: { vector },
	goal: vector?,
	planned_at: number,
	moved_at: number,
}

local hands = {}

function hands.new(body: Object): Hands
	local zero = vector.zero
	return { body = body, view = camera.of(body), move = zero, look = zero, held = {}, was_held = {}, way = {}, planned_at = 0, moved_at = 0 }
end

function hands.hold(own: Hands, action: string)
	table.insert(own.held, action)
end

-- A button that is down has to come up before it can be pressed again.
function hands.tap(own: Hands, action: string)
	if not table.find(own.was_held, action) then
		hands.hold(own, action)
	end
end

-- `way` is in the world, and its length is how far the stick is pushed.
function hands.push(own: Hands, way: vector)
	local ahead = vector.normalize(enemy.level(own.view.forward) + vector.create(0, 0, 1e-5))
	own.move = vector.create(vector.dot(way, vector.cross(ahead, UP)), vector.dot(way, ahead), 0)
end

local function tilt_for(degrees: number): number
	return if math.abs(degrees) < CLOSE_DEGREES then 0 else math.sign(degrees) * math.sqrt(math.min(math.abs(degrees) / FULL_TURN_DEGREES, 1))
end

local function pitch_of(way: vector): number
	return math.deg(math.atan2(way.y, vector.magnitude(enemy.level(way))))
end

-- Turns the camera toward a point, or with `is_aimed` puts its middle on it. Returns the degrees still to go.
function hands.look_at(own: Hands, point: vector, is_aimed: boolean?): number
	local forward: vector = own.view.forward
	local way = point - if is_aimed then own.view.position else own.body.position
	local left = enemy.bearing(forward, way)
	local up = (if is_aimed then pitch_of(way) else USUAL_PITCH_DEGREES) - pitch_of(forward)
	own.look = vector.create(-tilt_for(left), tilt_for(up) * if is_aimed then 1 else 0.5, 0)
	return math.sqrt(left * left + if is_aimed then up * up else 0)
end

-- Goes by the ways on foot, and jumps or climbs where those end. Returns the way that it is going, unless it has arrived.
function hands.walk_to(own: Hands, goal: vector, tilt: number): vector?
	local body, now = own.body, world.time
	local feet, planned = body.position, own.goal
	if not planned or now > own.planned_at + REPLAN_S or (vector.magnitude(goal - planned) > 2 and now > own.planned_at + 0.2) then
		own.way, own.goal, own.planned_at = body.grounded and world.find_way(feet, goal) or {}, goal, now
	end
	while own.way[1] and vector.magnitude(enemy.level(own.way[1] - feet)) < CORNER_M do
		table.remove(own.way, 1)
	end
	local way = enemy.level((if #own.way > 1 then own.way[1] else goal) - feet)
	if vector.magnitude(way) < 0.3 then
		own.moved_at = now
		return nil
	end
	way = vector.normalize(way)
	if body.grounded and #own.way == 0 and not world.raycast(feet + way + UP, -UP, 8, body) then
		return nil
	end
	hands.push(own, way * tilt)
	if vector.magnitude(enemy.level(body.velocity - body.carried)) > 0.8 or body.stance ~= "walk" then
		own.moved_at = now
	elseif now > own.moved_at + STUCK_S then
		own.moved_at = now
		hands.tap(own, "jump")
	end
	return way
end

-- Call it at the end of each tick's thinking.
function hands.commit(own: Hands)
	players.drive(own.body, own.move, own.look, own.held)
	own.moved_at = if own.move == vector.zero then world.time else own.moved_at
	own.move, own.look, own.was_held, own.held = vector.zero, vector.zero, own.held, {}
end

return hands
