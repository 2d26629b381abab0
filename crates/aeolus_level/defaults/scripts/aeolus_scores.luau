-- A match's points, and what is shown of them.

local NEWS_S = 4
local NEWS_LINES = 3

type Record = { kills: number, deaths: number, takedowns: number }
export type Board = { points: { [string]: number }, rounds: { [string]: number }, records: { [number]: Record }, news: number, shown: { [string]: string } }

local scores = {}

function scores.new(): Board
	return { points = {}, rounds = {}, records = {}, news = 0, shown = {} }
end

function scores.team_of(player: Object): string
	return players.team(player) or ""
end

function scores.teams(): { string }
	local teams = {}
	for _, player in world.players do
		if not table.find(teams, scores.team_of(player)) then
			table.insert(teams, scores.team_of(player))
		end
	end
	return teams
end

local function members(team: string): { Object }
	local found = {}
	for _, player in world.players do
		if scores.team_of(player) == team then
			table.insert(found, player)
		end
	end
	return found
end

local function player_name(player: Object): string
	return `{if players.is_bot(player) then "Bot" else "Player"} {players.number(player)}`
end

-- A team of one goes by its player.
function scores.name_of(team: string): string
	local all = members(team)
	return if #all == 1 then player_name(all[1]) else string.upper(string.sub(team, 1, 1)) .. string.sub(team, 2)
end

function scores.color_of(team: string): vector
	local first = members(team)[1]
	return if first then players.color(first) else vector.one
end

function scores.add(board: Board, team: string, points: number)
	board.points[team] = math.max((board.points[team] or 0) + points, 0)
end

-- Returns how many the team has won now.
function scores.win_round(board: Board, team: string): number
	board.rounds[team] = (board.rounds[team] or 0) + 1
	return board.rounds[team]
end

-- The team that is ahead, unless there is a tie, and its points.
function scores.leader(board: Board): (string?, number)
	local leader: string?, most = nil, -1
	for _, team in scores.teams() do
		local points = board.points[team] or 0
		if points >= most then
			leader, most = if points > most then team else nil, points
		end
	end
	return leader, most
end

local function record_of(board: Board, player: Object): Record
	local number = players.number(player) or 0
	board.records[number] = board.records[number] or { kills = 0, deaths = 0, takedowns = 0 }
	return board.records[number]
end

function scores.note_death(board: Board, player: Object, killer: Object?, is_takedown: boolean)
	record_of(board, player).deaths += 1
	local text = `{player_name(player)} died`
	if killer then
		record_of(board, killer).kills += 1
		record_of(board, killer).takedowns += if is_takedown then 1 else 0
		text = `{player_name(killer)} {if is_takedown then "took down" else "beat"} {player_name(player)}`
	end
	board.news = board.news % NEWS_LINES + 1
	local settings: any = { x = 1, y = 0.05 + 0.06 * board.news, size = 0.75, color = players.color(killer or player), seconds = NEWS_S }
	hud.text(`match news {board.news}`, text, settings)
end

local function put(board: Board, id: string, text: string?, settings: any)
	if board.shown[id] ~= text then
		board.shown[id] = text :: string
		if text then
			hud.text(id, text, settings)
		else
			hud.hide(id)
		end
	end
end

-- The clock, and a line for each team.
function scores.show(board: Board, left_s: number, has_points: boolean, has_rounds: boolean)
	local whole_s = math.ceil(left_s)
	local clock = if left_s <= 0 then "Next point wins" else left_s < math.huge and string.format("%d:%02d", whole_s // 60, whole_s % 60)
	put(board, "match clock", clock or nil, { size = 0.9 })
	local teams = scores.teams()
	for index = 1, 8 do
		local team = teams[index]
		local points = if team and has_points then `   {math.floor(board.points[team] or 0)}` else ""
		local stars = if team and has_rounds then "  " .. string.rep("★", board.rounds[team] or 0) else ""
		local text = team and scores.name_of(team) .. points .. stars
		put(board, `match team {index}`, text, { x = 0, y = 0.058 * (index - 1), size = 0.8, color = team and scores.color_of(team) })
	end
end

-- Each player's kills and deaths, best first.
function scores.show_table(board: Board, heading: string, winner: string?, seconds: number)
	local ranked = world.players
	local function rank(player: Object): number
		local record = record_of(board, player)
		return 1e6 * record.kills - 1e3 * record.deaths - (players.number(player) or 0)
	end
	table.sort(ranked, function(a: Object, b: Object): boolean
		return rank(a) > rank(b)
	end)
	hud.text("match", heading, { y = 0.2, size = 1.8, seconds = seconds, color = if winner then scores.color_of(winner) else nil })
	for index, player in ranked do
		local record = record_of(board, player)
		local text = `{player_name(player)}     kills {record.kills}     takedowns {record.takedowns}     deaths {record.deaths}`
		hud.text(`match row {index}`, text, { y = 0.27 + 0.072 * index, color = players.color(player), seconds = seconds })
	end
end

return scores
