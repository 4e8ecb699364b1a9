//! Compiles the C++ against the LLVM that `keel-llvm` links.

/// Each archive comes before those that it uses.
const ARCHIVES: &str = "lldELF lldCommon clangCodeGen clangFrontend clangDriver clangOptions clangParse \
    clangSerialization clangSema clangAPINotes clangEdit clangAnalysisLifetimeSafety clangAnalysis \
    clangASTMatchers clangAST clangLex clangBasic clangSupport";

fn main() {
    let [headers, libraries] = ["DEP_KEEL_LLVM_HEADERS", "DEP_KEEL_LLVM_LIBRARIES"]
        .map(|name| std::env::var(name).expect("keel-llvm's build script says where LLVM is"));
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &headers, "-fno-exceptions", "-fvisibility-inlines-hidden"])
        .define("NDEBUG", None)
        // The headers already take long to compile, and none of this code is hot.
        .opt_level(1)
        .debug(false)
        .files(["cpp/known_bits.cpp", "cpp/shim.cpp", "cpp/spaces.cpp", "cpp/unrolling.cpp"])
        .compile("keel-shim");
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rustc-env=CLANG_HEADERS={libraries}/clang/22/include");
    println!("cargo::rustc-link-search=native={libraries}");
    for archive in ARCHIVES.split(' ') {
        println!("cargo::rustc-link-lib=static:-bundle={archive}");
    }
}
