-- `Trigger_Kill`: kills or destroys whatever enters it, and sends the player back to the last checkpoint.

function on_enter(_self: Object, other: Object)
	other:kill()
end
