-- `Piece_Door`: opens for whoever comes to it, unless it needs a `key` or something else `opens` it.
-- It plays its keyframes if it has any, and otherwise swings or slides. It never closes on anyone.

local doorway = require("aeolus_doorway")
local hinges, keys, wires = require("aeolus_hinges"), require("aeolus_keys"), require("aeolus_wires")

local is_keyframed = false
local shape: any = nil
-- The parts that move, unless all of it does.
local leaves: { Object }? = nil
-- Whether it rises through a floor, and whether that hides it.
local has_floor_above, is_roofed = false, false
-- Its parts that were solid, and those that were seen, while they are not.
local ghosts: { Object }? = nil
local hidden: { Object }? = nil
local share_before = 0

local function eased(share: number): number
	return share * share * (3 - 2 * share)
end

local function shut_middle(self: Object): vector
	if leaves then
		return self.place.position + self:to_world(shape.middle)
	elseif self.kept.shut_at then
		return self.kept.shut_at.position
	elseif is_keyframed then
		local home = self.home
		return home.position + home:to_world(shape.middle)
	end
	return self.place.position + self:to_world(shape.middle - shape.slide * eased(self.kept.share))
end

local function parts_of(object: Object, parts: { Object }): { Object }
	table.insert(parts, object)
	for _, child in object.children do
		if child.kind ~= "character" and not child.properties.mass then
			parts_of(child, parts)
		end
	end
	return parts
end

local function look_above(self: Object)
	local middle = shut_middle(self)
	has_floor_above = not (is_keyframed or self.properties.swing) and doorway.has_floor_above(self, shape, middle, 0.15)
	is_roofed = has_floor_above and select(2, doorway.has_floor_above(self, shape, middle, 1))
end

-- Does `change` to each part, and returns those of which it says that it did.
local function change_parts(self: Object, change: (Object) -> boolean): { Object }
	local changed, parts = {}, {}
	for _, moving in leaves or { self } do
		parts = if moving.exists then parts_of(moving, parts) else parts
	end
	for _, part in parts do
		if change(part) then
			table.insert(changed, part)
		end
	end
	return changed
end

local function set_ghost(self: Object, is_ghost: boolean)
	if is_ghost and not ghosts then
		ghosts = change_parts(self, function(part: Object): boolean
			local is_solid = part:settings("body") ~= nil
			if is_solid then
				part:detach("body")
			end
			return is_solid
		end)
	elseif ghosts and not is_ghost then
		for _, part in ghosts do
			if part.exists then
				part:attach("body")
			end
		end
		ghosts = nil
	end
end

local function set_hidden(self: Object, is_hidden: boolean)
	if is_hidden and not hidden then
		hidden = change_parts(self, function(part: Object): boolean
			local was_seen = part.visible
			part.visible = false
			return was_seen
		end)
	elseif hidden and not is_hidden then
		for _, part in hidden do
			if part.exists then
				part.visible = true
			end
		end
		hidden = nil
	end
end

-- What has gone into the ceiling or a wall must not stand in the room beyond, or shove whoever is there.
local function keep_out_of_other_rooms(self: Object)
	local share = self.kept.share
	local is_out = if is_keyframed then share > 0 or self.kept.is_open or self.playing else share > 0 and not self.properties.swing
	local slid = leaves and shape.slide * eased(share)
	set_ghost(self, is_out and ((share == 1 and has_floor_above) or doorway.intrudes(self, shape, shut_middle(self), slid)))
	set_hidden(self, share == 1 and is_roofed)
end

-- While it is shut. It opens away from `visitor`, unless it has one way.
local function find_hinges(self: Object, visitor: Object)
	local kept, way = self.kept, self.properties.swing_to
	kept.shut_at = nil
	local middle, ahead = shut_middle(self), self:to_world(shape.ahead)
	local is_back = if way == "ahead" or way == "back" then way == "back" else vector.dot(middle - visitor.middle, ahead) < 0
	kept.hinges, kept.shut_at = {}, if leaves then nil else self.place:at(middle)
	for index, leaf in leaves or { self } do
		local pair = if leaves and #leaves > 1 then middle else nil
		if leaf.exists then
			kept.hinges[index] = if shape.is_hatch then hinges.of_lid(self, leaf) else hinges.of_leaf(self, leaf, pair, if is_back then -ahead else ahead)
		end
	end
end

local function set_open(self: Object, is_open: boolean, visitor: Object?)
	local kept = self.kept
	if is_open ~= (kept.is_open == true) then
		kept.is_open = is_open
		sound.play("door", self)
		is_keyframed = not leaves and pcall(self.play, self, nil, if is_open then 1 else -1)
		if kept.share == 0 then
			shape = doorway.measure(self, kept.up, leaves)
			if self.properties.swing and not is_keyframed then
				find_hinges(self, visitor or players.nearest(self.position))
			end
			look_above(self)
			keep_out_of_other_rooms(self)
		end
	end
end

local function back_off(self: Object)
	self.kept.is_closing = true
	set_open(self, true)
end

local function watch(self: Object)
	local own, kept = self.properties, self.kept
	if is_keyframed or kept.share > 0 then
		keep_out_of_other_rooms(self)
	end
	local anyone, player, visitor = doorway.visitors(self, shape, shut_middle(self))
	if own.key and player and keys.fit(self) then
		set_open(self, true)
	elseif not (own.key or own.wired) then
		set_open(self, anyone, visitor)
	elseif kept.is_closing and not anyone then
		kept.is_closing = false
		set_open(self, false)
	elseif anyone and ghosts and not kept.is_open then
		back_off(self)
	elseif player and not kept.is_open then
		hud.of(player).text("door", own.text or if own.key then "Locked: find the key" else "Locked", { y = 0.68, seconds = 0.3 })
	end
end

-- A share goes from 0 when it is shut to 1.
local function move(self: Object, from_share: number, to_share: number)
	local step, swing = eased(to_share) - eased(from_share), self.properties.swing
	if swing and self.kept.hinges then
		return hinges.turn(leaves or { self }, self.kept.hinges, swing * step)
	end
	for _, moving in leaves or { self } do
		if moving.exists then
			moving.position += self:to_world(shape.slide) * step
		end
	end
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	if kept.share == nil then
		kept.share = 0
		keys.note_earlier(self)
	end
	leaves = hinges.moving_parts(self)
	kept.up = if shift or not kept.up then doorway.up_axis(self) else kept.up
	shape, is_keyframed = doorway.measure(self, kept.up, leaves), kept.share == 0 and kept.is_open == true and not kept.hinges and not leaves
	if shift then
		kept.shut_at = kept.shut_at and self.place:at(self.middle)
		move(self, 0, kept.share)
	end
	if kept.share > 0 then
		look_above(self)
	end
	self.blocks_paths = self.properties.key ~= nil or self.properties.wired == true
	self.gives_way = true
	world.every(0.1, function()
		watch(self)
	end)
end

function on_tick(self: Object, dt: number)
	local kept = self.kept
	local wanted = if kept.is_open and not is_keyframed then 1 else 0
	share_before = kept.share
	if share_before ~= wanted then
		local most = dt / math.max(self.properties.seconds or 0.7, dt)
		kept.share = if math.abs(wanted - share_before) <= most then wanted else share_before + math.sign(wanted - share_before) * most
		move(self, share_before, kept.share)
		keep_out_of_other_rooms(self)
	end
end

-- This tick's move has been taken back.
function on_blocked(self: Object)
	self.kept.share = share_before
	if not self.kept.is_open then
		back_off(self)
	end
end

-- It waits to close until nobody is in the way.
function on_message(self: Object, name: string, is_on: boolean?, source: Object?)
	if name == "activate" then
		wires.note(self, is_on, source)
		self.kept.is_closing = is_on == false
		set_open(self, is_on ~= false or self.kept.is_open == true)
	end
end
