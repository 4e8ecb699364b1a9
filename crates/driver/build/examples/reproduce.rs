//! Builds one source many times with the cache off, from several processes and threads at once, and checks
//! that every build gives the same program binary and the same machine code for every kernel.
//!
//!     cargo build --release && cargo run --release --example reproduce -- FILE [BUILDS [OPTIONS]]

use std::collections::BTreeMap;
use std::error::Error;
use std::process::{Command, ExitCode, Stdio};
use std::sync::atomic::{AtomicUsize, Ordering};

use keel_build::{Builder, Source};
use keel_formats::binary;

const PROCESSES: usize = 4;
const THREADS: usize = 5;
const USAGE: &str = "usage: reproduce FILE [BUILDS [OPTIONS]]";
/// Stands before the arguments of the processes that do the building.
const SHARE: &str = "--share";

type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

fn main() -> ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let outcome = match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        [SHARE, file, builds, options] => build_share(file, builds, options),
        [file] => compare(file, "100", ""),
        [file, builds] => compare(file, builds, ""),
        [file, builds, options] => compare(file, builds, options),
        _ => Err(USAGE.into()),
    };
    if let Err(cause) = outcome {
        eprintln!("{cause}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn compare(file: &str, builds: &str, options: &str) -> Outcome<()> {
    let builds: usize = builds.parse().map_err(|_| USAGE)?;
    let mut processes = Vec::new();
    for index in 0..PROCESSES {
        let share = ((builds + index) / PROCESSES).to_string();
        let mut command = Command::new(std::env::current_exe()?);
        command.args([SHARE, file, &share, options]).env("KEEL_CACHE", "0").stdout(Stdio::piped());
        processes.push(command.spawn()?);
    }
    let mut results = BTreeMap::<String, usize>::new();
    for process in processes {
        for line in String::from_utf8(process.wait_with_output()?.stdout)?.lines() {
            *results.entry(line.into()).or_default() += 1;
        }
    }
    results.iter().for_each(|(result, count)| println!("{count} of {builds} builds: {result}"));
    if results.into_values().eq([builds]) { Ok(()) } else { Err("the builds failed or differ".into()) }
}

/// Prints a line for each build.
fn build_share(file: &str, builds: &str, options: &str) -> Outcome<()> {
    let text = std::fs::read(file)?;
    let builds = builds.parse()?;
    let builder = Builder::with_compiler(keel_build::installed("../keel-compiler")?);
    let begun = AtomicUsize::new(0);
    let work = || -> Outcome<()> {
        while begun.fetch_add(1, Ordering::Relaxed) < builds {
            let source = Source { text: &text, options: options.as_bytes(), ..Source::default() };
            println!("{}", fingerprint(&builder, source)?);
        }
        Ok(())
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (0..THREADS).map(|_| scope.spawn(work)).collect();
        threads.into_iter().try_for_each(|thread| thread.join().expect("a build does not panic"))
    })
}

fn fingerprint(builder: &Builder, source: Source) -> Outcome<String> {
    let module = builder.build(source)?.module;
    let mut code = blake3::Hasher::new();
    for kernel in &module.kernels {
        code.update(&builder.generate(&module, &keel_build::usual_variant(kernel))?.library);
    }
    let binary = blake3::hash(&binary::encode(&module));
    let kernels = module.kernels.len();
    Ok(format!(
        "binary {:.16}, machine code of {kernels} kernels {:.16}",
        binary.to_hex(),
        code.finalize().to_hex()
    ))
}
