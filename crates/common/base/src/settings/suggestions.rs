//! Suggests what a mistyped name or value was meant to be.

use strsim::normalized_damerau_levenshtein as similarity;

const PREFIX: &str = "KEEL_";
/// This threshold admits one typo in three letters.
const MIN_SIMILARITY: f64 = 0.6;

fn nearest<'a>(typed: &str, candidates: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    let score = |candidate: &str| {
        let candidate = candidate.to_lowercase();
        let is_part = typed.len().min(candidate.len()) > 2
            && (typed.contains(&candidate) || candidate.contains(&typed));
        similarity(&typed, &candidate).max(if is_part { MIN_SIMILARITY } else { 0.0 })
    };
    let scored = candidates.map(|it| (score(it), it)).filter(|it| it.0 >= MIN_SIMILARITY);
    scored.max_by(|one, other| one.0.total_cmp(&other.0)).map(|it| it.1)
}

/// Returns `None` for a variable that resembles no setting, since it may be another program's.
pub fn name<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> Option<String> {
    let (_, rest) = typed.split_at_checked(PREFIX.len()).filter(|it| it.0.eq_ignore_ascii_case(PREFIX))?;
    nearest(rest, names.map(|it| &it[PREFIX.len()..])).map(|it| format!("{PREFIX}{it}"))
}

pub fn value<'a>(typed: &str, valid: &[&'a str]) -> Option<&'a str> {
    let meant = match &*typed.to_lowercase() {
        "true" | "on" | "yes" => "1",
        "false" | "off" | "no" => "0",
        _ => typed,
    };
    nearest(meant, valid.iter().copied())
}
