-- Whose turn it is to attack each player, and where the others wait.

local enemy, quarry = require("aeolus_enemy"), require("aeolus_quarry")

-- How many attack at once, the least time between the starts of two turns, and the speed of enemies' wind-ups.
local PRESSURES: { [string]: { at_once: number, gap_s: number, pace: number } } = {
	easy = { at_once = 1, gap_s = 1.4, pace = 0.8 },
	normal = { at_once = 2, gap_s = 0.7, pace = 1 },
	hard = { at_once = 3, gap_s = 0.35, pace = 1.2 },
}
-- A turn, or a place in the queue or the ring, that is not asked for again in this time is given up.
local LEASE_S = 0.5
local RING_M, RING_GAP_M, RING_SIZE = 3.4, 1.8, 8
local SORTING_S = 1

type Claim = { who: Object, since: number, until_s: number }
type Member = { who: Object, until_s: number, degrees: number, radius_m: number }

-- Those who are after one player.
type Crowd = { holders: { Claim }, first: Claim?, opens_at: number, ring: { Member }, members: { [Object]: Member }, sorts_at: number }

local turns = {}
local crowds: { [number]: Crowd } = {}

local function crowd_of(self: Object): Crowd
	local number = if players.count == 1 then 1 else players.number(quarry.of(self)) or 1
	crowds[number] = crowds[number] or { holders = {}, first = nil, opens_at = 0, ring = {}, members = {}, sorts_at = 0 }
	return crowds[number]
end

function turns.pace(): number
	return PRESSURES[game.difficulty].pace
end

function turns.give_up(self: Object)
	local holders = crowd_of(self).holders
	for index = #holders, 1, -1 do
		if holders[index].who == self then
			table.remove(holders, index)
		end
	end
end

-- Asks for a turn, or keeps one. It goes to whoever has waited `since` longest. Ask five times a second.
function turns.take(self: Object, since: number, now: number): boolean
	local crowd = crowd_of(self)
	local holders = crowd.holders
	for index = #holders, 1, -1 do
		local holder = holders[index]
		if holder.who == self then
			holder.until_s = now + LEASE_S
			return true
		elseif now > holder.until_s then
			table.remove(holders, index)
		end
	end
	local ahead = crowd.first
	if ahead and ahead.who ~= self and now <= ahead.until_s and ahead.since <= since then
		return false
	end
	local claim, pressure = { who = self, since = since, until_s = now + LEASE_S }, PRESSURES[game.difficulty]
	if #holders >= pressure.at_once or now < crowd.opens_at then
		crowd.first = claim
		return false
	end
	table.insert(holders, claim)
	crowd.first, crowd.opens_at = nil, now + pressure.gap_s
	return true
end

-- Spaces out one ring evenly, in the order in which they stand and as near as can be to where they are.
local function spread(group: { Member }, radius_m: number)
	table.sort(group, function(a: Member, b: Member): boolean
		return a.degrees < b.degrees
	end)
	local gap, offset = math.min(360 / #group, 100), 0
	local widest, after = -1, 1
	for index, member in group do
		local space = (member.degrees - group[(index - 2) % #group + 1].degrees) % 360
		if space > widest then
			widest, after = space, index
		end
	end
	local start = group[after].degrees
	for index, member in group do
		offset += ((member.degrees - start) % 360 - (index - after) % #group * gap) / #group
	end
	for index, member in group do
		member.degrees, member.radius_m = start + offset + (index - after) % #group * gap, radius_m
	end
end

local function sort_ring(crowd: Crowd, middle: vector, now: number)
	local present: { Member } = {}
	for _, member in crowd.ring do
		if now <= member.until_s and member.who.exists then
			local away = enemy.level(member.who.position - middle)
			member.degrees, member.radius_m = math.deg(math.atan2(away.x, away.z)), vector.magnitude(away)
			table.insert(present, member)
		else
			crowd.members[member.who] = nil
		end
	end
	table.sort(present, function(a: Member, b: Member): boolean
		return a.radius_m < b.radius_m
	end)
	local from, row = 1, 0
	while from <= #present do
		local to = math.min(from + RING_SIZE + 4 * row - 1, #present)
		spread(table.move(present, from, to, 1, {}), RING_M + row * RING_GAP_M)
		from, row = to + 1, row + 1
	end
	crowd.ring, crowd.sorts_at = present, now + SORTING_S
end

-- Its bearing from the player at `middle`, and its distance, at which to wait. Ask five times a second.
function turns.post(self: Object, middle: vector, now: number): (number, number)
	local crowd = crowd_of(self)
	local member = crowd.members[self]
	if not member then
		member = { who = self, until_s = now, degrees = 0, radius_m = 0 }
		crowd.members[self], crowd.sorts_at = member, now
		table.insert(crowd.ring, member)
	end
	member.until_s = now + LEASE_S
	if now >= crowd.sorts_at then
		sort_ring(crowd, middle, now)
	end
	return member.degrees, member.radius_m
end

return turns
