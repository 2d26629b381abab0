--!strict
-- Walks tables in an order that is the same in every run. Luau's own order follows the addresses
-- of keys that are tables or functions, which would make a replay differ from its recording.

local host: any = ...

local ordered = {}

-- The place of each game object in the spawn order.
ordered.ranks = (setmetatable({}, { __mode = "k" }) :: any) :: { [any]: number }

local sorted_keys: (map: { [any]: any }, depth: number) -> { any }

-- Text that tells values apart by what they hold and not by where they are.
local function describe(value: any, depth: number): string
	local kind = type(value)
	if ordered.ranks[value] then
		return string.format("object %020d", ordered.ranks[value])
	elseif kind == "function" then
		local source, line = debug.info((value :: any) :: () -> (), "sl")
		return `function {source}:{line}`
	elseif kind == "table" and depth > 0 then
		local fields = {}
		for key, field in next, value do
			table.insert(fields, `{describe(key, depth - 1)}={describe(field, depth - 1)}`)
		end
		table.sort(fields)
		return `\{{table.concat(fields, ",")}\}`
	elseif kind == "string" or kind == "number" or kind == "boolean" or kind == "vector" then
		return `{kind} {value}`
	end
	return kind
end
ordered.describe = describe

local function is_older(one: any, other: any): boolean
	return ordered.ranks[one] < ordered.ranks[other]
end

-- Numbers, then strings, then objects, then all else by what it and its value hold.
function sorted_keys(map: { [any]: any }, depth: number): { any }
	local keys: { any }, strings, objects, others, by_text = {}, {}, {}, {}, {}
	for key, value in next, map do
		if type(key) == "number" then
			table.insert(keys, key)
		elseif type(key) == "string" then
			table.insert(strings, key)
		elseif ordered.ranks[key] then
			table.insert(objects, key)
		else
			local text = `{describe(key, depth)}={describe(value, depth)}`
			if by_text[text] ~= nil then
				error("two keys of this table are alike, so it has no order that a replay could repeat; keep them in a list", 0)
			end
			by_text[text] = key
			table.insert(others, text)
		end
	end
	table.sort(keys)
	table.sort(strings)
	table.sort(objects, is_older)
	table.sort(others)
	table.move(strings, 1, #strings, #keys + 1, keys)
	table.move(objects, 1, #objects, #keys + 1, keys)
	for _, text in others do
		table.insert(keys, by_text[text])
	end
	return keys
end

local function check_table(map: any, caller: string)
	if type(map) ~= "table" then
		error(`invalid argument #1 to '{caller}' (table expected, got {type(map)})`, 0)
	end
end

-- For a plain list this returns Luau's own `next`, which scripts must not get hold of.
local function walker(map: { [any]: any }): (any, any, any)
	local count = 0
	for key in next, map do
		count += 1
		if key ~= count then
			local keys, at = sorted_keys(map, 2), 0
			return function(): (any, any)
				while at < #keys do
					at += 1
					local value = rawget(map, keys[at])
					if value ~= nil then
						return keys[at], value
					end
				end
				return nil, nil
			end,
				map,
				nil
		end
	end
	return next, map, nil
end

-- The keys of each table that is being walked with `next`, and the place of each.
local walks: { [any]: { keys: { any }, places: { [any]: number } } } = setmetatable({}, { __mode = "k" }) :: any

function ordered.next(map: { [any]: any }, after: any): (any, any)
	check_table(map, "next")
	local walk = walks[map]
	if after == nil or not walk or not walk.places[after] then
		walk = { keys = sorted_keys(map, 2), places = {} }
		for place, key in walk.keys do
			walk.places[key] = place
		end
		walks[map] = walk
	end
	for place = (if after == nil then 0 else walk.places[after] or #walk.keys) + 1, #walk.keys do
		local key = walk.keys[place]
		if rawget(map, key) ~= nil then
			return key, rawget(map, key)
		end
	end
	walks[map] = nil
	return nil, nil
end

function ordered.pairs(map: { [any]: any }): (any, any, any)
	check_table(map, "pairs")
	return ordered.next, map, nil
end

-- What the compiler wraps round the subject of every `for ... in`.
function ordered.iterate(subject: any, state: any, control: any): (any, any, any)
	if subject == ordered.next and type(state) == "table" and control == nil then
		return walker(state)
	elseif type(subject) == "table" and not host.walks_itself(subject) then
		return walker(subject)
	end
	return subject, state, control
end

return ordered
