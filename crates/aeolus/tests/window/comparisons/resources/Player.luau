-- Leaves the scene alone in the picture.

function on_start(self: Object)
	self.visible = false
	self:detach("weapons")
	self:detach("health")
end
