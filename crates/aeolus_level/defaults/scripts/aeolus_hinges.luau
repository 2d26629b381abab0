-- The parts of a door or a chest that open, and the hinges that they turn on.

local doorway = require("aeolus_doorway")

-- In the own axes of what turns. A turn about `axis` opens it.
export type Hinge = { point: vector, axis: vector }

local hinges = {}

-- Those that were chosen as the level was loaded, and are still there. `nil` if it moves as a whole.
function hinges.moving_parts(piece: Object): { Object }?
	local parts: { Object } = {}
	for _, name in piece.properties.moving_parts or {} do
		table.insert(parts, piece:find_part(name) :: Object)
	end
	return if piece.properties.moving_parts then parts else nil
end

local function level(direction: vector, up: vector): vector
	return direction - up * vector.dot(direction, up)
end

local function half_along(part: Object, direction: vector): number
	return vector.dot(part.own_extent, vector.abs(direction)) / 2
end

-- Whether its origin is at its edge that way. One that is at its whole's origin was frozen there, and means nothing.
local function is_hinged_at_origin(piece: Object, part: Object, across: vector): boolean
	local share = math.abs(vector.dot(part:to_local(part.middle - part.position), across)) / half_along(part, across)
	return share > 0.5 and share < 1.5 and (part == piece or vector.magnitude(part.position - piece.position) > 0.01)
end

-- Of a leaf that is shut, and is to swing toward `way`. A pair are hinged at their outer edges.
function hinges.of_leaf(door: Object, leaf: Object, middle_of_pair: vector?, way: vector): Hinge
	local up, middle = doorway.up_axis(leaf), leaf:to_local(leaf.middle - leaf.position)
	local across = vector.cross(up, doorway.measure(leaf, up).ahead)
	local side, point = door.properties.hinge, vector.zero
	if side or not is_hinged_at_origin(door, leaf, across) then
		local left = vector.cross(door:to_world(door.kept.up), door:to_world(doorway.measure(door, door.kept.up).ahead))
		local outward = if middle_of_pair then leaf.middle - middle_of_pair elseif side == "right" then -left else left
		point = middle + across * half_along(leaf, across) * (if vector.dot(leaf:to_world(across), outward) < 0 then -1 else 1)
	end
	local motion = leaf:to_world(vector.cross(up, middle - point))
	return { point = point, axis = if vector.dot(motion, way) < 0 then -up else up }
end

-- Of a lid or a hatch that is shut: at its origin, or else along its lower back edge.
function hinges.of_lid(piece: Object, lid: Object): Hinge
	local up, middle = doorway.up_axis(lid), lid:to_local(lid.middle - lid.position)
	local ahead, point = level(lid:to_local(piece.facing), up), vector.zero
	local arm = level(middle, up)
	if vector.magnitude(arm) > 0.01 and is_hinged_at_origin(piece, lid, vector.normalize(arm)) then
		-- Along whichever of its own axes is nearest.
		local size = vector.abs(arm)
		local longest = math.max(size.x, size.y, size.z)
		ahead = arm * vector.floor(size / longest + vector.one * 1e-4)
	else
		ahead = if vector.magnitude(ahead) > 0.1 then vector.normalize(ahead) else doorway.measure(lid, up).ahead
		point = middle - ahead * half_along(lid, ahead) - up * half_along(lid, up)
	end
	return { point = point, axis = vector.normalize(vector.cross(ahead, up)) }
end

function hinges.turn(parts: { Object }, of_parts: { Hinge }, degrees: number)
	for index, part in parts do
		local hinge = of_parts[index]
		if hinge and part.exists then
			part:turn_about(hinge.point, hinge.axis, degrees)
		end
	end
end

return hinges
