//! A real dynamic body in Rapier, flown at 30, 60 and 120 Hz.

use aeolus_core::Portable;
use aeolus_flight::{Airframe, Assists, FlightSettings, Helicopter, Impacts, Sticks};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, Pose, Ray, RigidBodyBuilder, RigidBodyHandle};

const RATES_HZ: [f32; 3] = [30.0, 60.0, 120.0];
const HALF_SIZE_M: Vec3 = Vec3::new(1.0, 0.8, 2.0);

struct Flight {
    world: PhysicsWorld,
    handle: RigidBodyHandle,
    helicopter: Helicopter,
    settings: FlightSettings,
    impacts: Impacts,
    hardest_blow_m_per_s: f32,
}

impl Flight {
    fn new(rate_hz: f32, mass_kg: f32, position: Vec3) -> Self {
        let mut world = PhysicsWorld::new();
        world.integration_parameters.dt = 1.0 / rate_hz;
        let handle = world.insert_body(RigidBodyBuilder::dynamic().translation(position).ccd_enabled(true));
        let hull = ColliderBuilder::cuboid(HALF_SIZE_M.x, HALF_SIZE_M.y, HALF_SIZE_M.z).mass(mass_kg).friction(0.9);
        world.insert_collider(hull, Some(handle));
        world.bodies[handle].recompute_mass_properties_from_colliders(&world.colliders);
        let (helicopter, settings, impacts) = Default::default();
        Self { world, handle, helicopter, settings, impacts, hardest_blow_m_per_s: 0.0 }
    }

    fn with_slab(mut self, center: Vec3, rotation: Quat, half: Vec3) -> Self {
        let slab = ColliderBuilder::cuboid(half.x, half.y, half.z).position(Pose::from_parts(center, rotation));
        self.world.insert_collider(slab, None);
        self
    }

    fn with_ground(self, rotation: Quat) -> Self {
        self.with_slab(rotation * Vec3::NEG_Y, rotation, Vec3::new(300.0, 1.0, 300.0))
    }

    fn body(&self) -> Airframe {
        let body = &self.world.bodies[self.handle];
        let mut airframe = Airframe::new(body.center_of_mass(), *body.rotation(), body.mass());
        (airframe.velocity, airframe.angular_velocity) = (body.linvel(), body.angvel());
        airframe.inertia_kg_m2 = body.mass_properties().local_mprops.reconstruct_inertia_matrix();
        let mut manifolds = self.world.narrow_phase.contact_pairs().flat_map(|pair| pair.manifolds());
        airframe.touches_ground =
            manifolds.any(|it| it.data.normal.y.abs() > 0.8 && it.points.iter().any(|point| point.dist < 0.02));
        let below = Ray::new(airframe.position, Vec3::NEG_Y);
        let ground = self.world.cast_ray(&below, 50.0, true, rapier3d::prelude::QueryFilter::only_fixed());
        airframe.clearance_m = ground.map_or(f32::INFINITY, |hit| hit.1 - HALF_SIZE_M.y);
        airframe
    }

    /// Returns the body after each step.
    fn fly(&mut self, sticks: Sticks, seconds: f32) -> Vec<Airframe> {
        let dt_s = self.world.integration_parameters.dt;
        let step = |_| {
            let before = self.body();
            let thrust = self.helicopter.step(&self.settings, &before, sticks, dt_s);
            let body = &mut self.world.bodies[self.handle];
            body.reset_forces(true);
            body.reset_torques(true);
            body.add_force(thrust.force_n, true);
            body.add_torque(thrust.torque_n_m, true);
            self.world.step();
            let expected = before.velocity + (thrust.force_n / before.mass_kg + self.world.gravity) * dt_s;
            let blow = self.impacts.observe(expected, self.body().velocity, dt_s);
            self.hardest_blow_m_per_s = self.hardest_blow_m_per_s.max(blow.unwrap_or_default().length());
            self.body()
        };
        (0..(seconds / dt_s).round() as usize).map(step).collect()
    }

    fn after(&mut self, sticks: Sticks, seconds: f32) -> Airframe {
        *self.fly(sticks, seconds).last().unwrap()
    }
}

fn hovers() -> impl Iterator<Item = Flight> {
    RATES_HZ.into_iter().map(|rate_hz| Flight::new(rate_hz, 1000.0, Vec3::Y * 100.0))
}

fn idle() -> Sticks {
    Sticks::default()
}

fn tilt_degrees(body: &Airframe) -> f32 {
    (body.rotation * Vec3::Y).cross(Vec3::Y).length().portable_atan2((body.rotation * Vec3::Y).y).to_degrees()
}

fn directions() -> impl Iterator<Item = Vec2> {
    (0..8).map(|eighth| Vec2::from_angle(eighth as f32 * std::f32::consts::FRAC_PI_4))
}

#[test]
fn left_alone_it_hangs_still() {
    for mut flight in hovers() {
        assert!(flight.fly(idle(), 60.0).iter().all(|body| body.position.distance(Vec3::Y * 100.0) < 0.1));
    }
}

#[test]
fn the_throttle_springs_back_to_a_hover() {
    for (throttle, seconds) in [(1.0, 3.0), (-1.0, 3.0), (1.0, 0.2), (-0.3, 1.0)] {
        for mut flight in hovers() {
            let climb = flight.after(idle().climbing(throttle), seconds).velocity.y;
            assert!(seconds < 1.0 || (climb - 8.0 * throttle).abs() < 0.05, "{climb}");
            let held_y = flight.after(idle(), 1.5).position.y;
            for body in flight.fly(idle(), 10.0) {
                assert!(body.velocity.y.abs() < 0.1 && (body.position.y - held_y).abs() < 0.05, "{body:?}");
            }
        }
    }
}

#[test]
fn it_answers_any_stick_at_once() {
    for sticks in directions().map(|it| idle().moving(it)).chain([idle().climbing(1.0), idle().climbing(-1.0)]) {
        let asked = Vec3::new(-sticks.cyclic.x, sticks.throttle, sticks.cyclic.y);
        for mut flight in hovers() {
            assert!(flight.after(sticks, 0.1).velocity.dot(asked) > 1.0, "{sticks:?}");
        }
    }
}

#[test]
fn cruising_strafing_and_turning_keep_the_height() {
    for (seed, mut flight) in (0..).zip(hovers().chain(hovers())) {
        let mut random = fastrand::Rng::with_seed(seed);
        for _ in 0..40 {
            let mut axis = || [-1.0, 0.0, 1.0, random.f32()][random.usize(..4)];
            for body in flight.fly(idle().moving(Vec2::new(axis(), axis())).turning(axis()), 0.3 + 3.0 * axis().abs()) {
                assert!((body.position.y - 100.0).abs() < 0.1, "{body:?}");
                assert!(body.velocity.length() < 25.3 && tilt_degrees(&body) < 30.0, "{body:?}");
            }
        }
    }
}

#[test]
fn it_tilts_into_its_motion_and_reaches_top_speed_without_turning() {
    for direction in directions() {
        for mut flight in hovers() {
            let along = Vec3::new(-direction.x, 0.0, direction.y);
            let path = flight.fly(idle().moving(direction), 5.0);
            assert!(path[path.len() / 10..].iter().all(|body| (body.rotation * Vec3::Y).dot(along) > 0.15));
            assert!(path.iter().all(|body| body.heading(Vec3::Y).x.abs() < 0.01), "{direction}");
            assert!(path.last().unwrap().velocity.distance(along * 25.0) < 0.3);
        }
    }
}

#[test]
fn after_any_yaw_it_travels_along_its_nose() {
    for seconds in [0.2, 0.5, 0.9, 1.8, 2.7, 3.3] {
        for (yaw, mut flight) in [1.0, -1.0, 0.6].into_iter().zip(hovers()) {
            flight.fly(idle().turning(yaw), seconds);
            let path = flight.fly(idle().moving(Vec2::Y), 4.0);
            for body in &path[path.len() / 16..] {
                assert!(body.velocity.angle_between(body.heading(Vec3::Y)).to_degrees() < 5.0, "{body:?}");
            }
            let turned = Quat::from_rotation_y(-(100.0 * yaw * seconds).to_radians()) * Vec3::Z;
            assert!(path.last().unwrap().heading(Vec3::Y).distance(turned) < 0.03);
        }
    }
}

#[test]
fn letting_go_at_top_speed_stops_it_level() {
    for direction in directions() {
        for mut flight in hovers() {
            flight.fly(idle().moving(direction), 6.0);
            flight.fly(idle(), 3.5);
            assert!(
                flight.fly(idle(), 3.0).iter().all(|body| body.velocity.length() < 0.3 && tilt_degrees(body) < 1.0)
            );
        }
    }
}

#[test]
fn mass_and_step_size_do_not_change_the_path() {
    let path = |rate_hz: f32, mass_kg: f32| {
        let mut flight = Flight::new(rate_hz, mass_kg, Vec3::ZERO);
        let legs = [idle().climbing(1.0), idle().moving(Vec2::Y), idle().moving(Vec2::ONE).turning(0.5), idle()];
        legs.map(|sticks| flight.after(sticks, 2.0).position)
    };
    for rate_hz in RATES_HZ {
        for ((light, heavy), usual) in path(rate_hz, 500.0).into_iter().zip(path(rate_hz, 5000.0)).zip(path(60.0, 1e3))
        {
            assert!(light.distance(heavy) < 0.001 * light.length() && light.distance(usual) < 0.02 * usual.length());
        }
    }
}

#[test]
fn it_lands_on_a_slope_rests_and_takes_off_again() {
    for (degrees, about) in [(0.0, Vec3::X), (8.0, Vec3::Z), (15.0, Vec3::X), (-15.0, Vec3::X), (15.0, Vec3::Z)] {
        for (rate_hz, cushion, throttle) in RATES_HZ.into_iter().flat_map(|it| [(it, 1.0, -1.0), (it, 0.0, -0.37)]) {
            let slope = Quat::from_axis_angle(about, f32::to_radians(degrees));
            let mut flight = Flight::new(rate_hz, 1000.0, Vec3::Y * 15.0).with_ground(slope);
            flight.settings.assists.cushion = cushion;
            let rest = flight.after(idle().climbing(throttle), 7.0);
            assert!(
                flight.helicopter.is_landed() && flight.hardest_blow_m_per_s < 4.0,
                "{degrees} {rate_hz} {cushion}"
            );
            assert!((tilt_degrees(&rest) - degrees.abs()).abs() < 0.5);
            let fidgets = idle().moving(Vec2::Y).turning(1.0);
            assert!(flight.fly(fidgets, 10.0).iter().all(|body| body.position.distance(rest.position) < 0.02));
            assert!(flight.after(idle().climbing(1.0), 1.0).position.y > rest.position.y + 3.0);
        }
    }
}

#[test]
fn a_wall_at_top_speed_is_one_hard_blow_and_it_flies_on() {
    for (index, flight) in hovers().chain(hovers()).enumerate() {
        let wall_z = 80.0 + index as f32 * 0.17;
        let mut flight = flight.with_slab(Vec3::new(0.0, 100.0, wall_z), Quat::IDENTITY, Vec3::new(50.0, 50.0, 0.02));
        assert!(flight.fly(idle().moving(Vec2::Y), 7.0).iter().all(|body| body.position.z < wall_z));
        assert!((20.0..27.0).contains(&flight.hardest_blow_m_per_s), "{}", flight.hardest_blow_m_per_s);
        let body = flight.after(idle().moving(Vec2::NEG_Y), 3.0);
        assert!(body.position.z < wall_z - 30.0 && (body.position.y - 100.0).abs() < 1.0, "{body:?}");
    }
}

#[test]
fn it_rights_itself_and_catches_itself_off_a_ledge() {
    for mut flight in hovers() {
        flight.world.bodies[flight.handle].set_rotation(Quat::from_rotation_z(std::f32::consts::PI), true);
        flight.helicopter = Helicopter::landed();
        let body = flight.after(idle(), 5.0);
        assert!(tilt_degrees(&body) < 1.0 && body.velocity.length() < 0.3 && body.position.y > 90.0, "{body:?}");
    }
}

#[test]
fn with_no_assists_it_keeps_its_tilt_and_sinks() {
    for mut flight in hovers() {
        flight.settings.assists = Assists::all(0.0);
        assert!(flight.after(idle(), 5.0).position.distance(Vec3::Y * 100.0) < 0.01);
        flight.fly(idle().moving(Vec2::Y), 0.4);
        let body = flight.after(idle(), 20.0);
        assert!((tilt_degrees(&body) - 22.9).abs() < 1.0 && (body.velocity.z - 24.5).abs() < 1.5, "{body:?}");
        assert!(body.position.y < 80.0);
    }
}

#[test]
fn any_up_will_do() {
    let turn = Quat::from_rotation_x(2.0) * Quat::from_rotation_z(0.7);
    let (mut upright, mut tipped) = (Flight::new(60.0, 1e3, Vec3::ZERO), Flight::new(60.0, 1e3, Vec3::ZERO));
    (tipped.world.gravity, tipped.settings.up) = (turn * tipped.world.gravity, (turn * Vec3::Y).into());
    tipped.world.bodies[tipped.handle].set_rotation(turn, true);
    let sticks = idle().moving(Vec2::ONE).turning(0.4).climbing(0.5);
    assert!((turn * upright.after(sticks, 5.0).position).distance(tipped.after(sticks, 5.0).position) < 0.05);
}

#[test]
fn no_input_gives_a_thrust_that_is_not_a_number() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut odd = move || [0.0, -1.0, 1.0, 1e9, f32::NAN, f32::INFINITY, 0.3, 0.02][random.usize(..8)];
    let (mut helicopter, mut settings) = (Helicopter::default(), FlightSettings::default());
    for _ in 0..20_000 {
        (settings.speed_m_per_s, settings.climb_m_per_s, settings.tilt_degrees) = (odd(), odd(), odd());
        (settings.acceleration_m_per_s2, settings.gravity_m_per_s2) = (odd(), odd());
        (settings.assists, settings.up) = (Assists::all(odd()), [odd(), odd(), 0.0]);
        let mut body = Airframe::new(Vec3::ZERO, Quat::from_rotation_x(odd() * std::f32::consts::PI), odd());
        (body.velocity.x, body.clearance_m) = (odd(), odd());
        let thrust = helicopter.step(&settings, &body, idle().moving(Vec2::new(odd(), odd())).climbing(odd()), odd());
        assert!(thrust.force_n.is_finite() && thrust.torque_n_m.is_finite(), "{settings:?} {body:?}");
    }
}
