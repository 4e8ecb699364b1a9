//! The code of one kernel on one device, in each variant that a launch has needed.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Arc;

use crate::error::Result;

/// `Key` is what a variant assumes of its launches.
pub struct VariantCache<Key, Code> {
    loaded: HashMap<Key, Arc<Code>>,
    /// Most launches are like the one before, and need no hashing.
    last: Option<(Key, Arc<Code>)>,
}

impl<Key, Code> Default for VariantCache<Key, Code> {
    fn default() -> Self {
        Self { loaded: HashMap::new(), last: None }
    }
}

impl<Key: Clone + Eq + Hash, Code> VariantCache<Key, Code> {
    /// A failure to load is not remembered.
    pub fn get_or_load(&mut self, key: &Key, load: impl FnOnce() -> Result<Code>) -> Result<Arc<Code>> {
        if let Some((last_key, code)) = &self.last
            && last_key == key
        {
            return Ok(code.clone());
        }
        let code = match self.loaded.get(key) {
            Some(code) => code.clone(),
            None => {
                let code = Arc::new(load()?);
                self.loaded.insert(key.clone(), code.clone());
                code
            }
        };
        self.last = Some((key.clone(), code.clone()));
        Ok(code)
    }

    pub fn last_key(&self) -> Option<&Key> {
        self.last.as_ref().map(|(key, _)| key)
    }
}
