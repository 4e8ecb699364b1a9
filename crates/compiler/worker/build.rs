//! How `keel-compiler` is linked.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // The driver keys its cache by the compiler's build ID, and looks for this kind.
    println!("cargo::rustc-link-arg-bins=-Wl,--build-id=sha1");
    // LLVM's tables then need no relocating at each start, and no copying at each fork.
    println!("cargo::rustc-link-arg-bins=-no-pie");
    let wrapped = std::env::var("DEP_KEEL_CLANG_WRAPPED").expect("keel-clang's build script lists them");
    for symbol in wrapped.split(' ') {
        println!("cargo::rustc-link-arg-bins=-Wl,--wrap={symbol}");
    }
}
