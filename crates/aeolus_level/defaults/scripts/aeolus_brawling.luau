-- How an enemy fights hand to hand: notices the player, circles, waits for a turn, gives warning, closes in and strikes.

local enemy, quarry, turns = require("aeolus_enemy"), require("aeolus_quarry"), require("aeolus_turns")

local CIRCLING_M_PER_S = 1.8
-- He circles by no more than this at a time, so that his way does not lead through the player.
local STRIDE_DEGREES = 40
local WARNING_S = 0.6
-- The cosine of the angle from the middle of the picture within which he is surely in it.
local SEEN_COSINE = 0.85
-- A turn is lost if he has not come nearer for this long.
local STUCK_S = 0.6
local FORGET_M = 45
-- Further off than this he faces the way that he walks, and does not block unless he always does.
local SQUARING_UP_M = 7

export type Style = {
	-- He strikes from within this.
	range_m: number,
	-- Seconds between two turns.
	rest_s: number,
	-- The names of the attacks for one turn.
	choose: (distance_m: number, player: Object) -> { string },
	-- He waits for no turn, and comes at no call.
	is_boss: boolean?,
	pace: number?,
}
type Turn = { attacks: { string }?, strikes_at: number, nearest_m: number, stuck_at: number }
export type Brawl = { is_on: boolean, is_squared_up: boolean, turn: Turn?, ready_at: number, blocks_until: number, moves_at: number }

local brawling = {}

function brawling.new(): Brawl
	return { is_on = false, is_squared_up = false, turn = nil, ready_at = 0, blocks_until = 0, moves_at = 0 }
end

-- With the damage and the attacker, if that is why.
function brawling.alarm(self: Object, brawl: Brawl, amount: number?, attacker: Object?)
	local player = quarry.suffer(self, amount, attacker)
	if not brawl.is_on then
		brawl.is_on, brawl.ready_at = true, world.time + 0.5 * math.random()
		enemy.call(self, player.position)
		enemy.pull(self, 0.3)
	end
end

local function square_up(self: Object, brawl: Brawl, is_wanted: boolean)
	if is_wanted ~= brawl.is_squared_up then
		brawl.is_squared_up, self.lock_target = is_wanted, if is_wanted then quarry.of(self) else nil
		self:hold_block(false)
	end
end

local function end_turn(self: Object, brawl: Brawl, rest_s: number, now: number)
	brawl.turn, brawl.ready_at = nil, now + rest_s * (0.7 + 0.6 * math.random())
	turns.give_up(self)
	self:walk(vector.zero)
	enemy.pull(self, 0.3)
end

local function begin_turn(self: Object, brawl: Brawl, distance_m: number, now: number)
	local player = quarry.of(self)
	local view = camera.of(player)
	local is_seen = vector.dot(vector.normalize(self.middle - view.position), view.forward) > SEEN_COSINE
	local strikes_at = now + if is_seen then 0 else WARNING_S
	if not is_seen then
		hud.of(player).marker(`warning {self.name}`, self, { label = "!", color = "#ff4030", size = 0.8, seconds = WARNING_S + 0.8 })
		sound.play("warning", self)
	end
	brawl.turn = { attacks = nil, strikes_at = strikes_at, nearest_m = distance_m, stuck_at = strikes_at + STUCK_S }
	enemy.pull(self, 1)
end

-- Returns whether the turn goes on.
local function press(self: Object, turn: Turn, style: Style, distance_m: number, now: number): boolean
	local player = quarry.of(self)
	if self.stance == "attack" then
		return true
	elseif not turn.attacks and (distance_m > style.range_m or not self:sees(player, 2 * style.range_m)) then
		if distance_m < turn.nearest_m - 0.15 then
			turn.nearest_m, turn.stuck_at = distance_m, math.max(turn.stuck_at, now + STUCK_S)
		end
		self:go_to(player)
		return now < turn.stuck_at
	end
	self:walk(vector.zero)
	if now < turn.strikes_at then
		return true
	end
	local attacks: { string } = turn.attacks or style.choose(distance_m, player)
	local name = table.remove(attacks, 1)
	turn.attacks = attacks
	self:hold_block(false)
	return name ~= nil and distance_m < style.range_m + 1 and self:start_attack(name, turns.pace() * (style.pace or 1))
end

local function circle(self: Object, brawl: Brawl, middle: vector, away: vector, now: number)
	local degrees, radius_m = turns.post(self, middle, now)
	if now < brawl.moves_at then
		return
	end
	local distance_m, own = vector.magnitude(away), math.deg(math.atan2(away.x, away.z))
	local swing = math.clamp((degrees - own + 180) % 360 - 180, -STRIDE_DEGREES, STRIDE_DEGREES)
	local goal = middle + enemy.turned(vector.create(0, 0, radius_m), own + swing)
	local is_far = distance_m > radius_m + 2.5
	brawl.moves_at = now + (0.5 + 0.5 * math.random()) * if radius_m < 4 then 1 else 2.5
	if radius_m < 4 and (is_far or distance_m < 6) and not self:sees(quarry.of(self), distance_m + 3) then
		self:go_to(quarry.of(self))
	elseif vector.magnitude(enemy.level(goal - self.position)) > (if radius_m < 4 then 0.6 else 2.5) then
		self:go_to(goal, if is_far then nil else CIRCLING_M_PER_S)
	end
end

local function guard(self: Object, brawl: Brawl, distance_m: number, now: number)
	local share: number = self.properties.blocks or 0
	if share < 1 and distance_m < 3 and now > brawl.blocks_until + 1 and quarry.of(self).stance == "attack" then
		brawl.blocks_until = if math.random() < share then now + 1.1 else now - 0.6
	end
	self:hold_block((share >= 1 and distance_m < 15) or now < brawl.blocks_until)
end

-- Call it five times a second.
function brawling.think(self: Object, brawl: Brawl, style: Style)
	local own, now, before = self.properties, world.time, quarry.of(self)
	local player = quarry.choose(self, own.sight or 0, if brawl.is_on then 360 else own.view, quarry.is_on_foot)
	if player ~= before and brawl.is_on then
		end_turn(self, brawl, 0, now)
		square_up(self, brawl, false)
	end
	local middle = player.position
	local away = enemy.level(self.position - middle)
	local distance_m, stance = vector.magnitude(away), player.stance
	if stance == "dead" or stance == "fly" or distance_m > math.max(FORGET_M, own.sight or 0) then
		if brawl.is_on then
			end_turn(self, brawl, 0, now)
			brawl.is_on = false
			square_up(self, brawl, false)
			enemy.pull(self, 0)
		end
		return
	elseif not brawl.is_on then
		local is_noticed = self:sees(player, own.sight or 0, own.view) or self:hear(own.hearing)
		if is_noticed or (not style.is_boss and enemy.answer(self.position, now)) then
			brawling.alarm(self, brawl)
		end
		return
	end
	local turn, is_near = brawl.turn, distance_m < style.range_m + 3.5
	square_up(self, brawl, turn ~= nil or distance_m < SQUARING_UP_M or (own.blocks or 0) >= 1)
	if turn then
		turns.post(self, middle, now)
		local has_turn = style.is_boss or turns.take(self, 0, now)
		if self.stance == "stagger" or not has_turn or not press(self, turn, style, distance_m, now) then
			end_turn(self, brawl, style.rest_s, now)
		end
	elseif is_near and now >= brawl.ready_at and self.stance ~= "stagger" and (style.is_boss or turns.take(self, brawl.ready_at, now)) then
		begin_turn(self, brawl, distance_m, now)
	else
		circle(self, brawl, middle, away, now)
		if brawl.is_squared_up then
			guard(self, brawl, distance_m, now)
		end
	end
end

return brawling
