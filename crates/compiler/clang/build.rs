//! Compiles the C++, and tells `keel-compiler`'s build script which of clang's functions it wraps.

const WRAPPING: [&str; 3] = ["cpp/both_passes.cpp", "cpp/dialect.cpp", "cpp/inline_ptx.cpp"];

fn main() {
    let [headers, libraries] = ["DEP_KEEL_LLVM_HEADERS", "DEP_KEEL_LLVM_LIBRARIES"]
        .map(|name| std::env::var(name).expect("keel-llvm's build script says where LLVM is"));
    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .flags(["-isystem", &headers, "-fno-exceptions", "-fvisibility-inlines-hidden", "-Wno-nonnull"])
        .define("NDEBUG", None)
        // The headers already take long to compile, and none of this code is hot.
        .opt_level(1)
        .debug(false)
        .files(["cpp/command.cpp", "cpp/launch_syntax.cpp"])
        .files(WRAPPING)
        .compile("keel-clang");
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rustc-env=INSTALLED_CLANG={libraries}/../bin/clang++");

    let sources =
        WRAPPING.map(|path| std::fs::read_to_string(path).expect("it has just been compiled")).concat();
    let wrapped: Vec<_> = sources.split('"').filter(|literal| literal.starts_with("_ZN5clang")).collect();
    println!("cargo::metadata=wrapped={}", wrapped.join(" "));
}
