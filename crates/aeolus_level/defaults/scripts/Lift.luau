-- `Piece_Lift`, and any mesh with a `path`: goes to and fro along that path, or up by its `rise`, and waits at each end.
-- If something `opens` it, it starts only then.

local offsets: { vector }, length_m = {}, 0

-- The path is followed from where the lift stands, so its first point need not be exactly there.
local function plan(self: Object)
	local route = world.path(self.properties.path)
	if #route < 2 then
		route = { vector.zero, vector.create(0, if self.properties.path then 0 else self.properties.rise or 4, 0) }
	end
	offsets, length_m = {}, 0
	for index, point in route do
		offsets[index] = point - route[1]
		length_m += vector.magnitude(point - route[math.max(index - 1, 1)])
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

function on_start(self: Object, shift: vector?)
	self.kept.time = self.kept.time or 0
	if shift then
		self.position += self.kept.offset or vector.zero
	end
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
	local pause_s, travel_s = own.pause or 2, length_m / math.max(own.speed or 2, 0.01)
	kept.time += dt
	local phase = kept.time % (2 * (pause_s + travel_s))
	local share = math.clamp((phase - pause_s) / travel_s, 0, 1) - math.clamp((phase - 2 * pause_s - travel_s) / travel_s, 0, 1)
	local offset = offset_at(length_m * share * share * (3 - 2 * share))
	self.position += offset - (kept.offset or vector.zero)
	kept.offset = offset
end

function on_message(self: Object, name: string, is_on: boolean?)
	if name == "activate" then
		self.kept.is_on = is_on ~= false
	end
end
