//! Asks the compiler for footprints and fused kernels, and caches them, since a graph may change before each
//! launch.

use std::collections::{HashMap, VecDeque};
use std::sync::{Arc, Weak};

use keel_abi::fusion::{Footprint, Fusion};
use keel_abi::program::{ArgumentKind, Module};
use keel_build::Builder;
use keel_core::device::{Device, is_same};
use keel_core::error::{Cause, Error, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::memory::runtime::Runtime;
use keel_core::program::{Program, kernel_of};

const KEPT_PROGRAMS: usize = 64;

pub struct Fuser {
    pub(crate) runtime: &'static Runtime,
    builder: &'static Builder,
    /// The key is a module's address and a kernel's index. The `Weak` in the value keeps the address from being
    /// reused.
    footprints: Mutex<HashMap<(usize, usize), CachedFootprint>>,
    programs: Mutex<VecDeque<Fused>, { rank::OWNER }>,
}

struct CachedFootprint {
    module: Weak<Module>,
    footprint: Option<Arc<Footprint>>,
}

struct Fused {
    modules: Vec<Weak<Module>>,
    fusion: Fusion,
    program: Arc<Program>,
}

impl Fuser {
    pub fn new(runtime: &'static Runtime, builder: &'static Builder) -> Self {
        Self { runtime, builder, footprints: Mutex::default(), programs: Mutex::default() }
    }

    /// Returns `None` for a kernel that is never fused.
    pub(crate) fn footprint(&self, module: &Arc<Module>, index: usize) -> Option<Arc<Footprint>> {
        let key = (Arc::as_ptr(module).addr(), index);
        if let Some(known) = lock(&self.footprints).get(&key) {
            return known.footprint.clone();
        }
        let kernel = kernel_of(module, index);
        let is_plain =
            |kind| matches!(kind, ArgumentKind::Value | ArgumentKind::Global | ArgumentKind::Constant);
        let found = match kernel.local_bytes == 0 && kernel.arguments.iter().all(|it| is_plain(it.kind)) {
            true => self
                .builder
                .footprint(module, &kernel.name)
                .unwrap_or_else(|it| Err(format!("cannot be analysed: {it}"))),
            false => Err("uses local memory or images".into()),
        };
        if let Err(cause) = &found {
            keel_base::log::line(format_args!("kernel {} is not fused: it {cause}", kernel.name));
        }
        let found = found.ok().map(Arc::new);
        let mut footprints = lock(&self.footprints);
        footprints.retain(|_, it| it.module.strong_count() > 0);
        footprints.insert(key, CachedFootprint { module: Arc::downgrade(module), footprint: found.clone() });
        found
    }

    pub(crate) fn program(
        &self,
        device: &Arc<dyn Device>,
        modules: &[Arc<Module>],
        fusion: Fusion,
    ) -> Result<Arc<Program>> {
        let is_wanted = |it: &&Fused| {
            is_same(&it.program.device, device)
                && it.modules.iter().map(Weak::as_ptr).eq(modules.iter().map(Arc::as_ptr))
                && it.fusion == fusion
        };
        if let Some(known) = lock(&self.programs).iter().find(is_wanted) {
            return Ok(known.program.clone());
        }
        let built =
            self.builder.fuse(modules, &fusion).map_err(|it| Error::new(Cause::Resources, it.to_string()))?;
        let program = Program::load(self.runtime, device, Arc::new(built.module))?;
        let mut programs = lock(&self.programs);
        programs.truncate(KEPT_PROGRAMS - 1);
        programs.push_front(Fused {
            modules: modules.iter().map(Arc::downgrade).collect(),
            fusion,
            program: program.clone(),
        });
        Ok(program)
    }
}
