//! `keel compile`

use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use keel_abi::choices::Choices;
use keel_abi::passes::{Pass, Passes};
use keel_abi::program::{KernelInfo, MAX_GROUP_SIZE, Module, ModuleKind};
use keel_abi::ptx::{GpuVariant, OLDEST_ARCHITECTURE};
use keel_abi::variant::{Estimate, Remark, Variant};
use keel_base::findings::printable;
use keel_base::names::demangle;
use keel_build::{Builder, Built, Error, Explanation, Failure, Form, Listing, Source};
use keel_formats::binary::{self, Invalid};
use serde_json::{Value, json};

use crate::{Outcome, terminal};

pub fn command() -> Command {
    let file =
        Arg::new("FILE").help("OpenCL C, C++ for OpenCL, SPIR-V, PTX or a program binary").required(true);
    let emit = Arg::new("emit").long("emit").value_name("FORM").value_parser(["binary", "ir", "asm", "ptx"]);
    let output = Arg::new("output")
        .short('o')
        .value_name("OUT")
        .required_unless_present_any(["explain", "print-after"]);
    let explain = Arg::new("explain").long("explain").action(ArgAction::SetTrue).conflicts_with("emit");
    let group = Arg::new("group").long("group-size").value_name("X[,Y[,Z]]").value_parser(group_size);
    let print_after =
        Arg::new("print-after").long("print-after").value_name("PASS").value_parser(passes(|_| true));
    let disable =
        Arg::new("disable").long("disable").value_name("PASS").value_parser(passes(Pass::is_optional));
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
            Arg::new("kernel")
                .long("kernel")
                .value_name("NAME")
                .help("Shows only this kernel. The name may be demangled"),
            print_after
                .conflicts_with_all(["emit", "explain"])
                .help("Prints the CPU's LLVM IR after this pass"),
            disable
                .action(ArgAction::Append)
                .hide_possible_values(true)
                .help("Leaves out one of those passes, if it is an optimisation"),
            output.value_parser(value_parser!(PathBuf)).help("The file to write, or - for stdout"),
            terminal::flag("json", "Explains in JSON").requires("explain"),
            options.value_parser(value_parser!(OsString)),
        ])
        .after_help(terminal::examples(&[
            ("keel compile blur.cl -o blur.bin -- -D RADIUS=3", "Makes a binary for any machine"),
            ("keel compile blur.cl --explain", "Says what is slow, by line"),
            ("keel compile blur.cl --print-after unroll", "Prints the IR after one pass"),
            ("keel compile blur.cl --emit asm -o -", "Prints the machine code"),
        ]))
}

fn passes(is_offered: fn(Pass) -> bool) -> impl TypedValueParser<Value = Pass> {
    let offered = Pass::ALL.iter().filter(|&&pass| is_offered(pass));
    PossibleValuesParser::new(offered.map(|pass| PossibleValue::new(pass.name()).help(pass.summary())))
        .map(|name| Pass::named(&name).expect("it is one of the possible values"))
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
    let wanted = Wanted::new(arguments)?;
    let path = Some(file.as_os_str().as_encoded_bytes());
    let is_spirv = keel_spirv_binary::is_spirv(&text) || file.extension().is_some_and(|it| it == "spv");
    let is_ptx = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("ptx"));
    let form = match (is_spirv, is_ptx) {
        (true, _) => Form::SpirV { specialisations: Vec::new() },
        (_, true) => Form::Ptx,
        _ => Form::Text,
    };
    let progress = terminal::progress(format!("Compiling {}", printable(&file.to_string_lossy())));
    let made = translate(Source { text: &text, form, options: &options, path, ..Source::default() }, &wanted);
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

/// What the command line asks for.
struct Wanted<'a> {
    form: Output,
    kernel: Option<&'a str>,
    group: Option<[u32; 3]>,
    passes: Passes,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Output {
    Binary,
    Explanation,
    Json,
    Ptx,
    Listing(Listing),
}

impl<'a> Wanted<'a> {
    fn new(arguments: &'a ArgMatches) -> Result<Self, String> {
        let form = match arguments.get_one::<String>("emit").expect("it has a default").as_str() {
            _ if arguments.get_flag("json") => Output::Json,
            _ if arguments.get_flag("explain") => Output::Explanation,
            _ if let Some(&pass) = arguments.get_one("print-after") => Output::Listing(Listing::Ir(pass)),
            "ir" => Output::Listing(Listing::Ir(Pass::Optimise)),
            "asm" => Output::Listing(Listing::Assembly),
            "ptx" => Output::Ptx,
            _ => Output::Binary,
        };
        let kernel = arguments.get_one::<String>("kernel").map(String::as_str);
        let passes = arguments
            .get_many("disable")
            .into_iter()
            .flatten()
            .copied()
            .fold(Passes::default(), Passes::without);
        if form == Output::Binary && kernel.is_some() {
            return Err(
                "a program binary holds all kernels, so --kernel needs --explain, --print-after or --emit"
                    .into(),
            );
        }
        if matches!(form, Output::Binary | Output::Ptx) && passes != Passes::default() {
            return Err("--disable is for the CPU's code, so it needs --explain, --print-after, or --emit with ir or asm".into());
        }
        Ok(Self { form, kernel, group: arguments.get_one("group").copied(), passes })
    }

    fn kernels<'m>(&self, module: &'m Module) -> Result<Vec<&'m KernelInfo>, Error> {
        let Some(name) = self.kernel else { return Ok(module.kernels.iter().collect()) };
        let is_named =
            |it: &&KernelInfo| it.name == name || demangle(&it.name).split('(').next() == Some(name);
        let found: Vec<_> = module.kernels.iter().filter(is_named).collect();
        if found.is_empty() {
            let names: Vec<_> =
                module.kernels.iter().map(|it| printable(&demangle(&it.name)).to_string()).collect();
            let log = format!(
                "error: no kernel is called {}. The kernels are: {}\n",
                printable(name),
                names.join(", ")
            );
            return Err(Error { failure: Failure::Failed, log });
        }
        Ok(found)
    }

    /// The code that a hot kernel would start from.
    fn variant(&self, kernel: &KernelInfo) -> Variant {
        let usual = keel_build::usual_variant(kernel);
        let choices = Choices { is_hot: true, ..Choices::default() };
        Variant { local_size: usual.local_size.or(self.group), passes: self.passes, choices, ..usual }
    }
}

fn translate(source: Source, wanted: &Wanted) -> Result<Translation, Error> {
    let builder = Builder::new();
    let embedded = keel_formats::ptx::binary_in(source.text);
    let built = match binary::decode(embedded.as_deref().unwrap_or(source.text)) {
        Ok(module) if module.kind == ModuleKind::Executable => Built { module, log: String::new() },
        Ok(module) => builder.link(&[&module], b"")?,
        Err(Invalid::Foreign | Invalid::Truncated { length: ..8 }) => builder.build(source)?,
        Err(why) => return Err(Error { failure: Failure::Failed, log: format!("error: {why}\n") }),
    };

    let module = &built.module;
    let kernels = wanted.kernels(module)?.into_iter();
    let explain = |kernel| Explanation::new(&builder, module, wanted.variant(kernel));
    let text = match wanted.form {
        Output::Binary => return Ok(Translation { bytes: binary::encode(module), log: built.log }),
        Output::Json => kernels
            .map(|it| Ok(as_json(&explain(it)?)))
            .collect::<Result<Value, _>>()
            .map(|all| format!("{all}\n")),
        Output::Explanation => kernels.map(|it| Ok(explain(it)?.to_string())).collect(),
        Output::Ptx => builder
            .ptx(module, OLDEST_ARCHITECTURE, kernels.map(GpuVariant::general).collect())
            .map(|ptx| ptx.text),
        Output::Listing(listing) => {
            kernels.map(|it| builder.list(module, &wanted.variant(it), listing)).collect()
        }
    };
    Ok(Translation { bytes: text?.into_bytes(), log: built.log })
}

fn as_json(Explanation { kernel, group_size, remarks, estimates }: &Explanation) -> Value {
    let remark = |Remark { place, is_slow, text, pass }: &Remark| {
        let (file, line) = place.clone().unzip();
        json!({"file": file, "line": line, "slow": is_slow, "text": text, "pass": pass.map(Pass::name)})
    };
    let candidate = |Estimate { factor, cycles, bound }: &Estimate| json!({"columns": factor.columns, "rows": factor.rows, "dimensions": factor.axes[..2], "cycles": cycles, "bound": bound});
    let remarks: Value = remarks.iter().map(remark).collect();
    let candidates: Value = estimates.iter().map(candidate).collect();
    json!({"kernel": kernel, "group_size": group_size, "remarks": remarks, "candidates": candidates})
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
