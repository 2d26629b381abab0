-- `Character_Guard`: keeps his post or patrols a `path`, grows suspicious, searches, calls others and fights.
-- Until he is alert, he can be taken down.

local enemy, tactics, wires = require("aeolus_enemy"), require("aeolus_tactics"), require("aeolus_wires")
local quarry = require("aeolus_quarry")

local WALK_M_PER_S = 1.5
local SEARCH_S, FORGET_S, RETRY_S = 14, 15, 1
-- A noise that carries this far is a shot.
local ALARMING_M = 25
-- Where a sentry looks in each second, in degrees to his left.
local GLANCES = { 0, 0, 0, 0, 0, 0, 55, 55, 0, -55, -55, -120, 180, 180, 180, 120 }

-- From 0 to 1, at which he fights.
local suspicion = 0
local fight: any = nil
-- Where he last knew the player to be, in a fight.
local known: Place? = nil
local search: { place: Place, ends_at: number, is_underway: boolean }? = nil
local calls_at, rests_until, calm_since = 0, 0, 0

local function show(self: Object, sign: string, color: string)
	hud.marker(`mood {self.name}`, self, { label = sign, color = color, size = 0.6, seconds = 1.5 })
end

local function alarm(self: Object, place: Place, now: number)
	if not fight then
		fight, search, suspicion, calls_at = tactics.begin(place.position, now), nil, 1, now + 0.8
		self.prompt = nil
		self:walk(vector.zero)
		enemy.pull(self, 1)
		show(self, "!", "#ff4030")
	end
	known = place
end

local function suspect(self: Object, place: Place, now: number)
	if not search then
		show(self, "?", "#ffd040")
	end
	search, rests_until = { place = place, ends_at = now + SEARCH_S, is_underway = false }, now + 1
	self:walk(vector.zero)
	self:look(place)
end

local function stand_down(self: Object, place: Place, now: number)
	fight, suspicion, self.prompt = nil, 0.5, "take down"
	self:aim(nil)
	enemy.pull(self, 0)
	suspect(self, place, now)
end

local function look_for(self: Object, quest: any, now: number)
	if now > quest.ends_at then
		search, calm_since = nil, now
		self:walk(vector.zero)
	elseif self.journey == "moving" then
		rests_until = now + 1.5
	elseif now > rests_until then
		local stray = if quest.is_underway then enemy.turned(vector.create(0, 0, 4), math.random(360)) else vector.zero
		quest.is_underway, rests_until = true, now + 1.5
		self:go_to(quest.place.position + stray, 1.5 * WALK_M_PER_S)
	end
end

local function keep_watch(self: Object, now: number)
	local kept, journey = self.kept, self.journey
	if journey == "moving" or now < rests_until then
		calm_since = now
		return
	end
	local route = world.path(self.properties.path, true)
	if #route > 1 then
		-- A curve has too many points to stop at each.
		if journey and #route <= 12 then
			rests_until = now + (self.properties.pause or 0)
			self:walk(vector.zero)
		end
		kept.stop = if journey then kept.stop % #route + 1 else math.min(kept.stop, #route)
		if now >= rests_until then
			self:go_to(route[kept.stop], WALK_M_PER_S)
		end
	elseif vector.magnitude(enemy.level((route[1] or kept.post.position) - self.position)) > (if journey then 1.5 else 1) then
		-- His post may be on a ferry that has left without him.
		rests_until = if journey then now + RETRY_S else rests_until
		self:go_to(route[1] or kept.post, WALK_M_PER_S)
	else
		local glance = if self.properties.looks_round then GLANCES[(now - calm_since) // 1 % #GLANCES + 1] else 0
		self:look(self.position + enemy.turned(kept.facing or kept.post.facing, glance))
	end
end

function think(self: Object)
	local own, now = self.properties, world.time
	local sight = own.sight or 0
	local player = if fight then quarry.choose(self, 1.5 * sight) else quarry.choose(self, sight, own.view)
	local seen = if fight then self:sees(player, 1.5 * sight) else self:sees(player, sight, own.view)
	local heard, carries_m = self:hear(own.hearing)
	if heard and carries_m >= ALARMING_M then
		alarm(self, world.place(heard), now)
		fight.shot_at = now
	end
	if fight and known then
		local place = if seen then player.place else known
		known, fight.known, fight.seen_at = place, place.position, if seen then now else fight.seen_at
		if now >= calls_at and now - math.max(fight.seen_at, fight.shot_at) < 1 then
			calls_at = now + 3
			enemy.call(self, fight.known)
		end
		if now - math.max(fight.seen_at, fight.shot_at) > FORGET_S then
			stand_down(self, place, now)
		else
			tactics.fight(self, fight, seen, now)
		end
		return
	end

	if seen then
		local nearness = 1 - vector.magnitude(seen - self.position) / sight
		suspicion += enemy.THINK_S / math.max(own.notice or 0, 0.01) * (0.5 + 1.5 * nearness) * (if player.crouched then 0.5 else 1)
	else
		suspicion = math.max(0, suspicion - 0.1 * enemy.THINK_S)
	end
	local called = enemy.answer(self.position, now)
	if called or suspicion >= 1 then
		alarm(self, if called then world.place(called) else player.place, now)
	elseif heard or (seen and suspicion > 0.25) then
		suspect(self, if heard then world.place(heard) else player.place, now)
	elseif search then
		look_for(self, search, now)
	else
		keep_watch(self, now)
	end
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	if shift then
		kept.post, kept.facing = nil, nil
	elseif typeof(kept.post) == "vector" then
		-- From a saved game of format 1 or 2, which also has his `facing`.
		kept.post = world.place(kept.post)
	end
	kept.post, kept.stop = kept.post or self.place, kept.stop or 1
	self.prompt, calm_since = "take down", world.time
	enemy.start(function()
		think(self)
	end)
end

function on_damage(self: Object, amount: number, attacker: Object?)
	if attacker and attacker.exists and self.health ~= 0 then
		alarm(self, quarry.suffer(self, amount, attacker).place, world.time)
		fight.shot_at, fight.settled_at = world.time, math.min(fight.settled_at, world.time + 0.3)
	end
end

function on_message(self: Object, name: string)
	if name == "activate" then
		alarm(self, quarry.choose(self, self.properties.sight or 0).place, world.time)
	end
end

function on_use(self: Object, player: Object)
	player.facing = enemy.level(self.position - player.position) + player.facing * 0.01
	self:damage(self.health or 0, player)
end

function on_death(self: Object)
	wires.fire(self)
end
