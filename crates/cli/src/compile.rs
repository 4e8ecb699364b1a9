//! `keel compile`

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use keel_abi::program::{MAX_GROUP_SIZE, ModuleKind};
use keel_abi::ptx::{GpuVariant, OLDEST_ARCHITECTURE};
use keel_abi::variant::{Remark, Variant};
use keel_base::findings::printable;
use keel_build::{Builder, Built, Error, Explanation, Failure, Form, Listing, Source};
use keel_formats::binary::{self, Invalid};
use serde_json::{Value, json};

use crate::{Outcome, terminal};

pub fn command() -> Command {
    let file = Arg::new("FILE").help("OpenCL C, C++ for OpenCL, SPIR-V or a program binary").required(true);
    let emit = Arg::new("emit").long("emit").value_name("FORM").value_parser(["binary", "ir", "asm", "ptx"]);
    let output = Arg::new("output").short('o').value_name("OUT").required_unless_present("explain");
    let explain = Arg::new("explain").long("explain").action(ArgAction::SetTrue).conflicts_with("emit");
    let group = Arg::new("group").long("group-size").value_name("X[,Y[,Z]]").value_parser(group_size);
    let options = Arg::new("BUILD_OPTIONS").help("As for clBuildProgram").num_args(0..).last(true);
    Command::new("compile")
        .about("Compiles a file of kernels, or explains what becomes of them")
        .args([
            file.value_parser(value_parser!(PathBuf)),
            emit.default_value("binary")
                .help("A program binary, each kernel's vectorised LLVM IR or assembly, or PTX"),
            explain.help("Says by source line what is vectorised, what is slow, and why"),
            group.help(
                "The work-group size for --explain and for IR and assembly, unless the kernel requires one",
            ),
            output.value_parser(value_parser!(PathBuf)).help("The file to write, or - for stdout"),
            terminal::flag("json", "Explains in JSON").requires("explain"),
            options.value_parser(value_parser!(OsString)),
        ])
        .after_help(terminal::examples(&[
            ("keel compile blur.cl -o blur.bin -- -D RADIUS=3", "Makes a binary for any machine"),
            ("keel compile blur.cl --explain", "Says what is slow, by line"),
            ("keel compile blur.cl --emit asm -o -", "Prints the machine code"),
        ]))
}

fn group_size(text: &str) -> Result<[u32; 3], String> {
    let given =
        text.split(',').map(str::parse).collect::<Result<Vec<u32>, _>>().map_err(|it| it.to_string())?;
    let items = given.iter().fold(1u32, |items, &size| items.saturating_mul(size));
    let fits = given.len() <= 3 && (1..=MAX_GROUP_SIZE).contains(&items);
    let size = std::array::from_fn(|d| given.get(d).copied().unwrap_or(1));
    if !fits {
        return Err(format!("a group has up to 3 dimensions, and from 1 to {MAX_GROUP_SIZE} work-items"));
    }
    Ok(size)
}

pub fn execute(arguments: &ArgMatches) -> Outcome {
    let path = |name| arguments.get_one::<PathBuf>(name).map_or(Path::new("-"), PathBuf::as_path);
    let file = path("FILE");
    let output = path("output");
    let text = fs::read(file).map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
    if output.canonicalize().is_ok_and(|output| file.canonicalize().is_ok_and(|file| file == output)) {
        return Err(format!("the output {} would overwrite the source", output.display()));
    }
    let options = quoted(arguments.get_many::<OsString>("BUILD_OPTIONS").into_iter().flatten());
    let emit = arguments.get_one::<String>("emit").expect("it has a default");
    let emit = ["json", "explain"].into_iter().find(|it| arguments.get_flag(it)).unwrap_or(emit);
    let group = arguments.get_one("group").copied();
    let path = Some(file.as_os_str().as_encoded_bytes());
    let is_spirv = keel_spirv_binary::is_spirv(&text) || file.extension().is_some_and(|it| it == "spv");
    let form = if is_spirv { Form::SpirV { specialisations: Vec::new() } } else { Form::Text };
    let progress = terminal::progress(format!("Compiling {}", printable(&file.to_string_lossy())));
    let made =
        translate(Source { text: &text, form, options: &options, path, ..Source::default() }, emit, group);
    drop(progress);
    match made {
        Ok(Translation { bytes, log }) => {
            eprint!("{log}");
            write(output, &bytes)?;
            Ok(ExitCode::SUCCESS)
        }
        Err(error) => {
            eprint!("{}", error.log);
            Ok(ExitCode::FAILURE)
        }
    }
}

struct Translation {
    bytes: Vec<u8>,
    /// The build's warnings.
    log: String,
}

/// Builds the source, and returns it in the form that `emit` names.
fn translate(source: Source, emit: &str, group: Option<[u32; 3]>) -> Result<Translation, Error> {
    let builder = Builder::new();
    let built = match binary::decode(source.text) {
        Ok(module) if module.kind == ModuleKind::Executable => Built { module, log: String::new() },
        Ok(module) => builder.link(&[&module], b"")?,
        Err(Invalid::Foreign | Invalid::Truncated { length: ..8 }) => builder.build(source)?,
        Err(why) => return Err(Error { failure: Failure::Failed, log: format!("error: {why}\n") }),
    };

    let module = &built.module;
    let kernels = built.module.kernels.iter();
    let text = match emit {
        "binary" => return Ok(Translation { bytes: binary::encode(module), log: built.log }),
        "json" => keel_build::explanations(&builder, module, group)
            .map(|all| format!("{}\n", all.iter().map(as_json).collect::<Value>())),
        "explain" => keel_build::explain(&builder, module, group),
        "ptx" => builder.ptx(module, OLDEST_ARCHITECTURE, kernels.map(GpuVariant::general).collect()),
        _ => {
            let listing = if emit == "ir" { Listing::Ir } else { Listing::Assembly };
            let variants = kernels
                .map(keel_build::usual_variant)
                .map(|it| Variant { local_size: it.local_size.or(group), ..it });
            variants.map(|variant| builder.list(module, &variant, listing)).collect()
        }
    };
    Ok(Translation { bytes: text?.into_bytes(), log: built.log })
}

fn as_json(Explanation { kernel, group_size, remarks }: &Explanation) -> Value {
    let remark = |Remark { place, is_slow, text }: &Remark| {
        let (file, line) = place.clone().unzip();
        json!({"file": file, "line": line, "slow": is_slow, "text": text})
    };
    json!({"kernel": kernel, "group_size": group_size, "remarks": remarks.iter().map(remark).collect::<Value>()})
}

/// Joins the options into one string, quoted so that the compiler splits it as the shell did.
fn quoted<'a>(words: impl Iterator<Item = &'a OsString>) -> Vec<u8> {
    let mut options = Vec::new();
    for word in words {
        options.push(b'"');
        for &byte in word.as_encoded_bytes() {
            if matches!(byte, b'"' | b'\\') {
                options.push(b'\\');
            }
            options.push(byte);
        }
        options.extend(b"\" ");
    }
    options
}

fn write(output: &Path, bytes: &[u8]) -> Result<(), String> {
    let written =
        if output == Path::new("-") { io::stdout().write_all(bytes) } else { fs::write(output, bytes) };
    match written {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(format!("cannot write {}: {cause}", output.display()))
        }
        _ => Ok(()),
    }
}
