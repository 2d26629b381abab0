-- What a tutorial's step can wait for.

local enemy, wires = require("aeolus_enemy"), require("aeolus_wires")

type Tally = { shots: number, hits: number, blocks: number, parries: number }
-- The player in this tick or the one before.
export type Sample = { player: Object, input: any, place: Place, facing: vector, stance: string, grounded: boolean, weapon: string?, tally: Tally, opening: string?, climb: string? }
-- The buttons that it shows, how much is enough, and how much was done in this tick.
export type Deed = { buttons: string, amount: number, measure: (now: Sample, before: Sample, target: string?) -> number, reads: string? }

local TICK_S = 1 / 60

-- What their ground has done does not count.
local function moved(now: Sample, before: Sample): vector
	return now.place.position - before.place.position
end

local function steered_m(now: Sample, before: Sample, stance: string): number
	local is_steered = now.stance == stance and vector.magnitude(now.input.move) > 0.1
	return if is_steered then math.min(vector.magnitude(enemy.level(moved(now, before))), 1) else 0
end

local function deed(buttons: string, amount: number, measure: (now: Sample, before: Sample, target: string?) -> number): Deed
	return { buttons = buttons, amount = amount, measure = measure }
end

-- It counts the seconds for which something is so.
local function state(buttons: string, seconds: number, is_so: (now: Sample, before: Sample, target: string?) -> boolean): Deed
	return deed(buttons, seconds, function(now: Sample, before: Sample, target: string?): number
		return if is_so(now, before, target) then TICK_S else 0
	end)
end

local all: { [string]: Deed } = {
	move = deed("{move}", 3, function(now: Sample, before: Sample): number
		return steered_m(now, before, "walk")
	end),
	look = deed("{look}", 60, function(now: Sample): number
		return vector.magnitude(now.input.look) * 90 * TICK_S + vector.magnitude(now.input.mouse) * 0.15
	end),
	jump = state("{jump}", TICK_S, function(now: Sample, before: Sample): boolean
		return before.grounded and now.stance == "air" and moved(now, before).y > 0.03
	end),
	sprint = deed("{move} + {sprint}", 4, function(now: Sample, before: Sample): number
		return if now.input.held("sprint") then steered_m(now, before, "walk") else 0
	end),
	crouch = state("{crouch}", 0.3, function(now: Sample): boolean
		return now.input.held("crouch") and now.player.crouched
	end),
	cover = state("{cover}", 0.3, function(now: Sample): boolean
		return now.stance == "cover"
	end),
	slide = deed("{move}", 0.8, function(now: Sample, before: Sample): number
		return steered_m(now, before, "cover")
	end),
	peek = state("{aim}", 0.4, function(now: Sample): boolean
		return now.stance == "cover" and now.input.held("aim")
	end),
	vault = state("{jump}", TICK_S, function(now: Sample): boolean
		return now.stance == "vault"
	end),
	mantle = state("{move} + {jump}", TICK_S, function(now: Sample, before: Sample): boolean
		return before.climb == "mantle" and now.stance == "walk"
	end),
	hang = state("{move} + {jump}", TICK_S, function(now: Sample): boolean
		return now.climb == "hang"
	end),
	shimmy = deed("{move}", 1, function(now: Sample, before: Sample): number
		return if before.climb == "hang" then steered_m(now, before, "hang") else 0
	end),
	pull_up = state("{jump}", TICK_S, function(now: Sample, before: Sample): boolean
		return before.climb == "hang" and now.climb == "mantle"
	end),
	leap = state("{move} + {jump}", TICK_S, function(now: Sample): boolean
		return now.climb == "leap"
	end),
	lower = state("{crouch} + {move}", TICK_S, function(now: Sample): boolean
		return now.climb == "lower"
	end),
	let_go = state("{crouch}", TICK_S, function(now: Sample, before: Sample): boolean
		return before.climb == "hang" and now.climb == nil
	end),
	ladder = deed("{move}", 1.5, function(now: Sample, before: Sample): number
		return if before.stance == "ladder" then math.min(math.abs(moved(now, before).y), 1) else 0
	end),
	swim = deed("{move}", 3, function(now: Sample, before: Sample): number
		return steered_m(now, before, "swim")
	end),
	dive = state("{crouch}", 0.4, function(now: Sample): boolean
		return now.input.held("crouch") and now.player.under_water
	end),
	surface = state("{jump}", 0.2, function(now: Sample): boolean
		return now.stance == "swim" and not now.player.under_water
	end),
	aim = state("{aim}", 0.4, function(now: Sample): boolean
		return now.input.held("aim") and now.weapon ~= nil
	end),
	fire = deed("{fire}", 1, function(now: Sample, before: Sample): number
		return math.max(now.tally.shots - before.tally.shots, 0)
	end),
	hit = deed("{fire}", 1, function(now: Sample, before: Sample): number
		return math.max(now.tally.hits - before.tally.hits, 0)
	end),
	next_weapon = state("{next_weapon}", TICK_S, function(now: Sample, before: Sample): boolean
		return now.weapon ~= before.weapon and now.stance == before.stance
	end),
	attack = deed("{fire}", 1, function(now: Sample, before: Sample): number
		return if now.stance == "attack" then math.max(now.tally.shots - before.tally.shots, 0) else 0
	end),
	heavy = state("{heavy}", TICK_S, function(now: Sample): boolean
		return now.opening == "heavy" or now.input.pressed("heavy")
	end),
	charge = state("{fire}", TICK_S, function(now: Sample): boolean
		return now.opening == "charged"
	end),
	block = state("{aim}", 0.4, function(now: Sample): boolean
		return now.stance == "block"
	end),
	parry = deed("{aim}", 1, function(now: Sample, before: Sample): number
		return math.max(now.tally.parries - before.tally.parries, 0)
	end),
	dodge = state("{dodge}", TICK_S, function(now: Sample): boolean
		return now.stance == "dodge" or now.input.pressed("dodge")
	end),
	lock_on = state("{lock_on}", TICK_S, function(now: Sample): boolean
		return now.player.lock_target ~= nil or now.input.pressed("lock_on")
	end),
	board = state("{use}", TICK_S, function(now: Sample): boolean
		return now.stance == "fly"
	end),
	climb = deed("{throttle_up}", 5, function(now: Sample, before: Sample): number
		return if before.stance == "fly" then math.clamp(moved(now, before).y - 0.01, 0, 1) else 0
	end),
	fly = deed("{move}", 15, function(now: Sample, before: Sample): number
		return steered_m(now, before, "fly")
	end),
	turn = deed("{turn}", 120, function(now: Sample, before: Sample): number
		return if before.stance == "fly" then math.abs(enemy.bearing(before.facing, now.facing)) else 0
	end),
	land = state("{throttle_down}", 0.3, function(now: Sample): boolean
		return now.stance == "fly" and now.grounded
	end),
	reach = state("", TICK_S, function(now: Sample, _: Sample, target: string?): boolean
		for _, place in wires.named(target) do
			if vector.magnitude(place.position - now.place.position) < 2.5 or table.find(place.inside, now.player) then
				return true
			end
		end
		return false
	end),
	destroy = state("{fire}", TICK_S, function(_: Sample, _: Sample, target: string?): boolean
		return #wires.named(target) == 0
	end),
}

-- Only these deeds read more of a sample than its `player`, `input`, `place`, `stance` and `grounded`.
local EXTRAS: { [string]: { deeds: { string }, of: (player: Object) -> any } } = {
	tally = { deeds = { "fire", "hit", "attack", "parry" }, of = function(it: Object): any return it.tally end },
	weapon = { deeds = { "aim", "next_weapon" }, of = function(it: Object): any return it.weapon end },
	facing = { deeds = { "turn" }, of = function(it: Object): any return it.facing end },
	opening = { deeds = { "heavy", "charge" }, of = function(it: Object): any return it.attack_opening end },
	climb = {
		deeds = { "mantle", "hang", "shimmy", "pull_up", "leap", "lower", "let_go" },
		of = function(it: Object): any return it.climbing and it.climbing.move end,
	},
}
for field, extra in EXTRAS do
	for _, name in extra.deeds do
		all[name].reads = field
	end
end

local deeds = {}

-- With a `deed`, only what that needs.
function deeds.sample(player: Object?, deed: Deed?): Sample
	local it = player or world.player
	local sample: any = { player = it, input = input.of(it), place = it.place, stance = it.stance, grounded = it.grounded }
	if not deed then
		for field, extra in EXTRAS do
			sample[field] = extra.of(it)
		end
	elseif deed.reads then
		sample[deed.reads] = EXTRAS[deed.reads].of(it)
	end
	return sample
end

-- Any other name is an action, whose button is to be pressed.
function deeds.find(name: string): Deed
	return all[name] or deed(`\{{name}}`, 1, function(now: Sample): number
		return if now.input.pressed(name) then 1 else 0
	end)
end

return deeds
