-- One of the riddle's four bowls, which must be lit in the order of their `rank`. A wrong one puts them all out.
-- The next is marked for whoever was told the answer, or has been at it for long.

local BOWLS, NEAR_M = 4, 12
local PATIENCE_S, SLIP_S = 75, 25
local UP = vector.create(0, 1, 0)

local is_lit = false

function on_tick(self: Object, dt: number)
	local state, rank = game.state, self.properties.rank
	local lit, story = state.bowls_lit or 0, state.story or {}
	if is_lit ~= (rank <= lit) then
		is_lit = not is_lit
		self:attach("light", { on = is_lit, color = "#ffb878", strength = 9, flicker = 0.3, shadows = false, offset = UP * 2 })
		local show = if is_lit then particles.loop else particles.stop
		show("bowl", self.position + UP * 1.1)
	end
	self.prompt = if is_lit then nil else self.properties.text
	if rank == lit + 1 and vector.magnitude(players.nearest(self.position).position - self.position) < NEAR_M then
		state.puzzled_s = (state.puzzled_s or 0) + dt
		if story.spared or state.puzzled_s > PATIENCE_S then
			hud.marker("next bowl", self, { seconds = 0.3 })
		end
	end
end

function on_use(self: Object)
	local state, rank = game.state, self.properties.rank
	local is_right = rank == (state.bowls_lit or 0) + 1
	state.bowls_lit = if is_right then rank else 0
	sound.play(if is_right then "flare" else "splash", self)
	if not is_right then
		state.puzzled_s = (state.puzzled_s or 0) + SLIP_S
		hud.text("slip", "A cold wind blows the fires out.", { y = 0.68, seconds = 2.5 })
	elseif rank == BOWLS then
		for _, answer in world.find_all("Answer") do
			answer:send("activate")
		end
	end
end
