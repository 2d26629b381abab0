-- Whom an enemy is after, among several players.
--
-- His interest in each grows with what he sees, hears and suffers, and fades in about two seconds. He turns to another only
-- for half as much again, and not within three seconds of the last time.

local FADE = 0.9
local SIGHT, SOUND, PAIN = 0.2, 0.1, 0.15
-- So that with nothing to go by, it is the nearest.
local NEARNESS = 0.01
local MARGIN, LOYAL_S = 1.5, 3
-- With less interest than this, he has lost track of them.
local FAINT = 0.15

-- By the players' numbers, since boarding a helicopter changes a player's object.
type Mind = { number: number, since: number, interest: { [number]: number } }

local quarry = {}

local function mind_of(self: Object): Mind
	self.aeolus_quarry = self.aeolus_quarry or { number = 1, since = -math.huge, interest = {} }
	return self.aeolus_quarry
end

-- The player whom he has chosen.
function quarry.of(self: Object): Object
	local mind: Mind? = self.aeolus_quarry
	return mind and players.with_number(mind.number) or world.player
end

local function reconsider(self: Object, mind: Mind): Object
	local own, best, most = mind.interest[mind.number] or 0, mind.number, 0
	for number, interest in mind.interest do
		if interest > most then
			best, most = number, interest
		end
	end
	local is_free = own == 0 or world.time > mind.since + LOYAL_S or (own < FAINT and most >= FAINT)
	if is_free and most > MARGIN * own then
		mind.number, mind.since = best, world.time
	end
	return quarry.of(self)
end

-- Looks and listens, and returns the player to go for. Call it five times a second. `is_fair_game` may rule some out.
function quarry.choose(self: Object, sight_m: number, degrees: number?, is_fair_game: ((player: Object) -> boolean)?): Object
	if players.count == 1 then
		return world.player
	end
	local mind, heard = mind_of(self), self:hear(self.properties.hearing)
	local noisy, interests, position = heard and players.nearest(heard), {}, self.position
	for _, player in world.players do
		local number, distance_m = players.number(player) :: number, vector.magnitude(player.position - position)
		if player.stance ~= "dead" and (not is_fair_game or is_fair_game(player)) then
			local seen = if self:sees(player, sight_m, degrees) then SIGHT * (1 + 10 / (distance_m + 2)) else 0
			local news = seen + (if noisy == player then SOUND else 0) + NEARNESS / (1 + distance_m / 5)
			interests[number] = (mind.interest[number] or 0) * FADE + news
		end
	end
	mind.interest = interests
	return reconsider(self, mind)
end

-- Call it from `on_damage`. It returns the same.
function quarry.suffer(self: Object, amount: number?, attacker: Object?): Object
	local number = players.count > 1 and players.number(attacker)
	if not number then
		return quarry.of(self)
	end
	local mind = mind_of(self)
	mind.interest[number] = (mind.interest[number] or 0) + math.max(PAIN * (amount or 0), FAINT)
	return reconsider(self, mind)
end

function quarry.is_on_foot(player: Object): boolean
	return player.stance ~= "fly"
end

return quarry
