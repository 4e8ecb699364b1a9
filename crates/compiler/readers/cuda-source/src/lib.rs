//! Compiles CUDA and HIP from memory, for NVRTC and hiprtc. It reads no header of the system's.

#![forbid(unsafe_code)]

mod options;

use std::ffi::CString;

use keel_abi::files::Lookup;
use keel_abi::messages::{DeviceSource, Failure};
use keel_dialect::shifts;
use keel_llvm::{Linkage, Module, Value};
use keel_shim::clang;
use keel_shim::headers::{Headers, without_terminator};

use crate::options::Options;

/// The variables that hold the expressions' addresses have this name, and a number.
const EXPRESSION: &str = "__keel_expression_";

pub struct Compiled {
    pub unit: Result<Unit, Failure>,
    pub log: String,
    pub lookups: Vec<Lookup>,
    pub reads_clock: bool,
}

pub struct Unit {
    /// As [`keel_cuda::read`] gives it.
    pub module: Module,
    pub symbols: Vec<String>,
    pub is_relocatable: bool,
}

pub fn compile(source: &DeviceSource) -> Compiled {
    let options = match Options::parse(source) {
        Ok(options) => options,
        Err(cause) => {
            let log = format!("error: {cause}\n");
            return Compiled {
                unit: Err(Failure::InvalidOptions),
                log,
                lookups: Vec::new(),
                reads_clock: false,
            };
        }
    };
    if source.is_cuda {
        keel_clang::accept_nvcc_dialect();
    }
    let mut front_end = FrontEnd { name: source.name, headers: Headers::new(&source.headers) };
    let clang::Compiled { module, mut log, arguments_valid, reads_clock } =
        front_end.compile(&options, &with_expressions(source));
    let finish = |module: Module| {
        let symbols = (0..source.expressions.len()).map(|index| take_symbol(&module, source, index));
        let symbols = symbols.collect::<Result<_, _>>()?;
        let module = keel_cuda::convert(module, options.for_reader().as_bytes())?;
        Ok(Unit { module, symbols, is_relocatable: options.is_relocatable })
    };
    let unit = match module {
        Some(module) => finish(module).map_err(|cause: String| {
            log += &format!("error: {cause}\n");
            Failure::Failed
        }),
        None if arguments_valid => Err(Failure::Failed),
        None => Err(Failure::InvalidOptions),
    };
    Compiled { unit, log, lookups: front_end.headers.into_lookups(), reads_clock }
}

fn with_expressions(source: &DeviceSource) -> Vec<u8> {
    let mut text = without_terminator(source.text).to_vec();
    for (index, expression) in source.expressions.iter().enumerate() {
        let entity = expression.trim_ascii().strip_prefix(b"&").unwrap_or(expression);
        let start = format!(
            "\n#line {} \"name expression\"\n__device__ const void *{EXPRESSION}{index} = (const void *)&",
            index + 1
        );
        text.extend([start.as_bytes(), entity, b";\n"].concat());
    }
    text
}

fn take_symbol(module: &Module, source: &DeviceSource, index: usize) -> Result<String, String> {
    let variable = module.global(&format!("{EXPRESSION}{index}"));
    let operands = |value: &Value| value.is_constant_expression().then(|| value.operand(0));
    let symbol = std::iter::successors(variable.and_then(Value::initializer), operands).last();
    let Some((variable, symbol)) =
        variable.zip(symbol.filter(|it| it.is_function() || it.is_global_variable()))
    else {
        return Err(format!(
            "'{}' names no kernel and no variable",
            String::from_utf8_lossy(source.expressions[index])
        ));
    };
    variable.erase();
    if symbol.is_global_variable() && !symbol.is_declaration() {
        symbol.set_linkage(Linkage::LLVMWeakODRLinkage);
    }
    Ok(symbol.name())
}

struct FrontEnd<'a> {
    name: &'a [u8],
    headers: Headers,
}

impl FrontEnd<'_> {
    fn run(&mut self, arguments: &[&[Vec<u8>]], further: &[&str], text: &[u8]) -> clang::Compiled {
        let words = arguments.concat().into_iter().chain(further.iter().map(|it| it.as_bytes().to_vec()));
        let words: Vec<_> = words.map(|it| CString::new(it).expect("the options were C strings")).collect();
        clang::compile(&words, self.name, text, &mut |path| self.headers.look_up(path))
    }

    /// Like `keel nvcc`, it tries again where nvcc's dialect or its shifts need that.
    fn compile(&mut self, options: &Options, text: &[u8]) -> clang::Compiled {
        let all = [&options.language[..], &options.preprocessor];
        let mut further = Vec::new();
        let mut compiled = self.run(&all, &further, text);
        if compiled.module.is_none() && compiled.arguments_valid && options.is_cuda {
            further.push("-fdelayed-template-parsing");
            compiled =
                Some(self.run(&all, &further, text)).filter(|it| it.module.is_some()).unwrap_or(compiled);
        }
        if compiled.module.is_some() && shifts::are_reported(&compiled.log) {
            // Only with this extension does the preprocessor expand the macros in `#pragma unroll COUNT`.
            let text = self.run(&all, &["-E", "-fms-extensions"], text).log.into_bytes();
            further.push("-undef");
            let places = shifts::WARNINGS.iter().chain(&shifts::PLACES).filter(|&&it| it != "-Xclang");
            let log = self
                .run(&[&options.language], &further.iter().chain(places).copied().collect::<Vec<_>>(), &text)
                .log;
            let rewritten = shifts::rewrite(&text, &String::from_utf8_lossy(self.name), &log);
            let again = self.run(&[&options.language], &further, &rewritten);
            compiled = if again.module.is_some() {
                clang::Compiled { module: again.module, ..compiled }
            } else {
                again
            };
        }
        if options.is_quiet && compiled.module.is_some() {
            compiled.log.clear();
        }
        compiled
    }
}
