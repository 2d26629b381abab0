-- levels/door.glb: a pressure plate. Its `opens` property names the object that it sends to.

function on_enter(self: Object, other: Object)
	local door = world.find(self.properties.opens)
	if door then
		door:send("open")
	end
end
