//! Tests of the verifier, and of the passes whose bugs no OpenCL C program could reveal.

use keel_llvm::{Module, Value};

const ATTRIBUTES: &str = r#""keel-argument-offsets"="" "keel-sub-group-size"="16""#;

fn module(text: &str) -> Module {
    let text = format!("target triple = \"spir64\"\n{text}\nattributes #0 = {{ {ATTRIBUTES} }}");
    Module::from_text(&text).unwrap()
}

fn names(symbols: Vec<Value>) -> Vec<String> {
    let mut names: Vec<_> = symbols.into_iter().map(Value::name).collect();
    names.sort();
    names
}

#[test]
fn the_verifier_names_what_no_target_could_take() {
    let kernel = |body: &str| format!("define spir_kernel void @k() #0 {{ {body}\n ret void }}");
    let verify = |text: String| keel_ir::verify(&module(&text), |name| name == "provided");
    let calls = "call void @provided() call void @keel.barrier()";
    assert_eq!(verify(kernel(calls) + "declare void @provided() declare void @keel.barrier()"), Ok(()));

    let local = "@l = addrspace(3) global i32 undef";
    for (text, complaint) in [
        (kernel("call void @keel.other()") + "declare void @keel.other()", "keel.other is undefined"),
        ("@g = addrspace(1) global i32 0".into(), "g is writable data"),
        (
            format!("{local} @p = constant ptr addrspace(3) @l"),
            "l is local, but an initializer holds its address",
        ),
        (kernel("call spir_kernel void @k()"), "does not permit calls"),
        (kernel("") + "@p = constant ptr @k", "k has its address taken"),
        ("define spir_kernel void @k(i32 %n) #0 { ret void }".into(), "k lacks its arguments' offsets"),
        ("define void @f() noinline optnone { ret void }".into(), "f forbids"),
        (r#"define void @f(target("spirv.Event") %e) { ret void }"#.into(), "f has a type of its source"),
    ] {
        let cause = verify(text).unwrap_err();
        assert!(cause.contains(complaint), "{cause}");
    }
}

#[test]
fn one_kernel_loads_with_only_what_it_reaches() {
    let whole = module(
        "@mine = internal addrspace(3) global [3 x i8] undef
         @wide = internal addrspace(3) global [8 x i32] undef, align 4
         @theirs = internal addrspace(3) global i32 undef
         define internal void @shared() { store i8 1, ptr addrspace(3) @mine ret void }
         define internal void @unused() { store i32 1, ptr addrspace(3) @theirs ret void }
         define spir_kernel void @other() #0 { call void @shared() call void @unused() ret void }
         define spir_kernel void @k() #0 {
           call void @shared()
           store i32 1, ptr addrspace(3) getelementptr (i32, ptr addrspace(3) @wide, i64 2)
           ret void
         }",
    );
    let (part, kernel) = keel_ir::load_kernel(&whole.to_bitcode(), "k").unwrap();
    assert_eq!(names(part.functions()), ["k", "shared"]);
    let layout = keel_ir::local_layout(&part, kernel);
    let offsets: Vec<_> = layout.variables.iter().map(|slot| (slot.variable.name(), slot.offset)).collect();
    assert_eq!((offsets, layout.bytes), (vec![("wide".into(), 0), ("mine".into(), 32)], 35));
    assert_eq!(
        keel_ir::load_kernel(&whole.to_bitcode(), "shared").err().unwrap(),
        "the program has no kernel 'shared'"
    );
}

#[test]
fn a_barrier_behind_a_pointer_is_refused_only_if_it_recurs() {
    let check = |more: &str| {
        let text = format!(
            "@table = constant ptr @waits
             declare void @keel.barrier()
             define void @waits() {{ call void @keel.barrier() {more} ret void }}
             define spir_kernel void @k() {{ %f = load ptr, ptr @table call void %f() ret void }}"
        );
        let module = module(&text);
        keel_ir::number_functions(&module).unwrap();
        keel_ir::check_calls(&module, |name| name == "llvm.trap", str::to_owned)
    };
    assert_eq!(check(""), Ok(()));
    let cause = check("%f = load ptr, ptr @table call void %f()").unwrap_err();
    assert!(cause.contains("'waits' is recursive"), "{cause}");
}

#[test]
fn an_initial_value_that_needs_more_than_an_offset_is_refused() {
    let half_an_address = module("@g = addrspace(1) global i32 ptrtoint (ptr addrspace(1) @g to i32)");
    let cause = keel_ir::extract_globals(&half_an_address).unwrap_err();
    assert!(cause.starts_with("the initial value of 'g' is not known"), "{cause}");
}
