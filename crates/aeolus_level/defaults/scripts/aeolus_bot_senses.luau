-- What a bot knows of its rivals: what its own camera shows, what it hears, and where a hit came from. It reacts to each late.

local LOOK_EVERY_S = 0.1
local FORGET_S = 7
-- A noise this near the bot or a team-mate is their own.
local OWN_NOISE_M = 1.5

export type Contact = {
	-- Nil for a noise.
	who: Object?,
	position: vector,
	-- When it was first noticed, last noticed, and last in the picture.
	since: number,
	at: number,
	seen_at: number,
}
export type Senses = { body: Object, view: any, contacts: { [any]: Contact }, looks_at: number, health: number, hurt_at: number }

local senses = {}

function senses.new(body: Object): Senses
	return { body = body, view = camera.of(body), contacts = {}, looks_at = 0, health = body.health or 0, hurt_at = -math.huge }
end

local function note(own: Senses, who: Object?, position: vector, is_seen: boolean)
	local now, key = world.time, who or "noise"
	local contact = own.contacts[key] or { who = who, position = position, since = now, at = now, seen_at = -math.huge }
	contact.position, contact.at, contact.seen_at = position, now, if is_seen then now else contact.seen_at
	own.contacts[key] = contact
end

local function look(own: Senses)
	local body, team = own.body, players.team(own.body)
	local heard = body:hear()
	for _, other in world.players do
		if players.team(other) == team then
			heard = if heard and vector.magnitude(heard - other.position) > OWN_NOISE_M then heard else nil
		elseif other.stance == "dead" then
			own.contacts[other] = nil
		elseif own.view.shows(other) then
			note(own, other, other.position, true)
		end
	end
	if heard then
		note(own, nil, heard, false)
	end
	local attacker = (body.health or 0) < own.health and players.attacker(body)
	if attacker and attacker ~= body and attacker.exists then
		own.hurt_at = world.time
		note(own, attacker, attacker.position, false)
	end
	own.health = body.health or 0
end

-- The rival who matters most, of those whom it has had `reaction_s` to take in. Call it on every tick.
function senses.focus(own: Senses, reaction_s: number, current: Contact?): Contact?
	local now = world.time
	if now >= own.looks_at then
		own.looks_at = now + LOOK_EVERY_S - 1e-3
		look(own)
	end
	local best: Contact?, least = nil, math.huge
	for key, contact in table.clone(own.contacts) do
		local distance_m, age_s = vector.magnitude(contact.position - own.body.position), now - contact.at
		local cost = (distance_m + 6 * age_s + if contact.who then 0 else 8) * if contact == current then 0.6 else 1
		if age_s > FORGET_S or (age_s > 1 and distance_m < 1.5) or (contact.who and not contact.who.exists) then
			own.contacts[key] = nil
		elseif now >= contact.since + reaction_s and cost < least then
			best, least = contact, cost
		end
	end
	return best
end

-- Whom the contact is, while they are in the picture.
function senses.in_sight(contact: Contact): Object?
	return if world.time - contact.seen_at < 2.5 * LOOK_EVERY_S then contact.who else nil
end

return senses
