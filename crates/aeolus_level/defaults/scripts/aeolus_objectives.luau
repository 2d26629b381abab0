-- The level's objectives, each of which enters itself here.

local objectives = {}
local all: { Object } = {}

function objectives.add(objective: Object)
	if not table.find(all, objective) then
		table.insert(all, objective)
	end
end

-- Whether every one that is needed, and whose `order` is under this, is done.
function objectives.are_done(before: number): boolean
	for _, it in all do
		if it.properties.order < before and not (it.kept.is_done or it.properties.optional) and it.exists then
			return false
		end
	end
	return true
end

-- Leads to the level that the `level` property of `source` names, or else wins the game.
function objectives.end_level(source: Object)
	if source.properties.level then
		game.load_level(tostring(source.properties.level))
	else
		game.win()
	end
end

return objectives
