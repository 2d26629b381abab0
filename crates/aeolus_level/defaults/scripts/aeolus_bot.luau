-- A bot in a match. It roams, creeps up on whoever has their back turned, shoots from afar and fences from close by.
-- It has only a player's controls, and knows only what `aeolus_bot_senses` tells it.

local enemy, hands, senses = require("aeolus_enemy"), require("aeolus_bot_hands"), require("aeolus_bot_senses")

local UP = vector.create(0, 1, 0)
-- With the stick pushed this far, its steps are silent. A run is heard from within the second.
local CREEP_TILT, EARSHOT_M = 0.5, 6.5
local STALKING_M, FENCING_M, STRIKING_M = 20, 5.5, 2.3
local ROAMING_M = 20
-- It stands for long enough that its camera lifts, and shows what is behind.
local WATCH_S = 3.5

export type Orders = {
	-- From 0 to 1.
	skill: number?,
	-- It roams round here, or else keeps to the `zone`. With neither it stands where it is.
	middle: vector?,
	zone: Object?,
}
export type Bot = {
	body: Object,
	orders: Orders,
	skill: number,
	hands: any,
	senses: any,
	focus: any,
	goal: vector?,
	-- When it next picks a place, a side to step to, or a move; and until when it stands or blocks.
	picks_at: number,
	turns_at: number,
	acts_at: number,
	rests_until: number,
	blocks_until: number,
	side: number,
	-- How far off it aims just now.
	wobble: vector,
	has_seen_swing: boolean,
}

local bots = {}

function bots.new(body: Object, orders: Orders): Bot
	local bot: any = { body = body, orders = orders, skill = orders.skill or 0.5, hands = hands.new(body), senses = senses.new(body) }
	bot.picks_at, bot.turns_at, bot.acts_at, bot.rests_until, bot.blocks_until = 0, 0, 0, 0, 0
	bot.side, bot.wobble, bot.has_seen_swing = 1, vector.zero, false
	return bot
end

local function suits(body: Object, weapon: string, wants_melee: boolean): boolean
	local kind = world.weapon_type(weapon)
	return if wants_melee then kind == "melee" else kind ~= "melee" and kind ~= "flare" and (body:ammo(weapon) or 0) >= 1
end

-- Returns whether it carries such a weapon, and takes it up.
local function draw(bot: Bot, wants_melee: boolean): boolean
	local body = bot.body
	if body.weapon and suits(body, body.weapon, wants_melee) then
		return true
	end
	local carried = body:settings("weapons")
	for weapon in string.gmatch(if carried then tostring(carried.weapons) else "", "%s*([^,;]+)") do
		if suits(body, weapon, wants_melee) then
			hands.tap(bot.hands, "next_weapon")
			return true
		end
	end
	return false
end

local function place_to_roam(bot: Bot, middle: vector): vector?
	local body, zone = bot.body, bot.orders.zone
	if (body.health or 0) < (body.max_health or 0) / 2 then
		for _, kit in world.find_all("Health") do
			if kit.visible and vector.magnitude(kit.position - body.position) < ROAMING_M and world.find_way(body.position, kit.position) then
				return kit.position
			end
		end
	end
	local reach_m = if zone then 1.5 else ROAMING_M
	local over = middle + enemy.turned(vector.create(0, 0, reach_m * math.sqrt(math.random())), 360 * math.random())
	local floor = world.raycast(over + UP * if zone then 0 else 6 * math.random(), -UP, 20, body)
	return if floor and floor.distance > 0 and world.find_way(body.position, floor.position) then floor.position else nil
end

local function roam(bot: Bot, now: number)
	local zone = bot.orders.zone
	local middle = if zone then zone.position else bot.orders.middle
	if not middle or now < bot.rests_until then
		return
	elseif now > bot.picks_at then
		bot.goal = place_to_roam(bot, middle)
		bot.picks_at = now + if bot.goal then 12 else 0.1
	end
	local way = bot.goal and hands.walk_to(bot.hands, bot.goal, 1)
	if way then
		hands.look_at(bot.hands, bot.body.position + way)
	elseif bot.goal then
		bot.picks_at, bot.rests_until = 0, now + if zone or math.random() < 0.35 then WATCH_S else 0
	end
end

local function stalk(bot: Bot, rival: Object, distance_m: number)
	local is_near = distance_m < EARSHOT_M
	local is_leaving = vector.magnitude(enemy.level(rival.velocity)) > 2
	hands.walk_to(bot.hands, rival.position - rival.facing * math.min(distance_m - 1.5, 2), if is_near and is_leaving then CREEP_TILT else 1)
	if is_near and not is_leaving then
		hands.hold(bot.hands, "crouch")
	end
	if distance_m < STRIKING_M then
		hands.push(bot.hands, vector.normalize(enemy.level(rival.position - bot.body.position)) * CREEP_TILT)
		hands.tap(bot.hands, "fire")
	end
end

local function shoot(bot: Bot, rival: Object, toward: vector, distance_m: number, now: number)
	hands.hold(bot.hands, "aim")
	local off_degrees = hands.look_at(bot.hands, rival.middle + bot.wobble * distance_m, true)
	if off_degrees < 5 and enemy.is_firing(now + bot.turns_at, 0.5 + 0.5 * bot.skill, 0.6) then
		hands.hold(bot.hands, "fire")
	end
	local step = vector.cross(toward, UP) * bot.side + toward * if distance_m > 14 then 1 else 0.25
	if world.raycast(bot.body.position + step + UP, -UP, 3, bot.body) then
		hands.push(bot.hands, vector.normalize(step) * 0.7)
	end
end

-- It meets each swing that it sees with a block, a dodge or nothing, once.
local function defend(bot: Bot, rival: Object, toward: vector, now: number)
	local strikes_in = rival.strikes_in
	if not strikes_in then
		bot.has_seen_swing = false
	elseif strikes_in < 0.16 and not bot.has_seen_swing then
		bot.has_seen_swing = true
		local luck = math.random()
		if luck < 0.4 * bot.skill then
			bot.blocks_until = now + 0.45
		elseif luck < 0.8 * bot.skill then
			hands.push(bot.hands, vector.cross(toward, UP) * bot.side)
			hands.tap(bot.hands, "dodge")
		end
	end
end

local function fence(bot: Bot, rival: Object, toward: vector, distance_m: number, now: number)
	if distance_m > STRIKING_M + 0.4 then
		hands.walk_to(bot.hands, rival.position, 1)
	elseif now >= bot.acts_at and now >= bot.blocks_until then
		hands.push(bot.hands, toward)
		hands.tap(bot.hands, if rival.stance == "block" or math.random() < 0.15 then "heavy" else "fire")
		bot.acts_at = now + if math.random() < 0.6 then 0.3 else 1.4 - 0.8 * bot.skill
	else
		hands.push(bot.hands, toward * 0.15 + vector.cross(toward, UP) * bot.side * if now < bot.blocks_until then 0 else 0.3)
	end
	if distance_m < STRIKING_M + 2 then
		defend(bot, rival, toward, now)
	end
	if now < bot.blocks_until then
		hands.hold(bot.hands, "aim")
	end
end

local function engage(bot: Bot, contact: any, now: number)
	local rival: Object? = senses.in_sight(contact)
	local way = (if rival then rival.position else contact.position) - bot.body.position
	local toward, distance_m = vector.normalize(enemy.level(way) + vector.create(1e-4, 0, 0)), vector.magnitude(way)
	hands.look_at(bot.hands, bot.body.position + way)
	if now > bot.turns_at then
		local luck = vector.create(math.random() - 0.5, math.random() - 0.5, math.random() - 0.5)
		bot.turns_at, bot.side, bot.wobble = now + 0.5 + math.random(), math.sign(math.random() - 0.5), luck * 0.3 * (1 - 0.8 * bot.skill)
	end
	local zone = bot.orders.zone
	if not rival then
		if zone and distance_m > FENCING_M then
			hands.walk_to(bot.hands, zone.position, 1)
		else
			hands.walk_to(bot.hands, contact.position, if distance_m < EARSHOT_M + 2 and distance_m > 3 then CREEP_TILT else 1)
		end
		return
	end
	local is_level, is_calm = math.abs(way.y) < 1.5, now - bot.senses.hurt_at > 2
	local is_turned_away = vector.dot(rival.facing, toward) > 0.2
	local is_fleeing = vector.dot(rival.velocity, toward) > 3
	if is_turned_away and is_calm and not is_fleeing and distance_m < STALKING_M and (is_level or distance_m > FENCING_M) and draw(bot, true) then
		stalk(bot, rival, distance_m)
	elseif distance_m < FENCING_M and is_level and draw(bot, true) then
		fence(bot, rival, toward, distance_m, now)
	elseif draw(bot, false) then
		shoot(bot, rival, toward, distance_m, now)
	elseif draw(bot, true) then
		fence(bot, rival, toward, distance_m, now)
	end
end

-- Call it on every tick.
function bots.play(bot: Bot)
	local now = world.time
	if bot.body.stance == "dead" then
		bot.senses, bot.focus, bot.picks_at = senses.new(bot.body), nil, 0
	else
		bot.focus = senses.focus(bot.senses, 0.55 - 0.4 * bot.skill, bot.focus)
		if bot.focus then
			engage(bot, bot.focus, now)
		else
			roam(bot, now)
		end
	end
	hands.commit(bot.hands)
end

return bots
