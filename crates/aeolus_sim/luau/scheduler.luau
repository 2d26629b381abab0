--!strict
-- Runs scripts' functions in coroutines, so that each can wait, has a budget, and fails alone.

local host: any, labels: any = ...
local begin, report = host.begin, host.functions["host.report"]

local TICK_S = 1 / host.ticks_per_second
local MOST_PENDING = 100000

-- One object's run of one script.
export type Instance = {
	object: any,
	order: number,
	script: string,
	file: string,
	-- What its memory is counted under.
	category: number,
	environment: { [any]: any },
	-- Stopped by an error, until it is reloaded.
	failed: boolean,
	-- Its object or its script was taken away.
	silenced: boolean,
	-- An `on_tick` is waiting, so no other begins.
	tick_waits: boolean,
	is_loading: boolean,
	-- Its place among those with an `on_tick`.
	slot: number?,
}
type Job = { instance: Instance, thread: thread?, timer: any }

local scheduler = {}
local current: Instance? = nil
local now = 0
local due: { [number]: { Job } } = {}
local pending = 0
-- Those that wait for a player to come near, by their tickets.
local watches: { [number]: Job } = {}
local watch_count, last_ticket = 0, 0

-- What a tick needs of each instance with an `on_tick`, in lists of their own: going through each
-- instance's table would double the cost of a short script.
local slots: { instances: { Instance }, environments: { any }, objects: { any }, categories: { number } } =
	{ instances = {}, environments = {}, objects = {}, categories = {} }
local current_slot = 0
local NO_HANDLERS = table.freeze({})

local function running(): Instance
	return current or slots.instances[current_slot]
end

function scheduler.running_object(): any
	local instance: Instance? = running()
	return instance and instance.object
end

-- Call this after changing `failed`, `silenced` or `tick_waits`.
function scheduler.refresh(instance: Instance)
	local slot = instance.slot
	if slot and slots.instances[slot] == instance then
		local is_held = instance.failed or instance.silenced or instance.tick_waits
		slots.environments[slot] = if is_held then NO_HANDLERS else instance.environment
	end
end

-- Called after each function that a script ran, since that may have set its `on_tick`.
scheduler.after_run = function(_: Instance) end

function scheduler.fail(instance: Instance, file: string, line: number?, text: string)
	instance.failed = true
	scheduler.refresh(instance)
	report(file, line, text)
end

-- The runtime's own chunks, and C functions, have names in brackets.
local function is_runtime(source: string): boolean
	return string.sub(source, 1, 1) == "["
end

local function fail_with(instance: Instance, thread: thread, problem: any)
	-- A table's own `__tostring` is the script's code, which must not run outside its budget.
	local text = if type(problem) == "table" then "the script raised a table as its error" else labels.tostring(problem)
	text = string.match(text, "^(.-)\nstack traceback:") or text
	text = string.gsub(string.gsub(text, "runtime error: ", "") :: string, "^bad argument", "argument") :: string
	local file: string?, line: number? = nil, nil
	for level = 0, 30 do
		local source, at = debug.info(thread, level, "sl")
		if source and not is_runtime(source) then
			file, line = source, at
			break
		end
	end
	local named_file, named_line, rest = string.match(text, "^(.-):(%d+): (.*)$")
	if named_file and rest and (string.find(string.lower(named_file), "%.luau?$") or string.find(named_file, "%.yarn$")) then
		file, line, text = named_file, tonumber(named_line), rest
	elseif named_file and rest and is_runtime(named_file) then
		text = rest
	end
	if string.find(text, "stack overflow") then
		text = "stack overflow; look for a function that calls itself without end"
	elseif string.find(text, "not enough memory") then
		text = "the script ran out of memory; look for a table or a string that grows without end"
		table.clear(instance.environment)
	end
	scheduler.fail(instance, file or instance.file, line, text)
	coroutine.close(thread)
	-- The collector paces itself by the clock, so garbage left here might or might not starve the next script.
	if gcinfo() * 1024 > host.memory_bytes / 4 then
		host.functions["host.collect"]()
	end
end

local function resume(instance: Instance, thread: thread, ...: any): boolean
	current = instance
	begin(instance.category, thread)
	local succeeded, problem = coroutine.resume(thread, ...)
	if not succeeded then
		fail_with(instance, thread, problem)
	end
	scheduler.after_run(instance)
	current = nil
	return succeeded
end

-- Calls one of a script's functions, if it is a function. Returns whether it did not fail.
function scheduler.run(instance: Instance, body: any, ...: any): boolean
	return not instance.failed and (type(body) ~= "function" or resume(instance, coroutine.create(body), ...))
end

local function check_room()
	if pending >= MOST_PENDING then
		error(`over {MOST_PENDING} timers and waits are pending; cancel some, or start fewer`, 0)
	end
end

local function schedule(seconds: any, job: Job)
	if type(seconds) ~= "number" or seconds ~= seconds then
		error(`expected a number of seconds, but got {if seconds ~= seconds then "NaN" else type(seconds)}`, 0)
	end
	check_room()
	local tick = now + math.max(1, math.ceil(seconds / TICK_S - 1e-6))
	due[tick] = due[tick] or {}
	table.insert(due[tick], job)
	pending += 1
end

local function own_job(): Job
	local instance = running()
	if instance.is_loading then
		error("`wait` only works inside a function such as `on_start`; move it there", 0)
	end
	return { instance = instance, thread = coroutine.running() }
end

function scheduler.wait(seconds: number?): number
	local from = now
	schedule(if seconds == nil then 0 else seconds, own_job())
	coroutine.yield()
	return (now - from) * TICK_S
end

function scheduler.wait_near(object: any, metres: number)
	local job = own_job()
	check_room()
	host.functions["host.watch"](object, metres, last_ticket + 1)
	last_ticket, watch_count, pending = last_ticket + 1, watch_count + 1, pending + 1
	watches[last_ticket] = job
	coroutine.yield()
end

function scheduler.start_timer(seconds: number, callback: any, repeats: boolean): any
	if type(callback) ~= "function" then
		error(`expected a function to call, but got {type(callback)}`, 0)
	end
	local instance = running()
	-- A reload runs the top level again, which starts its timers afresh.
	local timer = { seconds = seconds, callback = callback, repeats = repeats, from_top_level = instance.is_loading }
	schedule(seconds, { instance = instance, timer = timer })
	return table.freeze({
		cancel = function()
			timer.callback = nil :: any
		end,
	})
end

-- Drops an instance's waits and timers, or only the timers that its top level started.
function scheduler.cancel(instance: Instance, only_top_level: boolean)
	for _, jobs in due do
		for _, job in jobs do
			if job.instance == instance and (not only_top_level or (job.timer and job.timer.from_top_level)) then
				job.thread, job.timer = nil, nil
			end
		end
	end
	for _, job in watches do
		if job.instance == instance and not only_top_level then
			job.thread = nil
		end
	end
	instance.tick_waits = instance.tick_waits and only_top_level
end

local function make_approached_due()
	local tickets: { number }? = host.functions["host.take_approached"]()
	if not tickets then
		return
	end
	due[now] = due[now] or {}
	for _, ticket in tickets do
		table.insert(due[now], watches[ticket])
		watches[ticket] = nil
	end
	watch_count -= #tickets
end

function scheduler.run_due()
	if watch_count > 0 then
		make_approached_due()
	end
	local jobs = due[now]
	if not jobs then
		return
	end
	due[now] = nil
	pending -= #jobs
	for _, job in jobs do
		local instance, thread, timer = job.instance, job.thread, job.timer
		if instance.failed or instance.silenced then
			continue
		elseif thread and coroutine.status(thread) == "suspended" then
			resume(instance, thread)
		elseif timer and timer.callback then
			if timer.repeats then
				schedule(timer.seconds, job)
			end
			scheduler.run(instance, timer.callback)
		end
	end
end

local function sorted_keys(map: { [number]: any }): { number }
	local keys = {}
	for key in map do
		table.insert(keys, key)
	end
	table.sort(keys)
	return keys
end

-- Adds each wait and timer, in the order in which they are due.
function scheduler.list_state(list: { { any } })
	for _, tick in sorted_keys(due) do
		for _, job in due[tick] do
			table.insert(list, { tick, job.instance.order, job.thread or job.timer } :: { any })
		end
	end
	for _, ticket in sorted_keys(watches) do
		table.insert(list, { watches[ticket].instance.order, watches[ticket].thread } :: { any })
	end
end

-- Whether no tick has anything to do here, until a script runs for some other reason.
function scheduler.is_idle(): boolean
	return pending == 0 and #slots.instances == 0
end

function scheduler.set_time(tick: number)
	now = tick
end

-- One coroutine goes down the list, and is only replaced when a script waits or fails in it.
local walker: thread? = nil
local first_slot = 1

local function walk()
	local own = coroutine.running()
	while true do
		local environments, objects, categories = slots.environments, slots.objects, slots.categories
		for slot = first_slot, #environments do
			local on_tick: ((object: any, dt: number) -> ())? = environments[slot].on_tick
			if on_tick then
				current_slot = slot
				begin(categories[slot])
				on_tick(objects[slot], TICK_S)
				if walker ~= own then
					local instance = current :: Instance
					instance.tick_waits = false
					scheduler.refresh(instance)
					return
				end
			end
		end
		current_slot = 0
		coroutine.yield()
	end
end

-- Says which instances have an `on_tick`, in the order of their turns.
function scheduler.set_tickers(instances: { Instance })
	slots = { instances = instances, environments = {}, objects = {}, categories = {} }
	for slot, instance in instances do
		instance.slot, slots.objects[slot], slots.categories[slot] = slot, instance.object, instance.category
		scheduler.refresh(instance)
	end
end

function scheduler.tick_all()
	first_slot = 1
	while first_slot <= #slots.instances do
		local thread = walker or coroutine.create(walk)
		walker = thread
		begin(0, thread)
		local succeeded, problem = coroutine.resume(thread)
		local interrupted = slots.instances[current_slot]
		first_slot, current_slot = current_slot + 1, 0
		if not interrupted then
			walker = if succeeded then walker else nil
			return
		end
		walker = nil
		if succeeded then
			interrupted.tick_waits = true
			scheduler.refresh(interrupted)
		else
			fail_with(interrupted, thread, problem)
		end
	end
end

return scheduler
