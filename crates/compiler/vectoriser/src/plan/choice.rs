//! Chooses the cheapest plan for the kernel, and a separate one for each free region that gains from it.

use keel_abi::passes::Pass;
use keel_abi::variant::Estimate;
use keel_llvm::{Opcode, Value};
use rustc_hash::FxHashMap;

use super::Plan;
use super::cost::Cost;
use crate::analysis::live_across::SpillKind;
use crate::analysis::structure::{Schedule, Structure};
use crate::instruction::Call;
use crate::machine::Machine;
use crate::vector_factor::{Geometry, VectorFactor};

/// A wider plan takes longer to compile, so it must cost less than this fraction of the narrower one.
const MARGIN: f64 = 0.92;
/// A region gets its own plan only if that costs less than this fraction of the main plan.
const REGION_MARGIN: f64 = 0.75;

pub struct Choice<'a> {
    /// The main plan. Spill slots and private arrays are laid out for its vectorisation factor.
    pub main: Plan<'a>,
    own: FxHashMap<usize, Plan<'a>>,
    pub cycles: f64,
    /// One for each factor that was compared.
    pub estimates: Vec<Estimate>,
}

impl<'a> Choice<'a> {
    /// `vfs` must be sorted narrowest first. With `may_mix`, each free region chooses among them and scalar
    /// code. If `forced` is one of them, it is the main factor.
    pub fn new(
        structure: &'a Structure,
        vfs: &[VectorFactor],
        forced: Option<VectorFactor>,
        may_mix: bool,
        geometry: Geometry,
        machine: Machine,
    ) -> Self {
        // A suspended work-group resumes with the main vectorisation factor, so a polling kernel has no free
        // regions.
        let may_mix = may_mix && !structure.polls() && structure.passes.has(Pass::FreeRegions);
        let free = if may_mix { free_regions(structure) } else { Vec::new() };
        let is_allowed = |vf: VectorFactor| forced.is_none_or(|forced| forced == vf);
        let mut all_vfs: Vec<_> =
            vfs.iter().copied().filter(|&vf| is_allowed(vf) || !free.is_empty()).collect();
        if !free.is_empty() {
            all_vfs.insert(0, VectorFactor::SCALAR);
        }
        let mut plans: Vec<_> = all_vfs.into_iter().map(|vf| Plan::new(structure, vf)).collect();
        let costs: Vec<_> = plans.iter().map(|plan| Cost::new(plan, geometry, machine)).collect();
        let best_for = |region: usize| {
            cheapest(plans.iter().zip(&costs).map(|(plan, it)| (plan.vf, it.by_region[region])))
        };
        let alternatives: Vec<_> = free.iter().map(|&region| (region, best_for(region))).collect();

        let mixed = |index: usize| {
            let mut cycles = costs[index].by_region.clone();
            let mut own = Vec::new();
            for &(region, (alternative, least)) in &alternatives {
                if least < cycles[region] * REGION_MARGIN {
                    cycles[region] = least;
                    own.push((region, alternative));
                }
            }
            ((index, own), cycles.iter().sum::<f64>())
        };
        let mains = (usize::from(!free.is_empty())..plans.len()).filter(|&index| is_allowed(plans[index].vf));
        let options: Vec<_> = mains.map(mixed).collect();
        let estimate = |&((index, _), cycles): &((usize, _), f64)| Estimate {
            factor: plans[index].vf,
            cycles,
            bound: costs[index].bound.description().into(),
        };
        let estimates = options.iter().map(estimate).collect();
        let ((main, own), cycles) = cheapest(options.into_iter());
        let own = own.into_iter().map(|(region, vf)| (region, Plan::new(structure, vf))).collect();
        Self { main: plans.swap_remove(main), own, cycles, estimates }
    }

    pub fn own_plan(&self, region: usize) -> Option<&Plan<'a>> {
        self.own.get(&region)
    }
}

/// Picks the best of options that come with their cycles, narrowest first.
pub fn cheapest<T>(options: impl Iterator<Item = (T, f64)>) -> (T, f64) {
    options
        .reduce(|best, next| if next.1 < best.1 * MARGIN { next } else { best })
        .expect("there is an option")
}

/// The regions that may have their own vectorisation factor: all work-items run them, and they touch no spill
/// slot or private array, and call no function.
fn free_regions(structure: &Structure) -> Vec<usize> {
    let Structure { graph, regions, schedule, .. } = structure;
    if *schedule != (Schedule::Lockstep { retires: false }) || regions.all().count() == 1 {
        return Vec::new();
    }
    let uses_item_storage = |block: usize| {
        // The phis at a region's start are stored by its predecessors.
        let inner_phis =
            if regions.entry[block].is_none() { graph.phis(block).collect() } else { Vec::new() };
        let computed = graph.instructions[block].iter().copied().filter(|it| !it.is_phi());
        let sent = graph.successors[block].iter().flat_map(|&to| graph.phis(to)).flat_map(|phi| {
            let own = phi.incoming().into_iter().filter(|&(_, from)| from == graph.blocks[block]);
            own.map(|(value, _)| value).chain([phi])
        });
        let touched = computed.flat_map(|it| it.operands().chain([it]));
        touched.chain(inner_phis).chain(sent).any(|it| is_kept_per_item(structure, it))
    };
    let mut is_free = vec![true; graph.len()];
    (0..graph.len())
        .filter(|&block| uses_item_storage(block))
        .for_each(|it| is_free[regions.of_block[it]] = false);
    regions.all().filter(|&region| is_free[region]).collect()
}

fn is_kept_per_item(structure: &Structure, value: Value) -> bool {
    match structure.live_across.spill_kind(value) {
        _ if value.is(Opcode::LLVMAlloca) || Call::of(value) == Some(Call::Function) => true,
        Some(SpillKind::Spilled) => true,
        Some(SpillKind::Rematerialised) => value.operands().any(|it| is_kept_per_item(structure, it)),
        Some(SpillKind::SpilledUniform) | None => false,
    }
}
