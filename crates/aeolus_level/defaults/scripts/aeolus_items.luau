-- What the players carry between them, which `game.state.items` counts.

local items = {}

function items.count(name: string): number
	local count = (game.state.items or {})[string.lower(name)]
	return if type(count) == "number" then count else 0
end

local function change(name: string, by: number)
	game.state.items = game.state.items or {}
	game.state.items[string.lower(name)] = math.max(items.count(name) + by, 0)
end

-- A weapon that is no item goes to `player`, if there is one.
function items.give(name: string, count: number?, player: Object?)
	change(name, count or 1)
	if player and not game.item(name) and pcall(player.give, player, name, nil) then
		player.weapon = name
	end
	sound.play("pickup")
end

-- As many as there are, at most. Returns whether that was all of them.
function items.take(name: string, count: number?): boolean
	local has_enough = items.count(name) >= (count or 1)
	change(name, -(count or 1))
	return has_enough
end

return items
