--!strict
-- Turns values into text without their addresses, which differ from one run to the next. A table, a function, a
-- coroutine or a buffer is given a number when it is first shown, so two of them still never look alike.

local labels = {}

local HAS_ADDRESS: { [string]: boolean } = { table = true, ["function"] = true, thread = true, buffer = true, userdata = true }
local WITH_ADDRESS = "^(%w+): 0x" .. string.rep("%x", 16) .. "$"

local own_tostring, own_format = tostring, string.format :: any
local numbers: { [any]: number } = setmetatable({}, { __mode = "k" }) :: any
local count = 0

function labels.tostring(value: any): string
	local text = own_tostring(value)
	local kind = if HAS_ADDRESS[type(value)] then string.match(text, WITH_ADDRESS) else nil
	if not kind then
		return text
	elseif not numbers[value] then
		count += 1
		numbers[value] = count
	end
	return kind .. ": " .. numbers[value]
end

-- `%*` takes any value, and is what a string in backticks compiles to.
function labels.format(pattern: any, ...: any): string
	local values: any = nil
	for index = 1, select("#", ...) do
		local value = select(index, ...)
		if HAS_ADDRESS[type(value)] and type(pattern) == "string" and string.find(pattern, "%*", 1, true) then
			values = values or table.pack(...)
			values[index] = labels.tostring(value)
		elseif type(value) == "number" and value ~= value then
			-- The sign of a NaN depends on the processor, and `%f` would show it.
			values = values or table.pack(...)
			values[index] = math.abs(value)
		end
	end
	return if values then own_format(pattern, table.unpack(values, 1, values.n)) else own_format(pattern, ...)
end

return labels
