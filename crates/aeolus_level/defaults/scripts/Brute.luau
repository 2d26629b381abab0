-- `Character_Brute`: a boss with a bar. At two thirds of his health and at one third he roars, and learns an attack.

local brawling, enemy, wires = require("aeolus_brawling"), require("aeolus_enemy"), require("aeolus_wires")

local CLOSE_M = 4.5
local PHASES: { { range_m: number, rest_s: number, pace: number, turns: { { string } } } } = {
	{ range_m = CLOSE_M, rest_s = 1.6, pace = 1, turns = { { "light" }, { "light", "next" }, { "heavy" } } },
	{ range_m = 8, rest_s = 1.2, pace = 1.1, turns = { { "light", "next" }, { "light", "heavy" }, { "heavy" } } },
	{ range_m = 8, rest_s = 0.8, pace = 1.2, turns = { { "light", "next", "heavy" }, { "charged" }, { "light", "charged" } } },
}

local brawl, phase = brawling.new(), 0

local function choose(distance_m: number): { string }
	local all = PHASES[phase].turns
	return if distance_m > CLOSE_M then { "running" } else table.clone(all[math.random(#all)])
end

local function share_left(self: Object): number
	return (self.health or 0) / (self.max_health or 1)
end

local function phase_of(self: Object): number
	return math.clamp(#PHASES - math.ceil(#PHASES * share_left(self)) + 1, 1, #PHASES)
end

local function show_bar(self: Object)
	if brawl.is_on then
		hud.bar(`boss {self.name}`, share_left(self), { label = self.properties.label, color = "#d83828", seconds = 1 })
	end
end

function on_start(self: Object)
	phase = phase_of(self)
	enemy.start(function()
		local now = PHASES[phase]
		brawling.think(self, brawl, { range_m = now.range_m, rest_s = now.rest_s, pace = now.pace, choose = choose, is_boss = true })
		show_bar(self)
	end)
end

function on_damage(self: Object, amount: number, attacker: Object?)
	brawling.alarm(self, brawl, amount, attacker)
	show_bar(self)
	if phase_of(self) > phase and self.health ~= 0 then
		phase = phase_of(self)
		sound.play("warning", self, 1.5)
		particles.play("dust", self.position, 4)
		camera.shake(0.6, self.position)
	end
end

function on_message(self: Object, name: string)
	if name == "activate" then
		brawling.alarm(self, brawl)
	end
end

function on_death(self: Object)
	hud.hide(`boss {self.name}`)
	wires.fire(self)
end
