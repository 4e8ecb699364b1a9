//! The options of a load or a link. Keel reports through its logs and its clock, and the rest tune tools that it lacks.

use std::time::Instant;

use keel_core::error::Result;
use keel_ffi::{In, Out};

const WALL_TIME: i32 = 2;
const INFO_LOG: i32 = 3;
const INFO_LOG_BYTES: i32 = 4;
const ERROR_LOG: i32 = 5;
const ERROR_LOG_BYTES: i32 = 6;

/// The address of each option's value, by its number.
pub struct JitOptions(Vec<(i32, usize)>);

impl JitOptions {
    /// # Safety
    /// The lists must have this length. The values, and the logs that they point to, must outlive the result.
    pub unsafe fn new(count: u32, names: In<i32>, values: Out<usize>) -> Result<Self> {
        // SAFETY: the caller's promise.
        let names = unsafe { names.slice(count as usize, "the options") }?;
        if count > 0 {
            values.required("the options' values")?;
        }
        Ok(Self(
            names
                .iter()
                .enumerate()
                .map(|(n, &name)| (name, values.address() + n * size_of::<usize>()))
                .collect(),
        ))
    }

    fn value<T: Copy>(&self, name: i32) -> Out<T> {
        // SAFETY: the promise of `new`.
        unsafe { Out::new(self.0.iter().find(|it| it.0 == name).map_or(0, |it| it.1)) }
    }

    /// The last step of a load or a link also replaces each log's capacity by its length.
    pub fn run<T>(&self, is_last: bool, step: impl FnOnce() -> Result<T>) -> Result<T> {
        let start = Instant::now();
        let outcome = step();
        self.value(WALL_TIME).write(start.elapsed().as_secs_f32() * 1e3);
        let error = outcome.as_ref().err().map_or("", |error| &error.message);
        for (log, size, text) in [(INFO_LOG, INFO_LOG_BYTES, ""), (ERROR_LOG, ERROR_LOG_BYTES, error)] {
            let size = self.value::<u32>(size);
            let Some(room) = size.as_input().get().and_then(|bytes| bytes.checked_sub(1)) else { continue };
            let text = &text[..text.floor_char_boundary(room as usize)];
            // SAFETY: the log has room for the text and its terminator.
            unsafe {
                Out::new(self.value(log).as_input().get().unwrap_or(0))
                    .write_all(&[text.as_bytes(), &[0]].concat())
            };
            if is_last {
                size.write(text.len() as u32);
            }
        }
        outcome
    }
}
