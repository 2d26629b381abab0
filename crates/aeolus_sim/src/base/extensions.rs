//! What a program adds to the game.

use aeolus_camera::{Camera, Rig};
use aeolus_level::{LoadOptions, Object, Value, fold};
use std::collections::BTreeMap;
use std::sync::Arc;

type MakeCamera = Arc<dyn Fn(&Object) -> Camera + Send + Sync>;
type Function = Arc<dyn Fn(&[Value]) -> Result<Option<Value>, String> + Send + Sync>;

/// A program's own kinds of locator, camera rigs and Luau functions. Load levels with its
/// [`load_options`](Self::load_options), and put it in [`SimOptions`](crate::SimOptions).
///
/// A replay plays the same only with the same extensions, and if their functions give the same answers.
///
/// ```
/// use aeolus_level::{Game, MemorySource, Value};
/// use aeolus_sim::{Event, Extensions, Sim, SimOptions, PreparedLevel};
///
/// let mut options = SimOptions::default();
/// options.extensions = Extensions::default().with_kind("Shop").with_function("price", |arguments| match arguments {
///     [Value::Text(item)] => Ok(Some(Value::Number(item.len() as f64))),
///     _ => Err("expected the name of an item".to_owned()),
/// });
/// let game = Game::from_source(MemorySource::from_iter([
///     ("town.gltf", r#"{"asset": {"version": "2.0"}, "nodes": [{"name": "Shop_Baker_0"}]}"#),
///     ("Baker.lua", r#"function on_start(self) print(self.kind, program.price("bread")) end"#),
/// ]));
/// let level = game.load_first_level(&options.extensions.load_options()).unwrap();
/// let mut sim = Sim::new(PreparedLevel::new(level), &options);
/// assert!(sim.take_events().iter().any(|it| matches!(it, Event::Log { text, .. } if text == "shop\t5")));
/// ```
#[derive(Clone, Default)]
pub struct Extensions {
    kinds: Vec<String>,
    pub(crate) rigs: BTreeMap<String, MakeCamera>,
    pub(crate) functions: BTreeMap<String, Function>,
}

impl Extensions {
    /// Makes `Word_Id_n` a locator of a kind of its own. Each comes as a [`Change::Spawned`](crate::Change),
    /// with the word as its `custom_kind`.
    pub fn with_kind(mut self, word: &str) -> Self {
        self.kinds.push(word.to_owned());
        self
    }

    /// Gives cameras whose `rig` is `name` what `make` makes of their locator. The usual settings still apply.
    pub fn with_rig<R: Rig>(mut self, name: &str, make: impl Fn(&Object) -> R + Send + Sync + 'static) -> Self {
        self.rigs.insert(fold(name), Arc::new(move |locator| Camera::new(make(locator))));
        self
    }

    /// Lets scripts call `program.name(...)` with numbers, text, switches, vectors and objects, which
    /// arrive as the name that [`Sim::find`](crate::Sim::find) takes. An error stops the script that called it.
    pub fn with_function(
        mut self,
        name: &str,
        body: impl Fn(&[Value]) -> Result<Option<Value>, String> + Send + Sync + 'static,
    ) -> Self {
        self.functions.insert(name.to_owned(), Arc::new(body));
        self
    }

    /// The usual options, with these kinds and rigs known.
    pub fn load_options(&self) -> LoadOptions {
        let mut options = LoadOptions::default();
        options.custom_kinds = self.kinds.clone();
        options.custom_rigs = self.rigs.keys().cloned().collect();
        options
    }
}

impl std::fmt::Debug for Extensions {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut fields = out.debug_struct("Extensions");
        fields
            .field("kinds", &self.kinds)
            .field("rigs", &self.rigs.keys())
            .field("functions", &self.functions.keys())
            .finish()
    }
}
