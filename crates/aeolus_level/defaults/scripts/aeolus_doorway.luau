-- The shape of a door, where it is when shut, and who is at it. All of it holds however the door hangs.

local walls = require("aeolus_walls")

local NEAR_M = 2
local INTRUDING_M = 1.5
local THICKEST_HATCH_M = 0.8
local X, Y, Z = vector.create(1, 0, 0), vector.create(0, 1, 0), vector.create(0, 0, 1)

-- The directions, the middle, the `slide` and the `size` are in the door's own axes.
export type Doorway = {
	up: vector,
	ahead: vector,
	middle: vector,
	slide: vector,
	size: vector,
	height: number,
	width: number,
	thickness: number,
	is_hatch: boolean,
}

local doorway = {}

-- The one of its own axes that points most nearly up.
function doorway.up_axis(door: Object): vector
	local up, best = door:to_local(Y), Y
	for _, axis in { -Y, X, -X, Z, -Z } do
		best = if vector.dot(up, axis) > vector.dot(up, best) + 1e-3 then axis else best
	end
	return best
end

-- The middle and the size, in a door's own axes, of the box round its leaves as they were loaded.
local function box_of(door: Object, leaves: { Object }): (vector, vector)
	local low = vector.one * math.huge
	local high = -low
	for _, leaf in leaves do
		local home, size = leaf.home, leaf.own_extent
		local middle = door:to_local(home.position + home:to_world(leaf:to_local(leaf.middle - leaf.position)) - door.place.position)
		local half = vector.zero
		for _, axis in { X, Y, Z } do
			half += vector.abs(door:to_local(home:to_world(axis * size))) / 2
		end
		low = vector.min(low, middle - half)
		high = vector.max(high, middle + half)
	end
	return (low + high) / 2, high - low
end

-- Of its `leaves`, if only those move.
function doorway.measure(door: Object, up: vector, leaves: { Object }?): Doorway
	local middle, size, own = door:to_local(door.middle - door.position), door.own_extent, door.properties.slide
	if leaves and #leaves > 0 then
		middle, size = box_of(door, leaves)
	end
	local ahead = if up.z == 0 then Z else Y * -up.z
	local left = vector.cross(up, ahead)
	local function along(axis: vector): number
		return math.abs(vector.dot(size, axis))
	end
	local height, width, depth = along(up), along(left), along(ahead)
	local is_hatch = height < math.min(THICKEST_HATCH_M, width / 2, depth / 2)
	return {
		up = up,
		ahead = if width < depth then left else ahead,
		middle = middle,
		slide = if own then left * own.x + up * own.y + ahead * own.z elseif is_hatch then ahead * 0.95 * depth else up * 0.95 * height,
		size = size,
		height = height,
		width = math.max(width, depth),
		thickness = math.min(width, depth),
		is_hatch = is_hatch,
	}
end

-- The wall may hide all of a door but the part in the opening.
local function is_in_sight(door: Object, shape: Doorway, middle: vector, chest: vector): boolean
	local half = shape.height / 2
	local across, slack_m = door:to_world(vector.cross(shape.up, shape.ahead)), math.min(shape.thickness, shape.height) / 2 + 0.05
	local reach_m, level = 0.45 * shape.width, middle + Y * math.clamp(chest.y - middle.y, -0.8 * half, 0.8 * half)
	for _, aside_m in { math.clamp(vector.dot(chest - middle, across), -reach_m, reach_m), 0, reach_m / 2, -reach_m / 2 } do
		if not walls.are_between(chest, level + across * aside_m, door, slack_m, true) then
			return true
		end
	end
	return not walls.are_between(chest, middle + Y * 0.8 * half, door, slack_m, true)
end

local function is_at(door: Object, shape: Doorway, middle: vector, other: Object): boolean
	local chest, half = other.middle, shape.height / 2
	local is_on_its_storey = other.position.y < middle.y + 0.6 * half and chest.y > middle.y - half - 0.5
	return (shape.is_hatch or is_on_its_storey) and is_in_sight(door, shape, middle, chest)
end

-- Whether any character is at the door, on its storey and with no wall between, and a player who is.
-- Also returns one of them all.
function doorway.visitors(door: Object, shape: Doorway, middle: vector): (boolean, Object?, Object?)
	local anyone, player, visitor = false, nil :: Object?, nil :: Object?
	for _, near in world.overlap_sphere(middle - Y * math.max(shape.height / 2 - NEAR_M, 0), shape.width / 2 + NEAR_M, true) do
		local is_player = players.number(near) ~= nil
		if (is_player or (not anyone and near.kind == "character")) and is_at(door, shape, middle, near) then
			anyone, player, visitor = true, if is_player then near else player, near
		end
	end
	return anyone, player, visitor
end

-- Whether it rises through a floor that is `aside_m` before it or behind it, and whether that is so on both sides.
function doorway.has_floor_above(door: Object, shape: Doorway, middle: vector, aside_m: number): (boolean, boolean)
	local rise_m, sides = door:to_world(shape.slide).y, 0
	for _, side in if rise_m > 0.1 then { 1, -1 } else {} do
		local top = middle + Y * (shape.height / 2 + rise_m) + door:to_world(shape.ahead) * side * (shape.thickness / 2 + aside_m)
		local hit = world.raycast(top, -Y, rise_m + 0.05, door)
		for _ = 1, 3 do
			local it = hit and hit.object
			if hit and it and (it.kind == "character" or it.properties.mass) then
				hit = world.raycast(hit.position, -Y, hit.position.y - middle.y - shape.height / 2 + 0.05, it)
			end
		end
		if hit and hit.distance > 0 and hit.normal.y > 0.7 then
			sides += 1
		end
	end
	return sides > 0, sides == 2
end

-- Whether it has gone through a wall or a floor, and is near anyone or anything loose that is beyond that.
-- `slid` is how far its leaves have gone, if it stays where it is itself.
function doorway.intrudes(door: Object, shape: Doorway, shut_middle: vector, slid: vector?): boolean
	local middle, half = door.place.position + door:to_world(shape.middle + (slid or vector.zero)), shape.size / 2
	for _, near in world.overlap_sphere(middle, vector.magnitude(half) + INTRUDING_M, true) do
		if players.number(near) or near.kind == "character" or near.properties.mass then
			local chest = near.middle
			local offset = door:to_local(chest - middle)
			local is_near = vector.magnitude(offset - vector.clamp(offset, -half, half)) < INTRUDING_M
			if is_near and not is_in_sight(door, shape, shut_middle, chest) then
				return true
			end
		end
	end
	return false
end

return doorway
