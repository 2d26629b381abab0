-- `Piece_Spawner`: sends in `count` of what it `spawns`, once the player is in `range` or something `opens` it.
-- When all of them are gone, it fires its own wires and is gone too.

local walls, wires = require("aeolus_walls"), require("aeolus_wires")

local UP = vector.create(0, 1, 0)

-- Each comes a little way from the last, but never beyond a wall or over a drop.
local function next_place(self: Object): vector
	local here, made = self.position, self.kept.made
	local has_floor = world.raycast(here + UP * 0.5, -UP, 2) ~= nil
	for turn = made, made + 7 do
		local way = vector.create(math.sin(turn * 2.4), 0, math.cos(turn * 2.4))
		local place = here + way * math.min(made, 0.7)
		local is_walled_off = walls.are_between(here + UP, place + UP + way * 0.3, self)
		if made == 0 or not (is_walled_off or (has_floor and not world.raycast(place + UP * 0.5, -UP, 2))) then
			return place
		end
	end
	return here
end

local function step(self: Object)
	local own, kept, alive = self.properties, self.kept, {}
	for _, it in kept.alive do
		if it.exists then
			table.insert(alive, it)
		end
	end
	kept.alive = alive
	kept.is_on = kept.is_on or (not own.wired and vector.magnitude(players.nearest(self.position).position - self.position) < (own.range or 20))
	kept.wait_s -= 0.25
	if kept.made >= (own.count or 3) and #alive == 0 then
		wires.fire(self)
		self:kill()
	elseif kept.is_on and kept.made < (own.count or 3) and #alive < (own.most or 3) and kept.wait_s <= 0 then
		local place = next_place(self)
		-- `aeolus check` has warned if there is no such thing.
		local is_made, made = pcall(world.spawn, own.spawns, place)
		if is_made then
			made.facing = self.facing
			made:send("activate", true)
			particles.play("dust", place, 2)
			table.insert(alive, made)
		end
		kept.made, kept.wait_s = kept.made + 1, own.every or 3
	end
end

function on_start(self: Object)
	local kept = self.kept
	kept.made, kept.alive, kept.wait_s = kept.made or 0, kept.alive or {}, kept.wait_s or 0
	world.every(0.25, function()
		step(self)
	end)
end

function on_message(self: Object, name: string, is_on: boolean?, source: Object?)
	if name == "activate" then
		wires.note(self, is_on, source)
		self.kept.is_on = is_on ~= false
	end
end
