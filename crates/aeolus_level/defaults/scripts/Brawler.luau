-- `Character_Brawler` and `Character_Shieldman`: circle the player, block, and strike when it is their turn.

local brawling, enemy = require("aeolus_brawling"), require("aeolus_enemy")
local turns, wires = require("aeolus_turns"), require("aeolus_wires")

local brawl = brawling.new()
local style = {
	range_m = 3,
	rest_s = 1.6,
	choose = function(_distance_m: number, player: Object): { string }
		-- Whoever hides behind a block gets a heavy blow, from those who have one.
		if player.stance == "block" and math.random() < 0.5 then
			return { "heavy" }
		end
		return if math.random() < 0.35 then { "light", "next" } else { "light" }
	end,
}

function on_start(self: Object)
	enemy.start(function()
		brawling.think(self, brawl, style)
	end)
end

function on_damage(self: Object, amount: number, attacker: Object?)
	brawling.alarm(self, brawl, amount, attacker)
end

function on_message(self: Object, name: string)
	if name == "activate" then
		brawling.alarm(self, brawl)
	end
end

function on_death(self: Object)
	turns.give_up(self)
	wires.fire(self)
end
