-- `Piece_Lift`, and any mesh with a `path`: goes to and fro along that path, or up by its `rise`, and waits at each end.
-- If something `opens` it, it starts only then. It turns back rather than squeeze anyone.

local wires = require("aeolus_wires")

-- In the axes of what it hangs from.
local offsets: { vector }, length_m = {}, 0
local time_before, offset_before = 0, vector.zero

local function to_local(self: Object, direction: vector): vector
	local parent = self.parent
	return if parent then parent:to_local(direction) else direction
end

local function move_by(self: Object, offset: vector)
	if offset ~= vector.zero then
		local parent = self.parent
		self.position += if parent then parent:to_world(offset) else offset
	end
end

-- The path is followed from where the lift stands, so its first point need not be exactly there.
local function plan(self: Object)
	local route, planned = world.path(self.properties.path), { vector.zero }
	for index = 2, #route do
		planned[index] = to_local(self, route[index] - route[1])
	end
	if #route < 2 then
		planned[2] = self.kept.up * (if self.properties.path then 0 else self.properties.rise or 4)
	end
	-- On a deck that is far out, the same path rounds differently each time.
	local is_same = #planned == #offsets
	for index = 1, #planned do
		is_same = is_same and vector.magnitude(planned[index] - offsets[index]) < 0.005
	end
	if not is_same then
		offsets, length_m = planned, 0
		for index = 2, #offsets do
			length_m += vector.magnitude(offsets[index] - offsets[index - 1])
		end
	end
end

local function offset_at(along_m: number): vector
	for index = 2, #offsets do
		local leg_m = vector.magnitude(offsets[index] - offsets[index - 1])
		if along_m < leg_m then
			return offsets[index - 1] + (offsets[index] - offsets[index - 1]) * (along_m / leg_m)
		end
		along_m -= leg_m
	end
	return offsets[#offsets]
end

local function timetable(self: Object): (number, number)
	return self.properties.pause or 2, length_m / math.max(self.properties.speed or 2, 0.01)
end

function on_start(self: Object, shift: vector?)
	local kept = self.kept
	if not kept.up then
		-- A saved game of format 1 or 2 has the offset in the world's axes.
		kept.up, kept.offset = to_local(self, vector.create(0, 1, 0)), to_local(self, kept.offset or vector.zero)
	end
	kept.time = kept.time or 0
	if shift then
		move_by(self, kept.offset)
	end
	self.gives_way = true
	plan(self)
	world.every(1, function()
		plan(self)
	end)
end

function on_tick(self: Object, dt: number)
	local own, kept = self.properties, self.kept
	if length_m == 0 or not (if kept.is_on == nil then not own.wired else kept.is_on) then
		return
	end
	local pause_s, travel_s = timetable(self)
	time_before, offset_before = kept.time, kept.offset
	kept.time += dt
	local phase = kept.time % (2 * (pause_s + travel_s))
	local share = math.clamp((phase - pause_s) / travel_s, 0, 1) - math.clamp((phase - 2 * pause_s - travel_s) / travel_s, 0, 1)
	local offset = offset_at(length_m * share * share * (3 - 2 * share))
	move_by(self, offset - kept.offset)
	kept.offset = offset
end

-- This tick's move has been taken back. It goes on from the moment at which it would pass here the other way.
function on_blocked(self: Object)
	local pause_s, travel_s = timetable(self)
	local round_s = 2 * (pause_s + travel_s)
	self.kept.time, self.kept.offset = (round_s + pause_s - time_before % round_s) % round_s, offset_before
end

function on_message(self: Object, name: string, is_on: boolean?, source: Object?)
	if name == "activate" then
		wires.note(self, is_on, source)
		self.kept.is_on = is_on ~= false
	end
end
