-- levels/moving_trigger.glb: a trigger that sweeps from side to side, and names what it passes over.

local home: vector

function on_start(self: Object)
	home = self.position
end

function on_tick(self: Object, dt: number)
	self.position = home + vector.create(6 * math.sin(world.time), 0, 0)
end

function on_enter(self: Object, other: Object)
	print(`Scanned {other.name}`)
end
