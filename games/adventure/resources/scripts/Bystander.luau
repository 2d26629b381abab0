-- Someone whom the story needs, and so cannot be hurt.

function before_damage(_self: Object): boolean
	return false
end
