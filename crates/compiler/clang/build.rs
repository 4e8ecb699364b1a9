//! Compiles the C++, and tells `keel-compiler`'s build script which of clang's functions it wraps.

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
        .files(["cpp/command.cpp", "cpp/dialect.cpp", "cpp/launch_syntax.cpp"])
        .compile("keel-clang");
    println!("cargo::rerun-if-changed=cpp");
    println!("cargo::rustc-env=INSTALLED_CLANG={libraries}/../bin/clang++");

    let dialect = std::fs::read_to_string("cpp/dialect.cpp").expect("it has just been compiled");
    let wrapped: Vec<_> = dialect.split('"').filter(|literal| literal.starts_with("_ZN5clang")).collect();
    println!("cargo::metadata=wrapped={}", wrapped.join(" "));
}
