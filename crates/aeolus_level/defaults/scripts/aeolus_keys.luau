-- Whether the player has the `key` of a door or a chest.

local keys = {}

local function held(lock: Object): number
	return (game.state.items or {})[string.lower(lock.properties.key)] or 0
end

local function has_own_key(lock: Object): boolean
	for _, it in world.find_all(lock.properties.key) do
		if it:settings("script") and it.properties.key == nil then
			return true
		end
	end
	for _, spawner in world.find_all("Spawner") do
		if string.lower(spawner.properties.spawns or "") == string.lower(lock.properties.key) then
			return true
		end
	end
	return false
end

-- Call it once, as the level begins.
function keys.note_earlier(lock: Object)
	lock.kept.earlier_keys = if lock.properties.key then held(lock) else nil
end

-- Keys from earlier levels do not fit, if this level has its own of that name.
function keys.fit(lock: Object): boolean
	local kept = lock.kept
	local earlier = kept.earlier_keys or 0
	kept.has_own_key = kept.has_own_key or (earlier > 0 and has_own_key(lock))
	return held(lock) > (if kept.has_own_key then earlier else 0)
end

return keys
