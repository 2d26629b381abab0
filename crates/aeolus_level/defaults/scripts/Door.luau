-- `Piece_Door`: opens for whoever comes near, unless it needs a `key` or something else `opens` it.
-- It plays its keyframes if it has any, and otherwise slides.

local NEAR_M = 2

local is_keyframed = false

local function set_open(self: Object, is_open: boolean)
	if is_open ~= (self.kept.is_open == true) then
		self.kept.is_open = is_open
		sound.play("door", self)
		is_keyframed = pcall(self.play, self, nil, if is_open then 1 else -1)
	end
end

local function watch(self: Object)
	local own, extent, anyone, player = self.properties, self.extent, false, false
	for _, near in world.overlap_sphere(self.kept.middle, math.max(extent.x, extent.z) / 2 + NEAR_M) do
		player = player or near == world.player
		anyone = anyone or player or near.kind == "character"
	end
	local items = game.state.items or {}
	if own.key and player and items[string.lower(own.key)] then
		set_open(self, true)
	elseif not (own.key or own.wired) then
		set_open(self, anyone)
	elseif self.kept.is_closing and not anyone then
		self.kept.is_closing = false
		set_open(self, false)
	elseif player and not self.kept.is_open then
		hud.text("door", own.text or if own.key then "Locked: find the key" else "Locked", { y = 0.68, seconds = 0.3 })
	end
end

-- `share` goes from 0 when it is shut to 1.
local function slide(self: Object, from_share: number, to_share: number)
	local own = self.properties.slide
	local way = if own then vector.cross(vector.create(0, own.x, 0), self.facing) + vector.create(0, own.y, 0) + self.facing * own.z else vector.create(0, 0.95 * self.extent.y, 0)
	self.position += way * (to_share * to_share * (3 - 2 * to_share) - from_share * from_share * (3 - 2 * from_share))
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	if shift and kept.middle then
		kept.middle += shift
		slide(self, 0, kept.share)
	end
	kept.middle, kept.share = kept.middle or self.middle, kept.share or 0
	is_keyframed = kept.share == 0 and kept.is_open == true
	self.blocks_paths = self.properties.key ~= nil or self.properties.wired == true
	world.every(0.1, function()
		watch(self)
	end)
end

function on_tick(self: Object, dt: number)
	local kept = self.kept
	local wanted = if kept.is_open and not is_keyframed then 1 else 0
	if kept.share ~= wanted then
		local most, before = dt / math.max(self.properties.seconds or 0.7, dt), kept.share
		kept.share = if math.abs(wanted - before) <= most then wanted else before + math.sign(wanted - before) * most
		slide(self, before, kept.share)
	end
end

-- It waits to close until nobody is in the way.
function on_message(self: Object, name: string, is_on: boolean?)
	if name == "activate" then
		self.kept.is_closing = is_on == false
		set_open(self, is_on ~= false or self.kept.is_open == true)
	end
end
