//! Chooses the vectorisation factors that are offered for measurement.

use keel_abi::variant::Estimate;
use keel_abi::vector_factor::VectorFactor;

/// The most factors that are offered for their estimates, and how much worse than the best those may be.
const ESTIMATED_FACTORS: usize = 3;
const ESTIMATE_ERROR: f64 = 6.0;

/// The most promising first. Scalar code and `plain` are offered whatever their estimates.
pub fn promising(estimates: &[Estimate], plain: &[VectorFactor], chosen: VectorFactor) -> Vec<VectorFactor> {
    let mut sorted: Vec<_> = estimates.iter().collect();
    sorted.sort_by(|a, b| a.cycles.total_cmp(&b.cycles));
    let limit = sorted.first().map_or(0.0, |best| best.cycles * ESTIMATE_ERROR);
    let (vectors, scalar): (Vec<_>, Vec<_>) =
        sorted.into_iter().filter(|it| it.factor != chosen).partition(|it| it.factor.lanes() > 1);
    let likely = vectors.iter().filter(|it| it.cycles <= limit).take(ESTIMATED_FACTORS);
    let mut factors: Vec<_> = likely.map(|it| it.factor).collect();
    for &factor in plain {
        if factor != chosen && !factors.contains(&factor) {
            factors.push(factor);
        }
    }
    // Scalar code differs most from the rest, so it comes early if it has a chance.
    if let Some(scalar) = scalar.first() {
        let place = if scalar.cycles <= limit { factors.len().min(1) } else { factors.len() };
        factors.insert(place, scalar.factor);
    }
    factors
}
