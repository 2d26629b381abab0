//! A humanoid of boxes, rigged in any of the ways that real ones are.

use base64::Engine;
use glam::{Affine3A, Mat4, Quat, Vec3};
use serde_json::{Value, json};

/// The names of the hips, spine, chest, neck and head, and then of a side's bones with `#` for the side.
pub type Naming = (&'static str, [&'static str; 2]);
const PARTS: &str = "hips spine chest neck head shoulder upper_arm lower_arm hand upper_leg lower_leg foot toes";
pub const NAMINGS: [Naming; 8] = [
    (
        "mixamorig7:Hips mixamorig7:Spine mixamorig7:Spine2 mixamorig7:Neck mixamorig7:Head mixamorig7:#Shoulder mixamorig7:#Arm \
         mixamorig7:#ForeArm mixamorig7:#Hand mixamorig7:#UpLeg mixamorig7:#Leg mixamorig7:#Foot mixamorig7:#ToeBase",
        ["Left", "Right"],
    ),
    (
        "Al_Hips Al_Spine Al_Spine1 Al_Neck Al_Head Al_#Shoulder Al_#Arm Al_#ForeArm Al_#Hand Al_#UpLeg Al_#Leg Al_#Foot Al_#ToeBase",
        ["Left", "Right"],
    ),
    (
        "pelvis spine_01 spine_03 neck_01 head clavicle_# upperarm_# lowerarm_# hand_# thigh_# calf_# foot_# ball_#",
        ["l", "r"],
    ),
    (
        "DEF-spine DEF-spine.001 DEF-spine.003 DEF-spine.004 DEF-spine.006 DEF-shoulder.# DEF-upper_arm.# DEF-forearm.# DEF-hand.# \
         DEF-thigh.# DEF-shin.# DEF-foot.# DEF-toe.#",
        ["L", "R"],
    ),
    (
        "J_Bip_C_Hips J_Bip_C_Spine J_Bip_C_Chest J_Bip_C_Neck J_Bip_C_Head J_Bip_#_Shoulder J_Bip_#_UpperArm J_Bip_#_LowerArm \
         J_Bip_#_Hand J_Bip_#_UpperLeg J_Bip_#_LowerLeg J_Bip_#_Foot J_Bip_#_ToeBase",
        ["L", "R"],
    ),
    (
        "hips spine chest neck head collar.# upperarm.# lowerarm.# hand.# upperleg.# lowerleg.# foot.# toes.#",
        ["l", "r"],
    ),
    ("hip abdomen chest neck head #Collar #Shldr #ForeArm #Hand #Thigh #Shin #Foot #Toe", ["l", "r"]),
    ("b1 b2 b3 b4 b5 b#1 b#2 b#3 b#4 b#5 b#6 b#7 b#8", ["1", "2"]),
];

/// What `naming` calls a role.
pub fn name_of(role: &str, (names, sides): Naming) -> Option<String> {
    let (side, part) = [("left_", 0), ("right_", 1)]
        .into_iter()
        .find_map(|(it, side)| Some((side, role.strip_prefix(it)?)))
        .unwrap_or((0, role));
    Some(names.split(' ').nth(PARTS.split(' ').position(|known| known == part)?)?.replace('#', sides[side]))
}

#[derive(Clone)]
pub struct Bone {
    pub role: String,
    pub parent: String,
    pub place: Vec3,
    /// Where its box ends, if it bends the skin.
    pub tip: Option<Vec3>,
}

#[derive(Clone)]
pub struct Doll {
    pub bones: Vec<Bone>,
    pub naming: Naming,
    /// The rig's units in a metre.
    pub unit: f32,
    pub has_odd_axes: bool,
    /// Each a clip's name, a bone, and its turns about X at half-second steps.
    pub keys: Vec<(&'static str, &'static str, Vec<f32>)>,
}

impl Doll {
    /// Its arms are `arm_degrees` below a T, and its legs are `legs` times the usual length.
    pub fn new(arm_degrees: f32, legs: f32) -> Self {
        let (mut bones, hip) = (Vec::new(), 0.09 + 0.84 * legs);
        let mut chain = |parent: &str, roles: &str, side: &str, places: &[Vec3]| {
            let mut parent = parent.to_owned();
            for (role, ends) in roles.split(' ').zip(places.windows(2)) {
                let role = format!("{side}{role}");
                bones.push(Bone {
                    parent: std::mem::replace(&mut parent, role.clone()),
                    role,
                    place: ends[0],
                    tip: Some(ends[1]),
                });
            }
        };
        chain(
            "",
            "hips spine chest neck head",
            "",
            &[0.03, 0.15, 0.32, 0.56, 0.64, 0.86].map(|up| Vec3::Y * (hip + up)),
        );
        for (side, x) in [("left_", 1.0), ("right_", -1.0)] {
            let (shoulder, out) = (
                Vec3::new(0.19 * x, hip + 0.5, 0.0),
                Quat::from_rotation_z(-x * arm_degrees.to_radians()) * Vec3::X * x,
            );
            let arm = [
                shoulder.with_x(0.04 * x),
                shoulder,
                shoulder + out * 0.28,
                shoulder + out * 0.54,
                shoulder + out * 0.7,
            ];
            chain("chest", "shoulder upper_arm lower_arm hand", side, &arm);
            let leg = [(hip, 0.0), (0.09 + 0.41 * legs, 0.01), (0.09, -0.02), (0.03, 0.11), (0.03, 0.18)];
            chain("hips", "upper_leg lower_leg foot toes", side, &leg.map(|(y, z)| Vec3::new(0.1 * x, y, z)));
        }
        Self { bones, naming: NAMINGS[0], unit: 1.0, has_odd_axes: false, keys: Vec::new() }
    }

    pub fn bone(&mut self, role: &str) -> &mut Bone {
        self.bones.iter_mut().find(|bone| bone.role == role).unwrap()
    }

    /// What hung from them hangs from their parents.
    pub fn without(mut self, roles: &str) -> Self {
        for role in roles.split(' ') {
            let parent = self.bone(role).parent.clone();
            self.bones.retain(|bone| bone.role != role);
            self.bones.iter_mut().filter(|bone| bone.parent == role).for_each(|bone| bone.parent.clone_from(&parent));
        }
        self
    }

    /// Adds twist bones in the limbs, a whole second skeleton of handles that comes first, and a cape.
    pub fn with_helpers(mut self) -> Self {
        let handle = |role: &str| {
            if role.is_empty() { String::new() } else { format!("Ctrl_{}", name_of(role, self.naming).unwrap()) }
        };
        let handles: Vec<Bone> = self
            .bones
            .iter()
            .map(|it| Bone { role: handle(&it.role), parent: handle(&it.parent), tip: None, ..*it })
            .collect();
        for (role, next) in [("lower_arm", "hand"), ("upper_leg", "lower_leg")]
            .into_iter()
            .flat_map(|(a, b)| ["left_", "right_"].map(|it| (it.to_owned() + a, it.to_owned() + b)))
        {
            let (at, twist) =
                (self.bones.iter().position(|it| it.role == next).unwrap(), format!("twist {}", self.bones.len()));
            let (from, to) = (self.bone(&role).place, self.bone(&next).place);
            self.bone(&next).parent.clone_from(&twist);
            self.bones.insert(at, Bone { role: twist, parent: role, place: from.midpoint(to), tip: Some(to) });
        }
        for (index, parent) in ["chest", "cape0", "cape1"].into_iter().enumerate() {
            let place = self.bone("chest").place * (1.0 - 0.4 * index as f32) + Vec3::new(0.1, 0.0, -0.25);
            self.bones.push(Bone {
                role: format!("cape{index}"),
                parent: parent.to_owned(),
                place,
                tip: Some(place - Vec3::Y * 0.2),
            });
        }
        self.bones.splice(0..0, handles);
        self
    }

    pub fn gltf(&self) -> Vec<u8> {
        self.document().to_string().into_bytes()
    }

    pub fn document(&self) -> Value {
        let mut random = fastrand::Rng::with_seed(1);
        let mut axes =
            || Quat::from_scaled_axis(Vec3::from([(); 3].map(|()| 3.0 * random.f32() * f32::from(self.has_odd_axes))));
        let size = Vec3::splat(self.unit.recip());
        let world: Vec<Affine3A> =
            self.bones.iter().map(|it| Affine3A::from_scale_rotation_translation(size, axes(), it.place)).collect();
        let index = |role: &str| self.bones.iter().position(|bone| bone.role == role);
        let children =
            |role: &str| (0..self.bones.len()).filter(|&it| self.bones[it].parent == role).collect::<Vec<_>>();
        let node = |(bone, own): (&Bone, &Affine3A)| {
            let (_, rotation, translation) =
                (index(&bone.parent).map_or(Affine3A::from_scale(size), |it| world[it]).inverse() * *own)
                    .to_scale_rotation_translation();
            let name = name_of(&bone.role, self.naming).unwrap_or(bone.role.clone());
            json!({"name": name, "translation": translation.to_array(), "rotation": rotation.to_array(), "children": children(&bone.role)})
        };
        let mut nodes: Vec<Value> = self.bones.iter().zip(&world).map(node).collect();
        nodes.extend([
            json!({"name": "Armature", "scale": size.to_array(), "children": children("")}),
            json!({"name": "Skin", "mesh": 0, "skin": 0}),
        ]);
        let (mut corners, mut joints) = (Vec::new(), Vec::new());
        for (joint, bone) in self.bones.iter().enumerate().filter(|it| it.1.tip.is_some()) {
            let [low, high] = [bone.place.min(bone.tip.unwrap()) - 0.03, bone.place.max(bone.tip.unwrap()) + 0.03];
            let corner = |bits: u8| {
                Vec3::select(glam::BVec3::new(bits & 1 > 0, bits & 2 > 0, bits & 4 > 0), high, low).to_array()
            };
            let copies = if bone.role == "head" { 2 } else { 1 };
            corners.extend(
                b"046062137175015054267273023031457476".repeat(copies).into_iter().flat_map(|it| corner(it - b'0')),
            );
            joints.extend([joint as f32, 0.0, 0.0, 0.0].repeat(36 * copies));
        }
        let mut data = Data::default();
        let binds: Vec<f32> = world.iter().flat_map(|it| Mat4::from(it.inverse()).to_cols_array()).collect();
        let weights = [1.0, 0.0, 0.0, 0.0].repeat(joints.len() / 4);
        let attributes = json!({"POSITION": data.add(&corners, 3), "JOINTS_0": data.add(&joints, 4), "WEIGHTS_0": data.add(&weights, 4)});
        let skin = json!({"joints": (0..world.len()).collect::<Vec<_>>(), "inverseBindMatrices": data.add(&binds, 16)});
        let clip = |(name, role, turns): &(&str, &str, Vec<f32>)| {
            let times: Vec<f32> = (0..turns.len()).map(|step| step as f32 / 2.0).collect();
            let turns: Vec<f32> = turns.iter().flat_map(|&it| Quat::from_rotation_x(it).to_array()).collect();
            let sampler = json!({"input": data.add(&times, 1), "output": data.add(&turns, 4)});
            json!({"name": name, "samplers": [sampler], "channels": [{"sampler": 0, "target": {"node": index(role), "path": "rotation"}}]})
        };
        let clips: Vec<Value> = self.keys.iter().map(clip).collect();
        let scene = json!({"nodes": [nodes.len() - 2, nodes.len() - 1]});
        data.into_document(json!({"scenes": [scene], "nodes": nodes, "skins": [skin], "animations": clips, "meshes": [{"primitives": [{"attributes": attributes}]}]}))
    }
}

#[derive(Default)]
pub struct Data {
    bytes: Vec<u8>,
    accessors: Vec<Value>,
}

impl Data {
    pub fn add(&mut self, numbers: &[f32], width: usize) -> usize {
        let kind = ["SCALAR", "VEC2", "VEC3", "VEC4", "MAT4"][width.min(5) - 1];
        let count = numbers.len() / width;
        self.accessors.push(json!({"bufferView": 0, "byteOffset": self.bytes.len(), "componentType": 5126, "type": kind, "count": count}));
        self.bytes.extend(numbers.iter().flat_map(|number| number.to_le_bytes()));
        self.accessors.len() - 1
    }

    pub fn into_document(self, mut document: Value) -> Value {
        let uri = format!(
            "data:application/octet-stream;base64,{}",
            base64::engine::general_purpose::STANDARD.encode(&self.bytes)
        );
        document["asset"] = json!({"version": "2.0"});
        document["accessors"] = self.accessors.into();
        document["bufferViews"] = json!([{"buffer": 0, "byteLength": self.bytes.len()}]);
        document["buffers"] = json!([{"uri": uri, "byteLength": self.bytes.len()}]);
        document
    }
}
