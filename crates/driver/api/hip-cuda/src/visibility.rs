//! Which devices `CUDA_VISIBLE_DEVICES` and `HIP_VISIBLE_DEVICES` leave to a program.

use keel_base::settings::{self, Devices};

/// The positions among `count` devices that a list selects, in its order. It ends at its first invalid entry.
fn select(list: &str, count: usize) -> Vec<usize> {
    let mut selected = Vec::new();
    for entry in list.split(',') {
        match entry.trim().parse() {
            Ok(position) if position < count && !selected.contains(&position) => selected.push(position),
            _ => break,
        }
    }
    selected
}

/// The same by an environment variable, which selects all if it is not set.
pub fn selected_by(variable: &str, count: usize) -> Vec<usize> {
    let Some(list) = std::env::var_os(variable) else { return (0..count).collect() };
    let list = list.to_string_lossy();
    // A batch system names the GPU that it has assigned, and the user has chosen the CPU in its place.
    let names_a_device = !list.trim().is_empty() && !list.trim().starts_with('-');
    if settings::get().devices == Devices::Cpu && names_a_device {
        (0..count).collect()
    } else {
        select(&list, count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_ends_at_its_first_invalid_entry() {
        assert_eq!(select("2, 0,1", 3), [2, 0, 1]);
        assert_eq!(select("0,2,-1,1", 3), [0, 2]);
        assert_eq!(select("1,1,0", 3), [1]);
        assert!(select("", 3).is_empty() && select("3,0", 3).is_empty());
    }
}
