-- levels/door.glb: plays its keyframes forward when it is told to open, and backward a little later.

local OPEN_SECONDS = 4
local is_open = false

function on_message(self: Object, name: string)
	if name == "open" and not is_open then
		is_open = true
		self:play()
		wait(OPEN_SECONDS)
		self:play(nil, -1)
		is_open = false
	end
end
