-- `Objective_Deathmatch`, `_LastStanding` and `_Hold`: teams play rounds until one has won enough of them. Bots `fill` empty places.

local bots, scores = require("aeolus_bot"), require("aeolus_scores")

local COUNTDOWN_S, BREAK_S, ENDING_S = 3, 4, 7
-- Whoever last hurt a player this shortly before they fell has the kill.
local CREDIT_S = 5

type Life = { health: number, hurt_at: number, is_dead: boolean }

local board = scores.new()
local minds: { [Object]: any } = {}
local lives: { [Object]: Life } = {}
local is_playing = false

local function announce(text: string, seconds: number, color: vector?)
	hud.text("match", text, { y = 0.3, size = 1.8, seconds = seconds, color = color })
end

-- The teams that have someone alive, in `zone` if there is one.
local function standing(zone: Object?): { string }
	local teams: { string } = {}
	for _, player in if zone then zone.inside else world.players do
		local team: string? = if players.number(player) and player.stance ~= "dead" then scores.team_of(player) else nil
		if team and not table.find(teams, team) then
			table.insert(teams, team)
		end
	end
	return teams
end

local function note_death(self: Object, player: Object, life: Life)
	local attacker, is_takedown = players.attacker(player)
	local killer = if players.number(attacker) and world.time - life.hurt_at < CREDIT_S then attacker else nil
	local is_earned = killer ~= nil and scores.team_of(killer) ~= scores.team_of(player)
	scores.note_death(board, player, if is_earned then killer else nil, is_takedown == true)
	if self.properties.goal == "kills" then
		scores.add(board, scores.team_of(killer or player), if is_earned then 1 else -1)
	end
end

local function watch_lives(self: Object)
	for _, player in world.players do
		local health, is_dead = player.health or 0, player.stance == "dead"
		local life = lives[player] or { health = health, hurt_at = -math.huge, is_dead = is_dead }
		-- A fall takes all that is left with no attacker, and so is no fresh hurt.
		local has_fallen = is_dead and not player.grounded and player.velocity.y < -10
		life.hurt_at = if health < life.health and not has_fallen then world.time else life.hurt_at
		if is_dead and not life.is_dead then
			note_death(self, player, life)
		end
		lives[player], life.health, life.is_dead = life, health, is_dead
		players.keep_out(player, self.properties.goal == "last_standing")
	end
end

local function healthiest(): string?
	local sums = scores.new()
	for _, player in world.players do
		scores.add(sums, scores.team_of(player), player.health or 0)
	end
	return (scores.leader(sums))
end

-- Whether the round is over, and who has won it unless it is drawn.
local function judge(self: Object, left_s: number): (boolean, string?)
	local own = self.properties
	if own.goal == "last_standing" then
		local teams = standing()
		return #teams <= 1 or left_s <= 0, if #teams <= 1 then teams[1] else healthiest()
	end
	-- A tie at the end goes on to the next point.
	local leader, points = scores.leader(board)
	return leader ~= nil and (points >= (own.score or math.huge) or left_s <= 0), leader
end

local function count_down(round: number, is_one_of_many: boolean)
	for left_s = COUNTDOWN_S, 1, -1 do
		for _, player in world.players do
			player:hold_still(1.05)
		end
		announce(if is_one_of_many then `Round {round}   {left_s}` else tostring(left_s), 1)
		sound.play("menu_move")
		wait(1)
	end
	for _, player in world.players do
		player:hold_still(0)
		player.health = player.max_health or 0
	end
	announce("Go!", 0.7)
	sound.play("menu_select")
end

local function play_round(self: Object): string?
	local own, began = self.properties, world.time
	table.clear(lives)
	is_playing = true
	while true do
		local dt = wait()
		watch_lives(self)
		local holders = if own.goal == "hold" then standing(self) else {}
		if #holders == 1 then
			scores.add(board, holders[1], dt)
		end
		if own.goal == "hold" then
			local color = if #holders == 1 then scores.color_of(holders[1]) else vector.one
			hud.marker("match zone", self, { label = if #holders > 1 then "Contested" else "Hold", color = color, seconds = 0.2 })
		end
		local limit_s: number = own.seconds or 0
		local left_s = if limit_s > 0 then limit_s - (world.time - began) else math.huge
		scores.show(board, left_s, own.goal ~= "last_standing", (own.rounds or 1) > 1)
		local is_over, winner = judge(self, left_s)
		if is_over then
			is_playing = false
			return winner
		end
	end
end

local function finish(self: Object, winner: string)
	wait(ENDING_S)
	if self.properties.level then
		return game.load_level(tostring(self.properties.level))
	end
	for _, player in world.players do
		if scores.team_of(player) == winner and not players.is_bot(player) then
			return game.win()
		end
	end
	game.lose()
end

local function fill(self: Object)
	while players.count < (self.properties.fill or 0) and players.add_bot() do
	end
end

function on_start(self: Object)
	fill(self)
	self.weight = if self.properties.goal == "hold" then self.properties.pull or 0 else 0
	for round = 1, math.huge do
		while #scores.teams() < 2 do
			announce("Waiting for a rival", 0.3)
			wait(0.2)
		end
		count_down(round, (self.properties.rounds or 1) > 1)
		local winner = play_round(self)
		local is_last = winner ~= nil and scores.win_round(board, winner) >= (self.properties.rounds or 1)
		local heading = if not winner then "A draw" else `{scores.name_of(winner)} wins{if is_last then "" else " the round"}`
		scores.show_table(board, heading, winner, if is_last then ENDING_S else BREAK_S)
		sound.play("pickup")
		if is_last then
			return finish(self, winner :: string)
		end
		wait(BREAK_S)
		table.clear(board.points)
		for _, player in world.players do
			players.respawn(player, true)
		end
	end
end

function on_tick(self: Object)
	fill(self)
	local before = minds
	minds = {}
	for _, player in world.players do
		if players.is_bot(player) and is_playing then
			local zone = if self.properties.goal == "hold" then self else nil
			minds[player] = before[player] or bots.new(player, { skill = self.properties.skill, middle = self.position, zone = zone })
			bots.play(minds[player])
		elseif players.is_bot(player) then
			players.drive(player, vector.zero)
		end
	end
end
