use crate::base::{Problems, Properties};
use crate::schema::{self, Schema, Setting};

/// An ability that a live object can be given, tuned and relieved of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[non_exhaustive]
pub enum Component {
    /// It is solid, and with a `mass` forces move it.
    Body,
    /// It walks. This takes the place of its body.
    Mover,
    /// A camera follows it. On a `Camera_` object, this is that camera.
    Camera,
    /// It reports what enters and leaves it.
    Trigger,
    /// It runs a script.
    Script,
    /// It can be damaged and destroyed.
    Health,
    /// It carries weapons.
    Weapons,
    /// It flies as a helicopter does. It needs a body with a mass.
    Flight,
    /// It gives off light.
    Light,
}

impl Component {
    /// Every one.
    pub const ALL: &[Self] = &[
        Self::Body,
        Self::Mover,
        Self::Camera,
        Self::Trigger,
        Self::Script,
        Self::Health,
        Self::Weapons,
        Self::Flight,
        Self::Light,
    ];

    fn name_and_schema(self) -> (&'static str, Schema) {
        match self {
            Self::Body => ("body", schema::BODY),
            Self::Mover => ("mover", schema::MOVER),
            Self::Camera => ("camera", schema::CAMERA),
            Self::Trigger => ("trigger", schema::TRIGGER),
            Self::Script => ("script", schema::SCRIPT),
            Self::Health => ("health", schema::HEALTH),
            Self::Weapons => ("weapons", schema::WEAPONS),
            Self::Flight => ("flight", schema::FLIGHT),
            Self::Light => ("light", schema::LIGHT),
        }
    }

    /// What scripts call it.
    pub fn name(self) -> &'static str {
        self.name_and_schema().0
    }

    /// Its settings, which are the properties that set it up in a level.
    pub fn settings(self) -> &'static [Setting] {
        self.name_and_schema().1
    }

    /// The names of its settings.
    pub fn setting_names(self) -> impl Iterator<Item = &'static str> {
        self.settings().iter().map(|setting| setting.name)
    }

    /// Each of its settings that has a default, at that.
    pub fn defaults(self) -> Properties {
        schema::defaults(self.settings())
    }

    /// `settings` under their proper names and types, or what is wrong with one and the fix.
    pub fn check(self, settings: &Properties) -> Result<Properties, String> {
        check(settings, self.settings())
    }
}

/// The same as [`Component::check`], for the settings of what a script puts over the picture.
pub fn check_widget(settings: &Properties) -> Result<Properties, String> {
    check(settings, schema::WIDGET)
}

fn check(settings: &Properties, schema: Schema) -> Result<Properties, String> {
    let mut problems = Problems::default();
    let checked = schema::check_strictly(settings, schema, "", &mut problems);
    problems.into_result().map(|()| checked)
}
