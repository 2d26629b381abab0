-- How a guard fights: shoots in bursts, takes cover under fire, peeks out of it, closes in and flanks.

local enemy, quarry, turns = require("aeolus_enemy"), require("aeolus_quarry"), require("aeolus_turns")

local FIGHTING_M = 14
local COVER_M = 12
local REACTION_S, BURST_S, PAUSE_S = 0.5, 1.2, 0.9
-- For this long after a shot at them, they count as under fire.
local WARY_S = 6
-- They move to another side once the player has been hidden for this long.
local PATIENCE_S = 4

export type Fight = {
	began: number,
	-- The player's feet, and when they were last seen there.
	known: vector,
	seen_at: number,
	shot_at: number,
	-- No new move starts before this.
	settled_at: number,
	-- What was in sight at the last look. Shots go there, so they miss a player who runs.
	mark: Place?,
	-- Kept only by those who take turns.
	fired_at: number?,
	is_closing: boolean,
	was_ducked: boolean,
}

local tactics = {}

function tactics.begin(known: vector, now: number): Fight
	return { began = now, known = known, seen_at = now, shot_at = -math.huge, settled_at = now, is_closing = false, was_ducked = false }
end

local function eyes(fight: Fight): vector
	return fight.known + vector.create(0, 1.5, 0)
end

local function flank(self: Object, fight: Fight)
	local away = enemy.level(self.position - fight.known) + vector.create(0.01, 0, 0)
	local side = fight.known + enemy.turned(vector.normalize(away), if math.random() < 0.5 then 100 else -100) * 7
	if not self:go_to_cover(eyes(fight), 4, side) and not self:go_to(side) then
		fight.is_closing = true
		self:go_to(fight.known)
	end
end

local function move(self: Object, fight: Fight, seen: vector?, now: number)
	local is_wary, is_in_cover = now - fight.shot_at < WARY_S, self.stance == "cover"
	local is_exposed = not is_in_cover or (fight.was_ducked and seen ~= nil)
	fight.is_closing, fight.settled_at = false, now + 1 + math.random()
	if is_wary and is_exposed and self:go_to_cover(eyes(fight), COVER_M) then
		return
	elseif now - fight.seen_at > PATIENCE_S and not is_wary then
		fight.settled_at += PATIENCE_S
		flank(self, fight)
	elseif not is_in_cover and vector.magnitude(fight.known - self.position) > FIGHTING_M then
		fight.is_closing = true
		self:go_to(fight.known)
	end
end

-- `seen` is the point of the player that is in sight, if any is.
function tactics.fight(self: Object, fight: Fight, seen: vector?, now: number)
	local is_moving = self.journey == "moving"
	if is_moving and fight.is_closing then
		local is_near = seen ~= nil and vector.magnitude(fight.known - self.position) < FIGHTING_M - 2
		if is_near or now - fight.shot_at < 1 then
			self:walk(vector.zero)
			fight.settled_at = now
		end
	elseif not is_moving and now >= fight.settled_at then
		move(self, fight, seen, now)
	end
	local is_firing = enemy.is_firing(now - fight.began - REACTION_S, BURST_S, PAUSE_S)
	if self.properties.takes_turns then
		is_firing = is_firing and seen ~= nil and turns.take(self, fight.fired_at or fight.began, now)
		fight.fired_at = if is_firing then now else fight.fired_at
	end
	local is_ducked = not is_firing and self.stance == "cover"
	self:aim(if is_ducked or (is_moving and not seen) then nil else seen or eyes(fight))
	if is_firing and seen and self.weapon then
		self:fire(fight.mark or seen)
	end
	fight.mark, fight.was_ducked = seen and quarry.of(self).place:at(seen), is_ducked and not seen
end

return tactics
