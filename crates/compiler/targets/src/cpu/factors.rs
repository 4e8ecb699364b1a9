//! Chooses the vectorisation factors that are offered for measurement.

use keel_abi::variant::Estimate;
use keel_abi::vector_factor::VectorFactor;

/// The most rejected factors that are offered for measurement, and how much worse their estimates may be.
const ALTERNATIVE_FACTORS: usize = 4;
const ESTIMATE_ERROR: f64 = 6.0;

/// The most promising first. Scalar code and `plain` are offered whatever their estimates.
pub fn promising(estimates: &[Estimate], plain: &[VectorFactor], chosen: VectorFactor) -> Vec<VectorFactor> {
    let mut sorted: Vec<_> = estimates.iter().collect();
    sorted.sort_by(|a, b| a.cycles.total_cmp(&b.cycles));
    let limit = sorted.first().map_or(0.0, |best| best.cycles * ESTIMATE_ERROR);
    let others =
        sorted.into_iter().filter(|it| it.factor != chosen && it.cycles <= limit).map(|it| it.factor);
    // Scalar code differs most from the rest, so it is tried even if several vectors look better.
    let (mut factors, scalar): (Vec<_>, Vec<_>) = others.partition(|factor| factor.lanes() > 1);
    factors.truncate(ALTERNATIVE_FACTORS - scalar.len());
    factors.splice(factors.len().min(1)..factors.len().min(1), scalar);
    let scalar = estimates.iter().map(|it| &it.factor).filter(|it| it.lanes() == 1);
    for &factor in scalar.chain(plain).filter(|&&it| it != chosen) {
        factors.extend((!factors.contains(&factor)).then_some(factor));
    }
    factors
}
