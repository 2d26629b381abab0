-- `Piece_Chest`: opens when it is used, unless it needs a `key` or something else `opens` it, and gives up what it holds.
-- It plays its keyframes if it has any, and otherwise lifts its lid.

local hinges, keys, wires = require("aeolus_hinges"), require("aeolus_keys"), require("aeolus_wires")

local UP = vector.create(0, 1, 0)
local SPACING_M = 0.45

local lids: { Object } = {}

local function eased(share: number): number
	return share * share * (3 - 2 * share)
end

local function lift(self: Object, from_share: number, to_share: number)
	hinges.turn(lids, self.kept.hinges, (self.properties.swing or 0) * (eased(to_share) - eased(from_share)))
end

-- In a row over its front edge, where the player can reach them.
local function bring_out(self: Object)
	local held = {}
	for _, child in self.children do
		if child.kind == "piece" and not child.properties.mass then
			table.insert(held, child)
		end
	end
	local size = self.own_extent
	local spacing_m = math.min(SPACING_M, size.x / math.max(#held, 1))
	for index, it in held do
		local aside = vector.create((index - (#held + 1) / 2) * spacing_m, 0, size.z / 4)
		local middle = self.middle + self:to_world(aside) + UP * (self.extent.y + it.extent.y) / 2 + UP * 0.2
		it:teleport(middle + it.position - it.middle)
	end
end

local function open(self: Object)
	if not self.kept.is_open then
		self.kept.is_open, self.prompt = true, nil
		sound.play("door", self)
		if #lids == 0 then
			pcall(self.play, self, nil, 1)
		end
	end
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	lids = hinges.moving_parts(self) or {}
	if kept.share == nil then
		kept.share, kept.is_shut = 0, true
		keys.note_earlier(self)
	end
	if kept.share == 0 then
		kept.hinges = {}
		for index, lid in lids do
			kept.hinges[index] = hinges.of_lid(self, lid)
		end
	elseif shift then
		lift(self, 0, kept.share)
	end
	self.prompt = if kept.is_open then nil else "open"
end

function on_tick(self: Object, dt: number)
	local kept = self.kept
	if kept.is_open and kept.is_shut then
		local before = kept.share
		kept.share = math.min(before + dt / math.max(self.properties.seconds or 0.7, dt), 1)
		lift(self, before, kept.share)
		if kept.share == 1 then
			kept.is_shut = false
			bring_out(self)
			wires.fire(self)
		end
	end
end

function on_use(self: Object, player: Object)
	local own = self.properties
	local is_unlocked = if own.key then keys.fit(self) else not own.wired
	if is_unlocked then
		open(self)
	else
		hud.of(player).text("chest", own.text or if own.key then "Locked: find the key" else "Locked", { y = 0.68, seconds = 1.5 })
	end
end

function on_message(self: Object, name: string, is_on: boolean?)
	if name == "activate" and is_on ~= false then
		open(self)
	end
end
