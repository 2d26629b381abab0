-- The Aeolus script API, for editors. With the Luau Language Server, add this file to
-- `luau-lsp.types.definitionFiles`. docs/scripting.md says what each entry does.

type Component = "body" | "mover" | "camera" | "trigger" | "script" | "health" | "weapons" | "flight" | "light"
type Settings = { [string]: number | string | boolean | vector }
type Cover = { position: vector, normal: vector, height: "low" | "high" }
type Climb = { move: "mantle" | "vault" | "hang" | "leap" | "lower" | "ladder" | "slide", grip: vector, normal: vector, position: vector }
type Tally = { shots: number, hits: number, blocks: number, parries: number }

declare extern type Place with
	position: vector
	facing: vector
	on: any

	function at(self, position: vector): Place
	function to_world(self, direction: vector): vector
end

declare extern type Object with
	name: string
	exists: boolean
	kind: string
	id: string?
	properties: { [string]: any }
	parent: Object?
	children: { Object }
	inside: { Object }
	position: vector
	rotation: vector
	facing: vector
	velocity: vector
	grounded: boolean
	color: vector | string
	visible: boolean
	playing: boolean
	weight: number
	cover: Cover?
	health: number?
	max_health: number?
	weapon: string?
	threat: number?
	tally: Tally
	middle: vector
	extent: vector
	own_extent: vector
	place: Place
	home: Place
	carried: vector
	gives_way: boolean
	essential: boolean
	stance: "walk" | "air" | "cover" | "vault" | "fly" | "dead" | "attack" | "dodge" | "block" | "stagger" | "mantle" | "hang" | "ladder" | "swim"
	climbing: Climb?
	under_water: boolean
	breath_left: number?
	lock_target: Object?
	attack_name: string?
	attack_opening: ("light" | "heavy" | "charged" | "running" | "air")?
	strikes_in: number?
	stamina_left: number?
	crouched: boolean
	journey: ("moving" | "arrived" | "blocked")?
	blocks_paths: boolean
	prompt: string?
	kept: { [any]: any }
	[string]: any

	function draw_spinning(self, degrees: number): ()
	function destroy(self): ()
	function kill(self): ()
	function find_part(self, name: string): Object?
	function hang_from(self, parent: Object?, bone: string?): ()
	function replace_with(self, name: string): Object
	function turn_about(self, point: vector, axis: vector, degrees: number): ()
	function to_world(self, direction: vector): vector
	function to_local(self, direction: vector): vector
	function teleport(self, position: vector): ()
	function impulse(self, newton_seconds: vector): ()
	function walk(self, velocity: vector): ()
	function jump(self): ()
	function take_cover(self, toward: vector?): ()
	function leave_cover(self): ()
	function find_cover(self, threat: vector, within: number): { Cover }
	function find_climb(self, direction: vector?): Climb?
	function start_climb(self, direction: vector?): boolean
	function let_go(self): ()
	function go_to(self, where: vector | Place | Object, speed: number?): boolean
	function go_to_cover(self, threat: vector, within: number, near: vector?): Cover?
	function aim(self, at: (vector | Place | Object)?): ()
	function look(self, at: (vector | Place | Object)?): ()
	function sees(self, other: Object, range: number?, degrees: number?): vector?
	function hear(self, keenness: number?): (vector?, number)
	function damage(self, amount: number, attacker: Object?): ()
	function fire(self, at: (vector | Place | Object)?, weapon: string?): boolean
	function start_attack(self, name: string?, pace: number?): boolean
	function start_dodge(self, direction: vector?): boolean
	function hold_block(self, is_held: boolean?): ()
	function hold_still(self, seconds: number): ()
	function knock_down(self, from: vector?): ()
	function give(self, weapon: string, ammo: number?): ()
	function ammo(self, weapon: string?): number?
	function fly(self, move: vector, throttle: number?, yaw: number?): ()
	function send(self, name: string, ...: any): ()
	function attach(self, component: Component, settings: Settings?): ()
	function detach(self, component: Component): ()
	function settings(self, component: Component): Settings?
	function play(self, clip: string?, speed: number?): ()
	function loop(self, clip: string?, speed: number?): ()
	function stop(self): ()
	function clip_length(self, clip: string?): number
	function at_clip_time(self, seconds: number, callback: () -> ()): Timer
	function set_shape(self, name: string, weight: number?): ()
	function look_toward(self, where: (vector | Place | Object)?): ()
	function reach_for(self, hand: "left" | "right", where: (vector | Place | Object)?): ()
end

type Hit = { object: Object?, position: vector, normal: vector, distance: number }
type Timer = { cancel: (self: Timer) -> () }

declare world: {
	time: number,
	player: Object,
	players: { Object },
	find: (name: string) -> Object?,
	find_all: (name: string) -> { Object },
	spawn: (name: string, position: vector) -> Object,
	raycast: (origin: vector, direction: vector, reach: number?, ignored: Object?) -> Hit?,
	sweep: (from: vector, to: vector, width: number, height: number, ignored: Object?) -> Hit?,
	water_at: (position: vector) -> (vector?, Object?),
	overlap_sphere: (center: vector, radius: number, skips_fixed: boolean?) -> { Object },
	overlap_box: (center: vector, size: vector, skips_fixed: boolean?) -> { Object },
	weapon_type: (name: string) -> string,
	explode: (position: vector, weapon: string?, attacker: Object?) -> (),
	place: (position: vector) -> Place,
	path: (id: string?, is_walked: boolean?) -> { vector },
	find_way: (from: vector, to: vector) -> { vector }?,
	noise: (position: vector, carries: number) -> (),
	after: (seconds: number, callback: () -> ()) -> Timer,
	every: (seconds: number, callback: () -> ()) -> Timer,
}

declare game: {
	level: string,
	state: { [any]: any },
	restored: boolean,
	difficulty: "easy" | "normal" | "hard",
	checkpoint: (where: (vector | Place | Object)?) -> (),
	win: () -> (),
	lose: () -> (),
	load_level: (name: string) -> (),
	set_player: (object: Object, player: Object?) -> (),
	item: (name: string) -> { [string]: any }?,
	plural: (count: number, singular: string, plural: string) -> string,
}

declare conversation: {
	files: { string },
	line: (player: Object, partner: Object?, speaker: string, text: string, id: string?, is_own: boolean?) -> (),
	ask: (player: Object, partner: Object?, options: { string }) -> (),
	pause: (player: Object, partner: Object?, seconds: number) -> (),
	answer: (player: Object) -> number?,
	is_on: (player: Object) -> boolean,
	finish: (player: Object) -> (),
}

declare players: {
	count: number,
	number: (object: Object?) -> number?,
	with_number: (number: number) -> Object?,
	nearest: (position: vector) -> Object,
	wait_near: (object: Object, metres: number) -> (),
	team: (player: Object) -> string?,
	color: (player: Object) -> vector,
	knows_of: (player: Object, rival: Object) -> boolean,
	attacker: (player: Object) -> (Object?, boolean?),
	keep_out: (player: Object, is_kept_out: boolean?) -> (),
	respawn: (player: Object, is_at_own_start: boolean?) -> (),
	is_bot: (player: Object) -> boolean,
	add_bot: () -> Object?,
	remove_bot: (bot: Object) -> (),
	drive: (bot: Object, move: vector, look: vector?, held: { string }?) -> (),
}

type Shot = { camera: string | Object, seconds: number?, blend: number? }

declare camera: {
	live: string,
	position: vector,
	forward: vector,
	in_cutscene: boolean,
	of: (player: Object) -> any,
	shows: (object: Object) -> vector?,
	on: (camera: string | Object) -> (),
	off: (camera: string | Object) -> (),
	cut: () -> (),
	shake: (strength: number?, origin: vector?) -> (),
	cutscene: (shots: { Shot | string }) -> boolean,
	skip: () -> (),
}

declare input: {
	move: vector,
	look: vector,
	mouse: vector,
	of: (player: Object) -> any,
	held: (action: string) -> boolean,
	pressed: (action: string) -> boolean,
	released: (action: string) -> boolean,
}

declare particles: {
	play: (name: string, where: vector | Place | Object, scale: number?) -> (),
	loop: (name: string, where: vector | Place | Object, scale: number?) -> (),
	stop: (name: string, where: vector | Place | Object) -> (),
}

declare sound: {
	play: (name: string, where: (vector | Place | Object)?, volume: number?) -> (),
	loop: (name: string, where: (vector | Place | Object)?, volume: number?) -> (),
	stop: (name: string, where: (vector | Place | Object)?) -> (),
	music: (name: string?) -> (),
	say: (text: string, name: string?, is_shown: boolean?) -> (),
}

type Widget = { x: number?, y: number?, size: number?, color: (vector | string)?, label: string?, seconds: number? }

declare hud: {
	text: (id: string, text: string, settings: Widget?) -> (),
	bar: (id: string, share: number, settings: Widget?) -> (),
	image: (id: string, name: string, settings: Widget?) -> (),
	marker: (id: string, where: vector | Place | Object, settings: Widget?) -> (),
	hide: (id: string) -> (),
	of: (player: Object) -> any,
}

declare function wait(seconds: number?): number
declare function print(...: any): ()
declare function require(name: string): any

-- The functions of a Rust program that embeds the game, if one does.
declare program: { [string]: (...any) -> any }
