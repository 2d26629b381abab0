--!strict
-- Carries a script's state over a reload.
--
-- Its state is its globals and those top-level locals that its functions use. Each keeps the value
-- that it has reached, unless the line that first sets it was edited: so `count = 0` goes on
-- counting, while changing `speed = 5` to `speed = 7` takes effect.

local host: any, ordered: any = ...

type Variables = { [string]: { value: any, set: (value: any) -> () } }
export type Snapshot = { [string]: string }

local keep = {}

local function variables_of(environment: { [any]: any }, file: string): Variables
	local variables: Variables, seen = {}, {}
	local function visit(value: any, depth: number)
		if seen[value] then
			return
		elseif type(value) == "table" and depth > 0 then
			seen[value] = true
			for _, field in next, value do
				visit(field, depth - 1)
			end
		elseif type(value) == "function" and debug.info((value :: any) :: () -> (), "s") == file then
			seen[value] = true
			for index = 1, 255 do
				local captured, name = host.get_upvalue(value, index)
				if name == nil then
					break
				end
				-- Several functions may each hold their own copy of one local.
				local earlier = variables[`local {name}`]
				local function set(new: any)
					host.set_upvalue(value, index, new)
					if earlier then
						earlier.set(new)
					end
				end
				variables[`local {name}`] = { value = captured, set = set }
				visit(captured, 1)
			end
		end
	end
	for name, value in next, environment do
		if type(name) == "string" and name ~= "_G" then
			variables[name] = {
				value = value,
				set = function(new: any)
					environment[name] = new
				end,
			}
			visit(value, 1)
		end
	end
	return variables
end

-- Functions, and tables of them, are code and not state.
local function is_code(value: any): boolean
	if type(value) == "table" then
		for _, field in next, value do
			if type(field) == "function" then
				return true
			end
		end
	end
	return type(value) == "function"
end

-- What each variable holds just after the script's top level has run.
function keep.snapshot(environment: { [any]: any }, file: string): Snapshot
	local snapshot = {}
	for name, variable in variables_of(environment, file) do
		if variable.value ~= nil then
			snapshot[name] = if is_code(variable.value) then "code" else ordered.describe(variable.value, 3)
		end
	end
	return snapshot
end

-- Call this before a reload. It returns what to call afterwards, with the new snapshot.
function keep.save(environment: { [any]: any }, file: string, old: Snapshot): (new: Snapshot) -> ()
	local saved = variables_of(environment, file)
	return function(new: Snapshot)
		local fresh = variables_of(environment, file)
		for name, variable in saved do
			if old[name] == new[name] and new[name] ~= "code" then
				if fresh[name] then
					fresh[name].set(variable.value)
				elseif not string.find(name, "^local ") then
					environment[name] = variable.value
				end
			end
		end
	end
end

return keep
