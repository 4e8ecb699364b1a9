//! Plans the vector forms of the functions that remain calls.
//!
//! A function gets a form for each combination of its arguments' strides, up to a limit, so that the code grows
//! with the source and not with the call tree. Every form takes a mask, and its result is varying.

use keel_llvm::Value;
use rustc_hash::FxHashMap;

use super::Plan;
use crate::analysis::divergence::is_uniform_call;
use crate::analysis::shape::Shape;
use crate::instruction::Call;

/// A function with more combinations than this gets one form that suits them all.
const MOST_FORMS: usize = 3;

struct CallSite {
    /// The index of the calling form, or `None` for the kernel.
    caller: Option<usize>,
    call: Value,
    arguments: Vec<Shape>,
}

pub fn add_forms(kernel: &mut Plan) {
    let mut sites: FxHashMap<Value, Vec<CallSite>> = FxHashMap::default();
    let callees = &kernel.structure.callees;
    if !callees.is_empty() {
        find_calls(kernel, None, &mut sites);
    }
    for callee in callees {
        for group in share_forms(sites.remove(&callee.function).unwrap_or_default()) {
            let join = |a: Vec<Shape>, b: Vec<Shape>| a.iter().zip(b).map(|(a, b)| a.join(b)).collect();
            let parameters =
                group.iter().map(|site| site.arguments.clone()).reduce(join).expect("a group has a call");
            let index = kernel.forms.len();
            for CallSite { caller, call, .. } in group {
                match caller {
                    Some(caller) => kernel.forms[caller].calls.insert(call, index),
                    None => kernel.calls.insert(call, index),
                };
            }
            let form = Plan::of_function(callee, kernel.vf, &parameters);
            find_calls(&form, Some(index), &mut sites);
            kernel.forms.push(form);
        }
    }
}

fn find_calls(plan: &Plan, caller: Option<usize>, sites: &mut FxHashMap<Value, Vec<CallSite>>) {
    let needs_form = |&call: &Value| {
        Call::of(call) == Some(Call::Function)
            && !is_uniform_call(call, &plan.divergence.shapes, Some(&plan.structure.private))
    };
    for call in plan.structure.graph.instructions.iter().flatten().copied().filter(needs_form) {
        let arguments = call.arguments().into_iter().map(|it| plan.shape(it)).collect();
        sites.entry(call.called_value()).or_default().push(CallSite { caller, call, arguments });
    }
}

/// Divides the calls of one function into groups, each of which gets a form.
fn share_forms(sites: Vec<CallSite>) -> Vec<Vec<CallSite>> {
    let is_alike = |a: &CallSite, b: &CallSite| {
        a.arguments.iter().zip(&b.arguments).all(|(a, b)| (a.stride, a.by_row) == (b.stride, b.by_row))
    };
    let mut groups: Vec<Vec<CallSite>> = Vec::new();
    let mut sites = sites.into_iter();
    while let Some(site) = sites.next() {
        match groups.iter().position(|group| is_alike(&group[0], &site)) {
            Some(found) => groups[found].push(site),
            None if groups.len() < MOST_FORMS => groups.push(vec![site]),
            None => return vec![groups.into_iter().flatten().chain([site]).chain(sites).collect()],
        }
    }
    groups
}
