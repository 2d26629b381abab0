--!strict
-- Game objects as scripts hold them, and tables such as `world` and `game`.
--
-- An object is a plain table, so that fields of a script's own cost nothing. The game's fields and
-- methods come from Rust through its metatable.

local host: any, ordered: any = ...

-- An object's place in the spawn order, its name, and its properties and what it keeps once they are asked for.
type Record = { any }

local objects = {}
local records: { [any]: Record } = setmetatable({}, { __mode = "k" }) :: any
local by_order: { [number]: any } = {}
objects.records = records

-- The entries of one of Rust's lists whose path starts with `owner`.
local function members(list: { [string]: any }, owner: string): { [string]: any }
	local found = {}
	for path, member in list do
		local own, name = string.match(path, "^(.-)%.(.*)$")
		if own == owner and name then
			found[name] = member
		end
	end
	return found
end

objects.host = members(host.functions, "host")
objects.methods = members(host.functions, "object")
objects.getters = members(host.getters, "object")
local methods, getters, setters = objects.methods, objects.getters, members(host.setters, "object")

local any_letter_case = table.freeze({
	__index = function(properties: any, name: any): any
		return if type(name) == "string" then rawget(properties, string.lower(name)) else nil
	end,
})

function getters.name(object: any): string
	return records[object][2]
end

function getters.properties(object: any): any
	local record = records[object]
	record[3] = record[3] or setmetatable(objects.host.properties(object), any_letter_case)
	return record[3]
end

function getters.kept(object: any): any
	local record = records[object]
	record[4] = record[4] or {}
	return record[4]
end

-- What each object keeps, by its place in the spawn order.
function objects.all_kept(): { [number]: any }
	local all = {}
	for order, object in by_order do
		all[order] = records[object][4]
	end
	return all
end

-- Adds each object that scripts have written to, with its `properties` and its `kept`, in spawn order.
function objects.list_state(list: { { any } })
	local orders = {}
	for order, object in by_order do
		if next(object) ~= nil or records[object][3] or records[object][4] then
			table.insert(orders, order)
		end
	end
	table.sort(orders)
	for _, order in orders do
		local object = by_order[order]
		table.insert(list, { order, object, records[object][3], records[object][4] } :: { any })
	end
end

local object_meta = table.freeze({
	__metatable = "object",
	__tostring = getters.name,
	__index = function(object: any, key: any): any
		local getter: ((object: any) -> any)? = getters[key]
		return if getter then getter(object) else methods[key]
	end,
	__newindex = function(object: any, key: any, value: any)
		if setters[key] then
			setters[key](object, value)
		elseif getters[key] or methods[key] then
			error(`an object's \`{key}\` cannot be set; use another name for a field of your own`, 0)
		else
			rawset(object, key, value)
		end
	end,
})

-- The one table that stands for this object.
function objects.handle(order: number, name: string): any
	local object = by_order[order]
	if not object then
		object = setmetatable({}, object_meta)
		by_order[order], records[object], ordered.ranks[object] = object, { order, name }, order
	end
	return object
end

function objects.forget(order: number)
	by_order[order] = nil
end

-- In place, since a script may have kept the table.
function objects.refresh_properties(order: number)
	local object = by_order[order]
	local properties = object and records[object][3]
	if properties and object.exists then
		for name in table.clone(properties) do
			properties[name] = nil
		end
		for name, value in objects.host.properties(object) do
			properties[name] = value
		end
	end
end

-- `address` is called before each use of a member.
local function addressed(functions: { [string]: any }, values: { [string]: any }, address: (() -> ())?): any
	local library: any = table.clone(functions)
	for name, member in if address then functions else {} do
		library[name] = function(...: any): ...any
			(address :: any)()
			return member(...)
		end
	end
	local meta = {
		__index = function(_: any, key: any): any
			if values[key] and address then
				address()
			end
			return if values[key] then values[key]() else nil
		end,
	}
	return setmetatable(library, table.freeze(meta))
end

-- A global such as `world`, with Rust's members and `own` ones. Also returns the members' names.
-- With `running_object` it is one that each player has: in a player's own script it is theirs, and `of` gives anyone's.
function objects.library(owner: string, own: { [string]: any }, running_object: (() -> any)?): (any, { string })
	local functions, values, names = members(host.functions, owner), members(host.getters, owner), {}
	for name, member in own do
		functions[name] = member
	end
	local library = addressed(functions, values, running_object and function()
		objects.host.address(running_object(), false)
	end)
	if running_object then
		local by_player: { [any]: any } = {}
		library.of = function(player: any): any
			objects.host.address(player or error(`expected a player, like \`{owner}.of(world.player)\``, 0), true)
			by_player[player] = by_player[player]
				or (table :: any).freeze(addressed(functions, values, function()
					objects.host.address(player, true)
				end))
			return by_player[player]
		end
	end
	for _, group in { library, values } do
		for name in group do
			table.insert(names, `{owner}.{name}`)
		end
	end
	return (table :: any).freeze(library), names
end

return objects
