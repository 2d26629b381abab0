-- Runs on a player who uses an item from the pause menu. One that could do nothing is not used up.

local items, wires = require("aeolus_items"), require("aeolus_wires")

local function heal(player: Object, amount: number?): boolean
	local before = player.health or 0
	if amount and before > 0 then
		player.health = before + amount
	end
	return (player.health or 0) > before
end

local function targets_in_reach(player: Object, item: any): { Object }
	local found: { Object } = {}
	for _, target in wires.named(item.opens) :: { Object } do
		if vector.magnitude(target.middle - player.middle) <= (item.reach or math.huge) then
			table.insert(found, target)
		end
	end
	return found
end

function on_use(self: Object, name: string)
	local item = game.item(name)
	if not item or items.count(name) < 1 or self.stance == "dead" then
		return
	end
	local targets = targets_in_reach(self, item)
	if heal(self, item.heals) or #targets > 0 then
		items.take(name, if item.lasts then 0 else 1)
		sound.play("pickup")
		wires.fire(self, true, targets)
	else
		hud.of(self).text("item", "That does nothing just now", { y = 0.68, seconds = 1.5 })
	end
end
