-- levels/color_ball.glb: push the ball on to the mat and it turns red. When it leaves, it turns
-- green and is kicked into the air. The trigger is named `Trigger_Paint_0`, so it runs this file.

function on_enter(self: Object, other: Object)
	if other ~= world.player then
		other.color = "red"
	end
end

function on_leave(self: Object, other: Object)
	if other ~= world.player and other.exists then
		other.color = "green"
		other:impulse(vector.create(0, 200, 0))
	end
end
