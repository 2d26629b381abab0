-- `Character_Stalker`: creeps up on the player from behind, freezes while they face him, and charges once found out.
-- While he sneaks, he pushes the camera away.

local enemy, quarry, wires = require("aeolus_enemy"), require("aeolus_quarry"), require("aeolus_wires")

local CREEP_M_PER_S = 2.6
local STRIKE_M, WIND_UP_S, RECOVERY_S = 1.4, 0.4, 1.2
local DAMAGE_PER_STRENGTH = 5
-- Being looked at from this near gives him away.
local NOTICED_M = 7

local mood = "waiting"
local strikes_at, ready_at = math.huge, 0

local function become(self: Object, new: string)
	mood, self.crouched = new, new ~= "charging"
	self.prompt = if new == "charging" then nil else "take down"
	enemy.pull(self, if new == "charging" then 1 elseif new == "sneaking" then -1 else 0)
end

local function attack(self: Object, player: Object, distance_m: number, now: number)
	local is_in_reach = distance_m < STRIKE_M and self:sees(player, 3) ~= nil
	if now >= strikes_at then
		strikes_at, ready_at = math.huge, now + RECOVERY_S
		self:look(nil)
		if is_in_reach then
			player:damage(DAMAGE_PER_STRENGTH * (self.properties.strength or 0), self)
		end
	elseif not is_in_reach then
		self:go_to(player)
	elseif now >= ready_at and strikes_at == math.huge then
		strikes_at = now + WIND_UP_S
		self:walk(vector.zero)
		self:look(player)
		-- His model may have no clips.
		pcall(self.play, self, "Punch", 1)
		sound.play("swing", self)
	end
end

local function is_watched(self: Object): boolean
	for _, player in world.players do
		if player.stance ~= "dead" and player:sees(self, 40, 110) then
			return true
		end
	end
	return false
end

function think(self: Object)
	local own = self.properties
	local player = quarry.choose(self, own.sight or 0, nil, quarry.is_on_foot)
	local distance_m = vector.magnitude(player.position - self.position)
	if player.stance == "dead" or player.stance == "fly" then
		self:walk(vector.zero)
		become(self, "waiting")
	elseif mood == "charging" then
		attack(self, player, distance_m, world.time)
	elseif mood == "waiting" then
		if self:sees(player, own.sight or 0) or self:hear(own.hearing) then
			become(self, "sneaking")
		end
	elseif not is_watched(self) then
		self:go_to(player, CREEP_M_PER_S)
		if distance_m < STRIKE_M + 0.5 then
			become(self, "charging")
		end
	elseif distance_m < NOTICED_M then
		become(self, "charging")
	else
		self:walk(vector.zero)
	end
end

function on_start(self: Object)
	become(self, "waiting")
	enemy.start(function()
		think(self)
	end)
end

function on_damage(self: Object, amount: number, attacker: Object?)
	quarry.suffer(self, amount, attacker)
	become(self, "charging")
end

function on_message(self: Object, name: string)
	if name == "activate" and mood == "waiting" then
		become(self, "sneaking")
	end
end

function on_use(self: Object, player: Object)
	self:damage(self.health or 0, player)
end

function on_death(self: Object)
	wires.fire(self)
end
