//! Turns a masked access into a plain, shorter one where its mask is constant and enables only the first lanes.
//!
//! The last steps of a tree reduction have such masks. A masked store is not forwarded to the loads after it, so each
//! step would wait for the cache.

use keel_llvm::{Builder, Module, Value};

/// Returns whether there were any.
pub fn shorten_accesses(module: &Module) -> bool {
    let calls = |name: &str| -> Vec<Value> {
        module
            .functions()
            .into_iter()
            .filter(|it| it.name().starts_with(name))
            .flat_map(Value::users)
            .collect()
    };
    let mut has_changed = false;
    for load in calls("llvm.masked.load.") {
        let [address, mask, inactive] = [0, 1, 2].map(|n| load.operand(n));
        let Some(active) = prefix_length(mask) else { continue };
        let (b, lanes) = (Builder::before(load), load.ty().count() as i32);
        let short = b.load(load.ty().element().vector(active as u32), address, 1);
        let padded = b.permute(short, (0..lanes).map(|lane| if lane < active { lane } else { -1 }));
        let picks = (0..lanes).map(|lane| if lane < active { lane } else { lanes + lane });
        load.replace_uses_with(b.shuffle(padded, inactive, picks));
        load.erase();
        has_changed = true;
    }
    for store in calls("llvm.masked.store.") {
        let [values, address, mask] = [0, 1, 2].map(|n| store.operand(n));
        let Some(active) = prefix_length(mask) else { continue };
        let b = Builder::before(store);
        b.store(b.permute(values, 0..active), address, 1);
        store.erase();
        has_changed = true;
    }
    has_changed
}

/// The number of active lanes, if they are the first ones and one instruction can access them.
fn prefix_length(mask: Value) -> Option<i32> {
    if !mask.is_constant() {
        return None;
    }
    let lanes = (0..mask.ty().count() as u32).map(|lane| Some(mask.constant_member(lane)?.as_u64()? != 0));
    let lanes: Vec<bool> = lanes.collect::<Option<_>>()?;
    let active = lanes.iter().take_while(|&&is_active| is_active).count();
    (active.is_power_of_two() && !lanes[active..].contains(&true)).then_some(active as i32)
}
