// Runs on every frame. All follows from a particle's age by the game's clock, so any frame rate shows the same.
let own = properties[properties_array_index];
let luck = particle.f32x4_1;
var age = own.anchor.w - particle.f32x4_0.w;
age = max(age + select(0.0, own.batch.w, age < -1.0), 0.0);
let spent = age / (own.timing.x * mix(0.6, 1.0, luck.x));
is_alive = spent < 1.0 && luck.w == own.batch.z;

let drag = own.force.w;
let is_dragged = drag * age > 0.02;
let glide = select(age, (1.0 - exp(-drag * age)) / max(drag, 1e-6), is_dragged);
let fall = select(0.5 * age * age, (age - glide) / max(drag, 1e-6), is_dragged);
particle.position = own.anchor.xyz + particle.f32x4_0.xyz + particle.velocity * glide + own.force.xyz * fall;

let size = mix(own.sizes.x, own.sizes.y, spent * (2.0 - spent)) * mix(0.75, 1.25, luck.y);
particle.size2 = vec2(size * own.sizes.z, size);
let turn = luck.z * 977.0 + (2.0 * luck.z - 1.0) * own.timing.y * age;
particle.f32x4_2 = vec4(particle.velocity * exp(-drag * age) + own.force.xyz * glide, turn * own.sizes.w);

// It thins where it would cover the player. A spark is too small to.
let line = own.player.xyz - own.eye.xyz;
let along = dot(particle.position - own.eye.xyz, line) / max(dot(line, line), 1e-6);
let aside = distance(particle.position, own.eye.xyz + line * along) / (0.5 * size + own.player.w * max(along, 0.0) + 1e-3);
let is_before = step(0.0, along) * (1.0 - smoothstep(0.75, 0.95, along)) * step(1e-3, own.player.w);
let in_the_way = is_before * (1.0 - smoothstep(0.8, 1.5, aside)) * smoothstep(0.1, 0.4, size / (own.player.w + 1e-3));

let opacity = own.first_color.w * (1.0 - 0.93 * in_the_way) * smoothstep(0.0, own.timing.z, spent + 1e-4) * (1.0 - smoothstep(0.35, 1.0, spent));
let tint = mix(own.first_color.rgb, own.last_color.rgb, min(1.4 * spent, 1.0));
particle.hdr_color = vec4(tint, own.last_color.w) * opacity;
