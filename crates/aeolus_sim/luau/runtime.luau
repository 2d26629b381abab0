--!strict
-- The sandbox that scripts see, each object's instance of its script, and what Rust calls.

local host: any, ordered: any, labels: any, keep: any, objects: any, scheduler: any, checksum: any = ...
local services = objects.host

local MOST_MESSAGES = 100000
local TICKS_BETWEEN_WEIGHINGS = 30
-- These run beside an object's own script, and take their turns just after it.
local TALKER, ITEM_USER = 0.25, 0.5

local runtime = {}
local by_order: { [number]: any } = {}
local tickers_have_changed: boolean = false
local unstarted: { any } = {}
local messages: { any } = {}
local modules: { [string]: any } = {}
local categories: { [string]: number }, category_count = {}, 0
-- How far the editor has moved each object since the checkpoint that it was restored from, until it starts.
local shifts: { [any]: vector } = {}

local function instances(): { any }
	local list = {}
	for _, instance in by_order do
		table.insert(list, instance)
	end
	table.sort(list, function(a: any, b: any)
		return a.order < b.order
	end)
	return list
end

function scheduler.after_run(instance: any)
	local ticks = rawget(instance.environment, "on_tick") ~= nil
	if instance.ticks ~= ticks then
		instance.ticks, tickers_have_changed = ticks, true
	end
	local vets = rawget(instance.environment, "before_damage") ~= nil or nil
	if instance.vets ~= vets then
		instance.vets = vets
		services.vet_damage(instance.object, vets == true)
	end
end

local function call(instance: any, handler: string, ...: any)
	scheduler.run(instance, rawget(instance.environment, handler), instance.object, ...)
end

function objects.methods.send(object: any, name: any, ...: any)
	if not objects.records[object] or type(name) ~= "string" then
		error('expected a message\'s name, like `other:send("open")`', 0)
	elseif not object.exists then
		error(`\`{object.name}\` has been destroyed; check its \`exists\` first`, 0)
	elseif #messages >= MOST_MESSAGES then
		error(`over {MOST_MESSAGES} messages were sent in one tick; look for two scripts that answer each other`, 0)
	end
	table.insert(messages, table.pack(objects.records[object][1], name, ...))
end

-- With no clip to go by it is a plain timer, so that missing art stops nothing.
function objects.methods.at_clip_time(object: any, seconds: any, callback: any): any
	local progress = objects.host.clip_progress
	local serial, last, length, is_backward = progress(object)
	if not serial or type(seconds) ~= "number" or seconds ~= seconds or type(callback) ~= "function" then
		return scheduler.start_timer(seconds, callback, false)
	end
	local function played(time: number): number
		return if is_backward then length - time else time
	end
	local wanted = played(math.clamp(seconds, 0, length)) - 1e-6
	local timer: any
	last = played(last) - 2e-6
	timer = scheduler.start_timer(0, function()
		local playing, time, _, _, loops = progress(object)
		local before, now = last, played(time)
		last = now
		if playing ~= serial or (not loops and now >= wanted) then
			timer.cancel()
		end
		local has_passed = if now < before then wanted > before or wanted <= now else wanted > before and wanted <= now
		if playing == serial and has_passed then
			local run: any = callback
			run()
		end
	end, true)
	return timer
end

local function plural(count: any, one: string, other: string): string
	local parts: { string } = string.split(if count == 1 then one else other, "{0}")
	return table.concat(parts, labels.tostring(count) :: string)
end

-- The globals. Whatever is not listed is not there: files, clocks, `loadstring`, the collector.
local SAFE_GLOBALS = [[assert bit32 buffer coroutine error getmetatable ipairs math pcall rawequal rawget rawlen rawset
	select setmetatable string tonumber type typeof unpack utf8 vector xpcall]]
local globals: { [string]: any } = {}
for name in string.gmatch(SAFE_GLOBALS, "%S+") do
	globals[name] = (_G :: any)[name]
end
local api_names = { "wait", "print", "require", "place.position", "place.facing", "place.on", "place.at", "place.to_world" }
for owner, own in
	{
		input = {},
		hud = {},
		conversation = {},
		particles = {},
		players = { wait_near = scheduler.wait_near },
		program = {},
		sound = {},
		camera = {
			cutscene = function(shots: any): boolean
				local number = services.play_cutscene(shots)
				while services.cutscene_ending(number) == nil do
					scheduler.wait()
				end
				return services.cutscene_ending(number)
			end,
		},
		game = {
			state = {},
			plural = plural,
		},
		world = {
			after = function(seconds: number, callback: any): any
				return scheduler.start_timer(seconds, callback, false)
			end,
			every = function(seconds: number, callback: any): any
				return scheduler.start_timer(seconds, callback, true)
			end,
		},
	} :: { [string]: any }
do
	local is_each_players = owner == "camera" or owner == "hud" or owner == "input"
	local library, names = objects.library(owner, own, if is_each_players then scheduler.running_object else nil)
	globals[owner] = library
	table.move(names, 1, #names, #api_names + 1, api_names)
end
for _, group in { objects.getters, objects.methods } do
	for name in group do
		table.insert(api_names, `object.{name}`)
	end
end
runtime.api_names = api_names

-- `table.foreach` would walk in Luau's own order.
local table_library = table.clone(table);
(table_library :: any).foreach = nil
globals.table = table.freeze(table_library)
globals.pairs, globals.next, globals.__iterate = ordered.pairs, ordered.next, ordered.iterate
globals.wait, globals.tostring = scheduler.wait, labels.tostring;
-- In the library itself, which is also where a string finds its methods.
(string :: any).format = labels.format
math.randomseed(host.seed);
(math :: any).random, (math :: any).randomseed = checksum.random, checksum.randomseed

function globals.print(...: any)
	local parts = table.pack(...)
	for index = 1, parts.n do
		parts[index] = labels.tostring(parts[index])
	end
	services.log(table.concat(parts, "\t", 1, parts.n))
end

local environment_meta = table.freeze({ __index = globals, __metatable = "environment" })

local function new_environment(): any
	local environment: any = {}
	environment._G = environment
	return setmetatable(environment, environment_meta)
end

local LOADING = {}

function globals.require(written: string): any
	local name = services.find_script(written)
	if modules[name] == LOADING then
		error(`module \`{written}\` requires itself, by way of others; move what they share into a module of its own`, 0)
	elseif modules[name] == nil then
		local chunk = services.load(name, new_environment())
			or error(`module \`{written}\` does not compile; mend it first`, 0)
		modules[name] = LOADING
		local succeeded, result = pcall(chunk)
		modules[name] = if not succeeded then nil elseif result == nil then true else result
		if not succeeded then
			error(result, 0)
		end
	end
	return modules[name]
end
runtime.globals = table.freeze(globals)

-- Runs the script's top level. If that fails, the version before it plays on.
local function load(instance: any)
	local environment, was_loaded = instance.environment, instance.snapshot ~= nil
	local restore: ((snapshot: any) -> ())? =
		if was_loaded then keep.save(environment, instance.file, instance.snapshot) else nil
	local before = {}
	for name, value in next, environment do
		before[name], environment[name] = value, nil
	end
	environment._G = environment
	local chunk = services.load(instance.script, environment)
	if was_loaded then
		scheduler.cancel(instance, not instance.failed)
	end
	instance.failed, instance.is_loading = chunk == nil, true
	local succeeded = scheduler.run(instance, chunk)
	instance.is_loading = false
	if succeeded then
		instance.snapshot = keep.snapshot(environment, instance.file)
		if restore then
			restore(instance.snapshot)
		end
	elseif was_loaded then
		table.clear(environment)
		for name, value in before do
			environment[name] = value
		end
		instance.failed = false
	end
	scheduler.refresh(instance)
	scheduler.after_run(instance)
	if not instance.has_started then
		table.insert(unstarted, instance)
	end
end

function runtime.silence(orders: { number })
	for _, order in orders do
		if by_order[order] then
			by_order[order].silenced = true
			scheduler.refresh(by_order[order])
		end
	end
end

local function retire(order: number)
	if by_order[order] then
		runtime.silence({ order })
		tickers_have_changed = tickers_have_changed or by_order[order].ticks
		by_order[order] = nil
	end
end

function runtime.run(object: any, script: string?, beside: number?)
	local order = objects.records[object][1] + (beside or 0)
	retire(order)
	if script == nil or not object.exists then
		return
	end
	local _, file = services.find_script(script)
	if not categories[script] then
		category_count += 1
		categories[script] = 1 + category_count % 255
	end
	-- Read now, so that they can still be read in the `on_leave` of a destroyed trigger.
	local _ = object.properties
	by_order[order] = {
		object = object,
		order = order,
		script = script,
		file = file,
		category = categories[script],
		environment = new_environment(),
		ticks = false,
	}
	load(by_order[order])
end

function runtime.set_talker(object: any, talks: boolean)
	if not talks and object.exists and object.prompt == "talk" then
		object.prompt = nil
	end
	runtime.run(object, if talks then "aeolus_talker" else nil, TALKER)
end

function runtime.use_item(player: any, name: string)
	runtime.run(player, "aeolus_use_item", ITEM_USER)
	local order = objects.records[player][1] + ITEM_USER
	if by_order[order] then
		call(by_order[order], "on_use", name)
	end
	retire(order)
end

-- A script may have put anything there, and none of its code may run here.
function runtime.item_count(name: string): number
	local items = rawget(globals.game.state, "items")
	local count = type(items) == "table" and rawget(items, name)
	return if type(count) == "number" then count else 0
end

function runtime.start()
	local starting = unstarted
	unstarted = {}
	for _, instance in starting do
		if not (instance.silenced or instance.failed or instance.has_started) then
			local shift = shifts[instance.object]
			shifts[instance.object] = nil
			call(instance, "on_start", shift)
			instance.has_started = not instance.failed
		end
	end
end

function runtime.touch(order: number, handler: string, ...: any)
	-- A destroyed trigger is silenced, and still hears of what has left it.
	if by_order[order] then
		call(by_order[order], handler, ...)
	end
	local talker = by_order[order + TALKER]
	if talker and talker.object.exists then
		call(talker, handler, ...)
	end
end

-- The damage stands unless the handler returns a number or false, and does so before any wait.
function runtime.vet(object: any, amount: number, attacker: any)
	local instance, answer = by_order[objects.records[object][1]], nil
	local handler = instance and not instance.silenced and rawget(instance.environment, "before_damage")
	if type(handler) == "function" then
		scheduler.run(instance, function()
			answer = (handler :: any)(object, amount, attacker)
		end)
	end
	local is_number = type(answer) == "number" and answer == answer
	services.deal_damage(object, if answer == false then 0 elseif is_number then math.min(answer :: any, 1e30) else amount, attacker)
end

-- A player's own script hears their buttons, and any other the first player's. `owners` has each player's number by their order.
function runtime.broadcast(handler: string, action: string, number: number, owners: { [number]: number })
	for _, instance in instances() do
		if not instance.silenced and (owners[instance.order :: any] or 1) == number then
			call(instance, handler, action)
		end
	end
end

function runtime.forget(order: number)
	retire(order)
	-- A conversation that it has begun goes on, since its last lines may give what the game needs.
	by_order[order + TALKER] = nil
	objects.forget(order)
end

function runtime.kept(): (any, any)
	return globals.game.state, objects.all_kept()
end

function runtime.checksum(): number
	local roots: { { any } } = { { globals.game.state, modules }, { messages } }
	objects.list_state(roots)
	for _, instance in instances() do
		table.insert(roots, { instance.order, instance.script, instance.failed, instance.environment } :: { any })
	end
	scheduler.list_state(roots)
	return checksum.of(roots)
end

-- Fills in an object's `kept` from a checkpoint, or with no object `game.state`.
function runtime.inherit(object: any, kept: any, shift: vector?)
	if shift then
		shifts[object] = shift
	end
	local own = if object then object.kept else globals.game.state
	for key, value in if type(kept) == "table" then kept else {} do
		own[key] = value
	end
end

runtime.refresh_properties = objects.refresh_properties

function runtime.reload(changed: { string }, retries_all: boolean)
	local is_changed, module_changed = {}, false
	for _, name in changed do
		is_changed[name] = true
		module_changed = module_changed or modules[name] ~= nil
	end
	if module_changed then
		table.clear(modules)
	end
	for _, instance in instances() do
		if is_changed[instance.script] or module_changed or (instance.failed and (retries_all or #changed > 0)) then
			load(instance)
		end
	end
	runtime.start()
end

-- Stops the script that holds most, if all together hold too much. Garbage never counts, since the collector paces
-- itself by the clock.
local function limit_memory(most_bytes: number)
	if gcinfo() * 1024 > most_bytes then
		services.collect()
	end
	if gcinfo() * 1024 > most_bytes then
		local heaviest
		for _, instance in instances() do
			if not instance.failed and (not heaviest or host.bytes_in(instance.category) > host.bytes_in(heaviest.category)) then
				heaviest = instance
			end
		end
		for _, instance in instances() do
			if heaviest and instance.script == heaviest.script and host.bytes_in(instance.category) > host.memory_bytes / 16 then
				local text = "the script holds too much memory; look for a table or a string that grows without end"
				scheduler.fail(instance, instance.file, nil, text)
				scheduler.cancel(instance, false)
				table.clear(instance.environment)
				table.clear(instance.object)
			end
		end
		services.collect()
	end
end

runtime.set_time = scheduler.set_time

-- Returns whether later ticks can be skipped, until anything else here is called.
function runtime.tick(tick: number): boolean
	scheduler.set_time(tick)
	if #messages > 0 then
		local arrived = messages
		messages = {}
		for _, message in arrived do
			local instance = by_order[message[1]]
			if instance and not instance.silenced then
				call(instance, "on_message", table.unpack(message, 2, message.n))
			end
		end
	end
	scheduler.run_due()
	if tickers_have_changed then
		local list = {}
		for _, instance in instances() do
			if instance.ticks then
				table.insert(list, instance)
			end
		end
		scheduler.set_tickers(list)
		tickers_have_changed = false
	end
	scheduler.tick_all()
	-- In between there is slack, or a game just under the limit would be collected on every tick.
	limit_memory(if tick % TICKS_BETWEEN_WEIGHINGS == 0 then host.memory_bytes else 1.25 * host.memory_bytes)
	return #messages == 0 and not tickers_have_changed and scheduler.is_idle() == true
end

return runtime
