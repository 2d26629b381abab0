-- Whether a wall or a floor lies between two points.

local MOST_PASSED = 4

local walls = {}

function walls.is_part_of(part: Object?, whole: Object?): boolean
	while part and part ~= whole do
		part = part.parent
	end
	return part ~= nil
end

-- Characters are no wall, and neither is any part of `ignored`, nor what is within `slack_m` of the end.
-- With `is_past_props`, neither is anything that has a mass.
function walls.are_between(from: vector, to: vector, ignored: Object?, slack_m: number?, is_past_props: boolean?): boolean
	local passed: Object? = nil
	for _ = 0, MOST_PASSED do
		local reach_m = vector.magnitude(to - from) - (slack_m or 0.02)
		local hit = if reach_m > 0 then world.raycast(from, to - from, reach_m, passed) else nil
		local it = hit and hit.object
		if not hit or walls.is_part_of(it, ignored) then
			return false
		elseif not it or not (players.number(it) or it.kind == "character" or (is_past_props and it.properties.mass)) then
			return true
		end
		from, passed = hit.position, it
	end
	return false
end

return walls
