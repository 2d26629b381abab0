-- Plays conversations. A `.yarn` file is a module of nodes, each of which is a function of the `story` that is made here.

local items, wires = require("aeolus_items"), require("aeolus_wires")

local PLAYER_NAMES = { player = true, you = true, hero = true }
-- Someone further off is only heard.
local FURTHEST_PARTNER_M = 12
local TURN_SHARE = 0.15
local BROKEN_OFF = table.freeze({})

type Option = { text: string, body: () -> string? }

local function saved(name: string): { [string]: any }
	game.state[name] = game.state[name] or {}
	return game.state[name]
end

-- From the first file that has it.
local function find(group: string, name: string): any
	for _, file in conversation.files do
		local found = require(file)[group][name]
		if found then
			return found
		end
	end
	return nil
end

local common = { random = math.random, round = math.round, floor = math.floor, ceil = math.ceil, min = math.min, max = math.max }
common.count, common.take = items.count, items.take

function common.is(value: any): boolean
	return value ~= nil and value ~= false and value ~= 0 and value ~= ""
end

function common.number(value: any): number
	return if value == true then 1 else tonumber(value) or 0
end

function common.equal(left: any, right: any): boolean
	return if left == nil or right == nil then not (common.is(left) or common.is(right)) else left == right
end

function common.add(left: any, right: any): any
	if type(left) == "string" or type(right) == "string" then
		return tostring(left or "") .. tostring(right or "")
	end
	return common.number(left) + common.number(right)
end

function common.get(name: string): any
	local value = saved("story")[name]
	local default: ((story: any) -> any)? = if value == nil then find("defaults", name) else nil
	if default then
		-- So that one that is declared by itself does not go round.
		saved("story")[name] = false
		value = default(common)
		saved("story")[name] = value
	end
	return value
end

function common.set(name: string, value: any)
	saved("story")[name] = value
end

function common.has(name: string): boolean
	return items.count(name) > 0
end

function common.visited_count(title: string): number
	return saved("visits")[string.lower(title)] or 0
end

function common.visited(title: string): boolean
	return common.visited_count(title) > 0
end

function common.random_range(least: number, most: number): number
	return least + math.floor(math.random() * (most - least + 1))
end

function common.dice(sides: number): number
	return common.random_range(1, sides)
end

function common.text(singular: string, plural: string?, ...: any): string
	local values = table.pack(...)
	local text = string.gsub(if plural and common.number(values[1]) ~= 1 then plural else singular, "{(%d+)}", function(hole: string): string
		local index = (tonumber(hole) or 0) + 1
		return if index > values.n then `\{{hole}}` elseif values[index] == nil then "0" else tostring(values[index])
	end)
	return text
end

function common.offer(options: { Option }, is_offered: boolean, text: string, body: () -> string?)
	if is_offered then
		table.insert(options, { text = text, body = body })
	end
end

function common.send(names: string, ...: any)
	for _, target in wires.named(names) do
		target:send(...)
	end
end

local function turn_toward(who: Object, whom: Object)
	local way = (whom.position - who.position) * vector.create(1, 0, 1)
	if who:settings("mover") and who.stance == "walk" and not who.journey and vector.magnitude(way) > 0.1 then
		-- A little to one side, so that one who has their back turned turns too.
		who.facing += (vector.normalize(way) - who.facing + vector.create(0.001, 0, 0)) * TURN_SHARE
	end
end

local function new_story(player: Object, first_partner: Object?): (any, () -> ())
	local story: any = table.clone(common)
	local partner, health = first_partner, player.health or 0

	local function present_partner(): Object?
		local other: Object? = partner
		return if other and other.exists then other else nil
	end

	local function look_at_one_another(is_on: boolean)
		local other = present_partner()
		if other and player.exists then
			pcall(player.look_toward, player, if is_on then other else nil)
			pcall(other.look_toward, other, if is_on then player else nil)
		end
	end

	-- Until the line is over or an option is chosen. A blow breaks the conversation off.
	local function await(): number
		while true do
			wait()
			local is_unhurt = player.exists and (player.health or 0) >= health and conversation.is_on(player)
			if not is_unhurt then
				error(BROKEN_OFF)
			end
			health = player.health or 0
			local other = present_partner()
			if other then
				turn_toward(player, other)
				turn_toward(other, player)
			end
			local answer = conversation.answer(player)
			if answer then
				return answer
			end
		end
	end

	local function meet(speaker: string)
		for _, it in world.find_all(speaker) do
			local is_near = vector.magnitude(it.position - player.position) < FURTHEST_PARTNER_M
			local other = present_partner()
			if it.kind == "character" and is_near and not (other and other.id == it.id) then
				look_at_one_another(false)
				partner = it
			end
		end
		look_at_one_another(true)
	end

	function story.line(speaker: string, text: string, id: string)
		local is_own = PLAYER_NAMES[string.lower(speaker)] == true
		meet(if is_own then "" else speaker)
		conversation.line(player, partner, speaker, text, id, is_own)
		await()
	end

	function story.choose(options: { Option }): string?
		local texts = {}
		for index, option in options do
			texts[index] = option.text
		end
		if #texts == 0 then
			return nil
		end
		conversation.ask(player, partner, texts)
		return options[await()].body()
	end

	function story.wait(seconds: number)
		conversation.pause(player, partner, seconds)
		await()
	end

	function story.give(name: string, count: number)
		items.give(name, count, player)
	end

	function story.activate(names: string, is_on: boolean)
		wires.fire(player, is_on, wires.named(names))
	end

	return story, function()
		look_at_one_another(false)
	end
end

local story = {}

-- Plays the node of this title to a player, with `partner` as whom they talk to. It waits for the end, and returns whether it
-- came to that.
function story.play(title: string, player: Object, partner: Object?): boolean
	local own, part = new_story(player, if partner and partner.kind ~= "trigger" then partner else nil)
	local has_ended, problem = pcall(function(): any
		local name: string? = string.lower(title)
		while name and find("nodes", name) do
			local jump = find("nodes", name)(own)
			saved("visits")[name] = common.visited_count(name) + 1
			name = jump and string.lower(tostring(jump))
		end
		return nil
	end)
	part()
	if player.exists and players.number(player) then
		conversation.finish(player)
	end
	if not has_ended and problem ~= BROKEN_OFF then
		error(problem, 0)
	end
	return has_ended
end

return story
