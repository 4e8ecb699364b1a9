//! Compiles `library/` into parts of bitcode, small enough that opening one costs a build next to nothing.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const TOOLS: &str = "/usr/lib/llvm-22/bin";
/// This build of libclc holds nothing particular to its target.
const LIBCLC: &str = "/usr/lib/clc/nvptx64--.bc";
const CLANG_OPTIONS: &str = "-cc1 -triple spir64 -cl-std=CL1.2 -O2 -emit-llvm -o - -discard-value-names \
    -cl-fp32-correctly-rounded-divide-sqrt -fno-convergent-functions -relaxed-aliasing -fno-ident -Werror";

fn main() {
    println!("cargo::rerun-if-changed=library");
    println!("cargo::rerun-if-changed={LIBCLC}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    let libclc = out.join("libclc.bc");
    extract_libclc(&libclc);
    let libclc = libclc.to_str().expect("OUT_DIR is text");

    part(&out, "image", "image.cl", &["-DIS_GPU=0"]);
    part(&out, "gpu_image", "image.cl", &["-DIS_GPU=1"]);
    part(&out, "gpu", "gpu.cl", &[]);
    part(&out, "slow_divider", "slow_divider.cl", &[]);
    part(&out, "half", "half.cl", &[]);
    for bits in [32, 64] {
        let real = format!("-DREAL_BITS={bits}");
        for (suffix, fma) in [("", "-DHAS_FMA=0"), ("_fma", "-DHAS_FMA=1")] {
            part(
                &out,
                &format!("math{bits}{suffix}"),
                "math.cl",
                &[&real, fma, "-mlink-builtin-bitcode", libclc],
            );
            part(&out, &format!("cuda{bits}{suffix}"), "cuda.cl", &[&real, fma]);
        }
    }
}

fn run(tool: &str, arguments: &[&str]) -> String {
    let path = Path::new(TOOLS).join(tool);
    let output = Command::new(&path).args(arguments).output();
    let output = output.unwrap_or_else(|error| panic!("cannot run {}: {error}", path.display()));
    assert!(output.status.success(), "{tool} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).expect("LLVM writes its assembly in ASCII")
}

/// Returns LLVM assembly with C's calling convention, which the portable module's operations use.
fn compile(source: &str, options: &[&str]) -> String {
    let source = format!("library/{source}");
    let arguments: Vec<&str> = CLANG_OPTIONS.split(' ').chain(options.iter().copied()).collect();
    run("clang", &[&arguments[..], &[&source]].concat()).replace("spir_func ", "")
}

fn assemble(assembly: &str, bitcode: &Path) {
    let text = bitcode.with_extension("ll");
    fs::write(&text, assembly).expect("OUT_DIR is writable");
    run("llvm-as", &[&text.to_string_lossy(), "-o", &bitcode.to_string_lossy()]);
}

/// The functions on the lines that start with `keyword`.
fn functions<'a>(assembly: &'a str, keyword: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = assembly.lines().filter(move |line| line.starts_with(keyword));
    lines.filter_map(|line| Some(line.split_once('@')?.1.split_once('(')?.0))
}

/// Drops what would tie a module to a target or clash with the module that it is linked into.
fn neutral(assembly: &str) -> String {
    let kept = assembly.lines().filter(|line| {
        !["target ", "!llvm.", "!opencl.", "!nvvm"].iter().any(|start| line.starts_with(start))
    });
    // Attributes in quotes come last in their group.
    let plain = kept.map(|line| match line.split_once('"') {
        Some((start, _)) if line.starts_with("attributes") => format!("{start}}}\n"),
        _ => format!("{line}\n"),
    });
    plain.collect()
}

/// Takes from libclc what `math.cl` declares, and moves it to spir64.
fn extract_libclc(bitcode: &Path) {
    let callers =
        ["-DREAL_BITS=32", "-DREAL_BITS=64"].map(|real| compile("math.cl", &[real, "-DHAS_FMA=0", "-O0"]));
    let wanted = callers.iter().flat_map(|caller| functions(caller, "declare"));
    let picks = wanted.filter(|name| name.starts_with("_Z")).flat_map(|name| ["--func", name]);
    let fixed = [LIBCLC, "--recursive", "--keep-const-init", "-S", "-o", "-"];
    let extract = run("llvm-extract", &picks.chain(fixed).collect::<Vec<_>>());
    let target: Vec<&str> = callers[0].lines().filter(|line| line.starts_with("target ")).collect();
    // NVPTX numbers the constant address space 4.
    let body = neutral(&extract).replace("addrspace(4)", "addrspace(2)");
    let body = body.replace("define dso_local ", "define spir_func ");
    assemble(&format!("{}\n{body}", target.join("\n")), bitcode);
}

/// Writes `name.bc`, whose functions are linked only where they are used, and `name.txt`, which lists them.
fn part(out: &Path, name: &str, source: &str, options: &[&str]) {
    let assembly = neutral(&compile(source, options)).replace("define dso_local ", "define linkonce_odr ");
    let names: Vec<&str> = functions(&assembly, "define linkonce_odr").collect();
    fs::write(out.join(name).with_extension("txt"), names.join("\n")).expect("OUT_DIR is writable");
    assemble(&assembly, &out.join(name).with_extension("bc"));
}
