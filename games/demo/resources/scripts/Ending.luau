-- Holds the mills still until the jars are broken. Then the storm is blown away and they turn again.

local SCATTER_M_PER_S = 38

function on_start(_self: Object)
	for _, sails in world.find_all("Sails") do
		sails:stop()
	end
end

function on_tick(self: Object, dt: number)
	if self.is_blowing then
		for _, cloud in world.find_all("StormCloud") do
			cloud.position += vector.normalize(cloud.position - self.position) * SCATTER_M_PER_S * dt
		end
	end
end

function on_message(self: Object, name: string)
	if name ~= "activate" then
		return
	end
	self.is_blowing = true
	-- No missile that is still in the air may spoil it.
	for _, player in world.players do
		player:attach("health", { health = 1e4 })
	end
	sound.music("meltemi")
	sound.say("", "story_free")
	camera.shake(1)
	local was_skipped = camera.cutscene({ "Release" })
	for _, sails in world.find_all("Sails") do
		sails:loop(nil, 2)
	end
	particles.loop("breeze", vector.create(0, 28, -170))
	if not was_skipped then
		sound.say("", "story_home")
		camera.cutscene({ "Homecoming" })
	end
	for _, cloud in world.find_all("StormCloud") do
		cloud:destroy()
	end
end
