//! Takes many SPIR-V modules through a build's first stage, and counts the outcomes.
//!
//!     read_spirv corpus FILE...             every module that the files are or embed
//!     read_spirv fuzz SEED COUNT FILE...    mutations of those
//!
//! It fails if a module crashes the compiler, hangs it or exhausts its memory. Such a module is written
//! to the working directory.

mod batches;
mod embedded;
mod mutation;

use std::collections::BTreeMap;
use std::error::Error;
use std::process::ExitCode;

use keel_abi::messages::{Form, Request, Source};

use crate::batches::Outcome;

/// Returns an empty string if every kernel was built, and otherwise the first line of the log.
fn build(words: &[u32]) -> String {
    let text = &bytes(words);
    let source = Source { text, form: Form::SpirV { specialisations: Vec::new() }, ..Source::default() };
    let log = keel_worker::pipeline::answer(&Request::Build(source)).log;
    log.lines().next().unwrap_or_default().into()
}

fn bytes(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// The kind of an error: its line without the numbers and the kernel's name, which differ between errors of
/// one kind.
fn kind(line: &str) -> String {
    let line = line.split_once("kernel '").and_then(|it| it.1.split_once("' ")).map_or(line, |it| it.1);
    let words = line.split(' ').map(|word| {
        if word.trim_start_matches('%').starts_with(|it: char| it.is_ascii_digit()) { "N" } else { word }
    });
    words.collect::<Vec<_>>().join(" ").chars().take(160).collect()
}

/// How many modules failed with one kind of error, and the index of the first.
struct ErrorTally {
    count: usize,
    first: usize,
}

fn main() -> Result<ExitCode, Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (fuzzing, paths): (Option<(u64, usize)>, _) = match &arguments[..] {
        [mode, paths @ ..] if mode == "corpus" => (None, paths),
        [mode, seed, count, paths @ ..] if mode == "fuzz" => (Some((seed.parse()?, count.parse()?)), paths),
        _ => return Err("usage: read_spirv corpus FILE... | read_spirv fuzz SEED COUNT FILE...".into()),
    };
    let mut modules = Vec::new();
    for path in paths {
        modules.extend(embedded::modules(&std::fs::read(path).map_err(|cause| format!("{path}: {cause}"))?));
    }
    if modules.is_empty() {
        return Err("the files hold no SPIR-V".into());
    }
    let count = fuzzing.map_or(modules.len(), |(_, count)| count);
    let module = |index: usize| match fuzzing {
        Some((seed, _)) => mutation::mutate(&modules[index % modules.len()], seed << 32 ^ index as u64),
        None => modules[index].clone(),
    };

    let mut built = 0;
    let mut crashed = 0;
    let mut errors = BTreeMap::<String, ErrorTally>::new();
    batches::run(
        count,
        |index| build(&module(index)),
        |index, outcome| {
            match outcome {
                Outcome::Finished(line) if line.is_empty() => built += 1,
                Outcome::Finished(line) => {
                    errors.entry(kind(&line)).or_insert(ErrorTally { count: 0, first: index }).count += 1
                }
                Outcome::Died(status) => {
                    let path = format!("crash-{index}.spv");
                    println!("{path} ended the compiler with {status}");
                    std::fs::write(path, bytes(&module(index)))?;
                    crashed += 1;
                }
            }
            Ok(())
        },
    )?;
    for (kind, ErrorTally { count, first }) in &errors {
        println!("{count:8} from module {first}: {kind}");
    }
    println!("{count} modules: {built} built, {} refused, {crashed} crashed", count - built - crashed);
    Ok(ExitCode::from(u8::from(crashed > 0)))
}
