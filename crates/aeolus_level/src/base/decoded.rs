//! Shares what was decoded from the same bytes, so that saving a level does not decode all its images again.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

/// It keeps nothing that no level has.
pub(crate) struct Decoded<T>(Mutex<BTreeMap<u64, Weak<T>>>);

impl<T> Decoded<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    /// `input` is all that `decode` depends on.
    pub fn get<E>(&self, input: impl Hash, decode: impl FnOnce() -> Result<T, E>) -> Result<Arc<T>, E> {
        let key = BuildHasherDefault::<DefaultHasher>::new().hash_one(input);
        if let Some(known) = self.known().get(&key).and_then(Weak::upgrade) {
            return Ok(known);
        }
        let new = Arc::new(decode()?);
        let mut known = self.known();
        known.retain(|_, it| it.strong_count() > 0);
        known.insert(key, Arc::downgrade(&new));
        Ok(new)
    }

    fn known(&self) -> MutexGuard<'_, BTreeMap<u64, Weak<T>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
