--!strict
-- One number for all that scripts hold: tables, the variables of functions, and those of waiting threads.
--
-- Luau walks a table in the order of its keys' addresses. So each value is hashed by itself, with the root that first
-- reaches it and its distance from there, and the hashes are added up.

local host: any, objects: any = ...
local hash, records = host.hash, objects.records

local checksum = {}

-- The generator's state cannot be read, but it follows from these.
local seed: number, draws = host.seed, 0
local own_random: any, own_randomseed = math.random, math.randomseed

function checksum.random(...: number): number
	draws += 1
	return own_random(...)
end

function checksum.randomseed(new: number)
	own_randomseed(new)
	seed, draws = new, 0
end

local function is_a_scripts(source: string?): boolean
	return source ~= nil and string.sub(source, 1, 1) ~= "["
end

-- Calls `take` with the name and the value of all that is directly in `value`.
local function open(value: any, take: (name: any, inside: any) -> ())
	local kind = type(value)
	if kind == "table" then
		for key, field in next, value do
			take(key, field)
		end
		take("metatable", getmetatable(value))
	elseif kind == "function" and is_a_scripts(debug.info((value :: any) :: () -> (), "s")) then
		take("line", debug.info((value :: any) :: () -> (), "l"))
		for index = 1, 255 do
			local captured, name = host.get_upvalue(value, index)
			if name == nil then
				break
			end
			take(name, captured)
		end
	elseif kind == "thread" then
		for level = 0, 200 do
			local source, line = debug.info((value :: any) :: thread, level, "sl")
			if source == nil then
				break
			elseif is_a_scripts(source) then
				take(source, line)
				for index = 1, 255 do
					local variable, name = host.get_local(value, level, index)
					if name == nil then
						break
					end
					take(name, variable)
				end
			end
		end
	elseif typeof(value) == "Place" then
		take(value.position, value.facing)
	end
end

local HOLDS_MORE: { [string]: boolean } = { table = true, ["function"] = true, thread = true, userdata = true }

-- `roots` are lists, in an order that is the same in every run. An object is opened only as a root's `object`.
function checksum.of(roots: { { any } }): number
	local sum: number, seen: { [any]: boolean } = hash(seed, draws), {}
	local number, distance = 0, 0
	local farther: { any } = {}

	local function stand_in(value: any): any
		if not HOLDS_MORE[type(value)] then
			return value
		elseif records[value] and distance > 0 then
			return records[value][2]
		elseif not seen[value] then
			seen[value] = true
			farther[#farther + 1] = value
		end
		return value
	end
	local function take(name: any, value: any)
		sum = (sum + hash(number, distance, stand_in(name), stand_in(value))) % 0x100000000
	end

	for index, root in roots do
		number, distance, farther = index, 0, { root }
		while #farther > 0 do
			local these = farther
			farther = {}
			for _, value in these do
				open(value, take)
			end
			distance += 1
		end
	end
	return sum
end

return checksum
