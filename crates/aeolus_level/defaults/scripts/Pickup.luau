-- `Piece_Health`, `Piece_Ammo`, `Piece_Key` and `Piece_Gem`: taken on touch, but not through a wall.
-- It `gives` health, ammunition or a weapon, and is counted in `game.state.items` under its id and its name.

local walls, wires = require("aeolus_walls"), require("aeolus_wires")

local REACH_M, USUAL_CHEST_M = 1.3, 1.09
-- Out of a helicopter's reach, even on the fastest deck.
local FAR_M = 8
local UP = vector.create(0, 1, 0)

-- From its origin to its middle, in its own axes.
local own_middle = vector.zero
-- The chest that it is shut in.
local container: Object? = nil

-- That of a helicopter, or of someone taller than usual.
local function long_reach_m(player: Object): number
	local chest_m = player.middle.y - player.position.y
	return if player.stance == "fly" then math.huge else REACH_M * chest_m / USUAL_CHEST_M
end

-- From their chest, their eyes or their knees, to its middle or its top.
local function can_reach(self: Object, player: Object, middle: vector): boolean
	-- A rough collision shape may hold it, as that of a table holds what is on the table.
	local hit = world.raycast(middle, UP, 0.001, self)
	local holder = if hit then hit.object else nil
	local ignored = if holder and not holder.health then holder else self
	local chest = player.middle
	local torso = UP * (chest.y - player.position.y) / 2
	for _, from in { chest, chest + torso, chest - torso } do
		for _, to in { middle, middle + UP * self.extent.y / 2 } do
			if not walls.are_between(from, to, ignored) then
				return true
			end
		end
	end
	return false
end

-- Returns whether it was of any use.
local function give(self: Object, player: Object): boolean
	local gives, amount = string.lower(self.properties.gives or ""), self.properties.amount
	if gives == "health" then
		local before = player.health or 0
		player.health = if before > 0 then before + (amount or 50) else before
		return (player.health or 0) > before
	elseif gives == "ammo" then
		local carried = player:settings("weapons")
		for weapon in string.gmatch(if carried then tostring(carried.weapons) else "", "[^,;]+") do
			pcall(player.give, player, weapon, amount)
		end
	elseif gives ~= "" and pcall(player.give, player, gives, amount) then
		player.weapon = gives
	end
	return true
end

function on_start(self: Object)
	own_middle = self:to_local(self.middle - self.position)
	if not self.properties.mass then
		self:draw_spinning(90)
	end
	local parent = self.parent
	local settings = parent and parent:settings("script")
	if settings and string.lower(tostring(settings.script)) == "chest" then
		container, self.visible = parent, false
	end
end

function on_tick(self: Object)
	if container then
		if self.parent == container and container.kept.is_shut then
			return
		end
		container, self.visible = nil, true
	end
	local player = players.nearest(self.position)
	if vector.magnitude(player.middle - self.middle) > FAR_M then
		return players.wait_near(self, FAR_M + vector.magnitude(own_middle))
	end
	-- A script may have moved its deck already, and the player follows later in the tick.
	local middle = self.place.position + self:to_world(own_middle)
	local distance_m = vector.magnitude(player.middle - middle)
	local is_near = distance_m < REACH_M or (distance_m < REACH_M + 2.5 and distance_m < long_reach_m(player))
	if is_near and player.stance ~= "dead" and can_reach(self, player, middle) and give(self, player) then
		local items: { [string]: number } = game.state.items or {}
		-- What was spawned has its id for a name.
		for name in { [string.lower(self.id or "")] = true, [string.lower(self.name)] = true } do
			items[name] = (items[name] or 0) + 1
		end
		game.state.items = items
		sound.play("pickup")
		wires.fire(self)
		if not self.properties.returns then
			return self:destroy()
		end
		self.visible = false
		wait(self.properties.returns)
		self.visible = true
	end
end
