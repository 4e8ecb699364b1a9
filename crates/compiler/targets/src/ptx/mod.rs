//! The target of NVIDIA's GPUs. [`keel_abi::ptx`] says how its code is launched.

mod approximations;
mod arithmetic;
mod choices;
mod coarsening;
mod collectives;
mod divisors;
mod effects;
mod entry;
mod launch;
mod llvm_workarounds;
mod masked;
mod masks;
mod memory;
mod narrow;
pub mod plain;
mod ptxas_workarounds;
mod registers;
mod saturation;
mod tables;
mod unrolling;
mod wide_strides;

use keel_abi::ptx::{Entry, GpuVariant, Ptx};
use keel_ir::kernel::NO_OPTIMISATION;
use keel_ir::ops::{Op, Query};
use keel_ir::{denormals, inline_unless_huge, space};
use keel_llvm::{AttributePlace, FileKind, Module, TargetMachine, Value};

use crate::rounding::{self, Fusion};

const CLEAN_UP: &str = "function(early-cse,instcombine<no-verify-fixpoint>,loop-mssa(licm))";

/// Generates one PTX module with an entry for each variant. The variants must be of different kernels.
pub fn generate(bitcode: &[u8], architecture: u32, variants: &[GpuVariant]) -> Result<Ptx, String> {
    let machine = machine_for(architecture)?;
    let whole = Module::new("keel");
    machine.adopt(&whole);
    let mut entries = Vec::new();
    for variant in variants {
        let lowering = Lowering::start(bitcode, variant, &machine, Convention::Keel)?;
        lowering.optimise()?;
        entries.push(lowering.make_choices(tables::LITERAL_BYTES / variants.len() as u64)?);
        lowering.finish()?;
        whole.link(lowering.module)?;
    }
    Ok(Ptx { text: emit(&machine, &whole)?, entries })
}

fn machine_for(architecture: u32) -> Result<TargetMachine, String> {
    crate::expand_wide_integers();
    TargetMachine::new("nvptx64-nvidia-cuda", &format!("sm_{architecture}"), "+ptx81")
}

fn emit(machine: &TargetMachine, module: &Module) -> Result<String, String> {
    Ok(ptxas_workarounds::rewrite(&String::from_utf8_lossy(&machine.emit(module, FileKind::Assembly)?)))
}

/// Who launches the code.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Convention {
    Keel,
    /// Any driver of CUDA: see [`plain`].
    Plain,
}

/// One variant on its way to PTX.
struct Lowering<'a> {
    module: Module,
    variant: &'a GpuVariant,
    machine: &'a TargetMachine,
    entry_name: String,
    is_optimised: bool,
    flushes: bool,
    /// The positions of the constant and the `restrict` parameters that the kernel only reads.
    read_only: Vec<u32>,
}

impl<'a> Lowering<'a> {
    /// Gives the kernel its library, NVPTX's address spaces and its entry.
    fn start(
        bitcode: &[u8],
        variant: &'a GpuVariant,
        machine: &'a TargetMachine,
        convention: Convention,
    ) -> Result<Self, String> {
        let (module, kernel) = keel_ir::load_kernel(bitcode, &variant.kernel)?;
        let is_optimised = kernel.text_attribute(NO_OPTIMISATION).is_none();

        module.strip_debug_info();
        // A grid barrier is safe only in a cooperative launch, so the kernel must test for one.
        if module.functions().iter().any(|it| Op::parse(&it.name()) == Some(Op::Query(Query::IsCooperative)))
        {
            keel_ir::expand_grid_barriers(&module);
        }
        let flushes = denormals::is_flushing(&module);
        if flushes {
            denormals::flush_bit_operations(&module, true);
        }
        keel_builtins::link(
            &module,
            keel_builtins::Features { fma: true, has_slow_divider: false, is_gpu: true },
        )?;
        if keel_ir::warp_sync::is_observable(&module, kernel) {
            keel_ir::warp_sync::mark_volatile_accesses(&module);
        }
        let is_read_only = |&(n, parameter): &(u32, Value)| {
            let has = |name| kernel.has_attribute(AttributePlace::Parameter(n), name);
            let is_constant =
                parameter.ty().is_pointer() && parameter.ty().address_space() == space::CONSTANT;
            variant.assumptions.keeps_restrict
                && (has("noalias") || is_constant)
                && !has("byval")
                && !keel_ir::may_write_through(parameter)
        };
        let read_only = (0..).zip(kernel.parameters()).filter(is_read_only).map(|(n, _)| n).collect();
        keel_ir::forget_restrict_if_synchronising(&module);
        keel_ir::apply_known_arguments(kernel, &variant.assumptions.known_arguments);
        match convention {
            Convention::Keel => memory::place_local_variables(&module, kernel, variant.local_alignment),
            Convention::Plain => plain::replace_frame_queries(&module, variant.local_alignment),
        }
        memory::adopt(&module);
        keel_ir::native::select_instructions(&module);
        machine.adopt(&module);
        saturation::select_casts(&module);
        arithmetic::select_dot_products(&module);
        let entry_name = entry::add(&module, variant);
        Ok(Self { module, variant, machine, entry_name, is_optimised, flushes, read_only })
    }

    fn entry(&self) -> Value {
        self.module.function(&self.entry_name).expect("no pass removes the entry")
    }

    fn run(&self, passes: &str) -> Result<(), String> {
        self.module.run_passes(passes, Some(self.machine))
    }

    /// This part is the same for all candidates, and makes every choice about rounding.
    fn optimise(&self) -> Result<(), String> {
        let module = &self.module;
        if self.variant.assumptions.is_aligned {
            memory::assume_aligned(self.entry());
        }
        self.run("function(lower-expect,sroa)")?;
        inline_unless_huge(module, self.entry());
        self.run("always-inline,globaldce")?;
        launch::lower_operations(module, self.entry(), self.variant);
        self.run("function(sroa,infer-address-spaces)")?;
        // No work-item writes what they point to, so a barrier cannot change it.
        if !effects::may_synchronise(module) {
            let is_pointer = |&&n: &&u32| self.entry().parameters()[n as usize].ty().is_pointer();
            self.read_only.iter().filter(is_pointer).for_each(|&n| choices::assume_constant(self.entry(), n));
        }
        unrolling::set_limits(module, self.entry(), 1);
        arithmetic::pin_square_roots(module);
        self.run(if self.is_optimised { "default<O3>" } else { "default<O1>" })?;
        if self.is_optimised {
            unrolling::free_private_arrays(module, &self.entry_name, self.machine)?;
        }
        self.run("function(infer-address-spaces)")?;
        if self.entry().instructions().into_iter().any(|it| Op::of(it) == Some(Op::GridBarrier)) {
            return Err("it has a barrier over all work-groups, which Keel supports only on the CPU".into());
        }
        if self.flushes {
            denormals::drop_repeated_flushes(module);
        }
        arithmetic::approximate_divisions(module);
        approximations::select(module);
        rounding::decide_contraction(module, true);
        rounding::settle_fast_math(module, Fusion::AllProducts);
        approximations::mark(module, self.variant.choices.makes_constants());
        Ok(())
    }

    fn make_choices(&self, literal_bytes: u64) -> Result<Entry, String> {
        let Self { module, variant, .. } = self;
        let may_wait = effects::may_wait(module);
        // A candidate could leave fewer blocks resident than wait for each other, or make up its warps differently.
        let runs_in_step = self.entry().instructions().into_iter().any(keel_ir::warp_sync::is_marker);
        let has_candidates = self.is_optimised && !may_wait && !runs_in_step;
        let alternatives = has_candidates.then(|| choices::alternatives(module, self.entry(), variant));
        let may_lose_flushes = self.flushes && variant.choices.makes_constants();
        if may_lose_flushes {
            denormals::flush_results(module);
        }
        if choices::specialise(module, self.entry(), variant) {
            unrolling::set_limits(module, self.entry(), if variant.choices.unrolls_further { 4 } else { 1 });
            self.run("default<O3>,function(infer-address-spaces)")?;
        }
        tables::place(module, self.entry(), variant, literal_bytes);
        let fields = choices::integer_arguments(module, self.entry(), variant);
        let divisors = divisors::use_reciprocals(self.entry(), variant, &fields);
        if choices::map_to_threads(self.entry(), variant) {
            self.run("function(loop-mssa(licm),loop(loop-unroll-full),simplifycfg,gvn)")?;
        }
        arithmetic::restore_square_roots(module);
        self.run(CLEAN_UP)?;
        if may_lose_flushes {
            denormals::drop_repeated_flushes(module);
        }
        approximations::resolve_marks(module);
        Ok(Entry { divisors, may_wait, alternatives })
    }

    /// Lowers what needs the final control flow, and works around the faults of the tools that follow.
    fn finish(&self) -> Result<(), String> {
        let (module, entry) = (&self.module, || self.entry());
        memory::keep_null(module);
        if entry().instructions().into_iter().any(keel_ir::warp_sync::is_marker) {
            keel_vectoriser::reconverge_after_polling(module, entry())?;
        }
        if entry().instructions().into_iter().any(masks::is_collective) {
            masks::make_exits_return(entry());
            keel_vectoriser::make_reducible(module, entry())?;
            self.run(masks::STRUCTURE)?;
            collectives::lower_all(entry(), self.variant.sub_group_size);
            self.run("function(sroa,early-cse,instcombine<no-verify-fixpoint>,simplifycfg)")?;
        }
        // ptxas gives wrong values in a loop that has two entries.
        self.run("function(lower-switch),globaldce")?;
        keel_vectoriser::make_reducible(module, entry())?;
        saturation::select_shifts(module);
        module.functions().into_iter().for_each(narrow::widen_extremes);
        self.run("function(adce)")?;
        arithmetic::select_wide_products(module);
        keel_ir::warp_sync::remove_markers(module);
        llvm_workarounds::hide_wrapping_sums(module);
        wide_strides::keep_loops_rolled(module);
        module.verify().map_err(|fault| format!("internal error: the PTX target wrote invalid code: {fault}"))
    }
}
