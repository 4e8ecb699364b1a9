//! What a job does, from top to bottom.

use keel_abi::messages::{DeviceCode, DeviceSource, Failure, Form, Listing, Product, Reply, Request, Source};
use keel_abi::program::{self, Globals, KernelInfo, ModuleKind, Withdrawn};
use keel_abi::variant::Variant;
use keel_builtins::is_library_operation;
use keel_llvm::{Linkage, Module, Value};
use keel_opencl_c::options::{LinkOptions, Permissions};
use keel_targets::ptx::plain;

/// A failed stage, with the lines that it adds to the build log.
struct Errors {
    failure: Failure,
    log: String,
}

impl From<String> for Errors {
    fn from(cause: String) -> Self {
        Self { failure: Failure::Failed, log: format!("error: {}\n", cause.trim_end()) }
    }
}

/// A stage's product, with the warnings for the build log.
struct Finished {
    product: Product,
    log: String,
}

impl From<Product> for Finished {
    fn from(product: Product) -> Self {
        Self { product, log: String::new() }
    }
}

type StageResult = Result<Finished, Errors>;

pub fn answer(request: &Request) -> Reply {
    match request {
        Request::Build(source) => compile(source, ModuleKind::Executable),
        Request::Compile(source) => compile(source, ModuleKind::Object),
        Request::DeviceSource(source) => compile_device_source(source),
        Request::PlainPtx { bitcode } => reply(plain_ptx(bitcode)),
        Request::Link { inputs, options } => match LinkOptions::parse(options) {
            Ok(options) => reply(link(inputs.iter().map(|input| &input[..]), options)),
            Err(cause) => bad_options(cause),
        },
        Request::Generate { bitcode, variant, listing } => reply(generate(bitcode, variant, *listing)),
        Request::Ptx { bitcode, architecture, variants } => {
            let ptx = keel_targets::ptx::generate(bitcode, *architecture, variants);
            reply(ptx.map(|ptx| Product::Ptx(ptx).into()).map_err(Errors::from))
        }
        Request::Symbols { bitcode } => reply(symbols(bitcode)),
        Request::Footprint { bitcode, kernel } => {
            reply(Ok(Product::Footprint(keel_fusion::footprint(bitcode, kernel)).into()))
        }
        Request::Fuse { modules, fusion } => {
            let modules: Vec<_> = modules.iter().map(|module| &module[..]).collect();
            reply(keel_fusion::fuse(&modules, fusion).map_err(Errors::from).and_then(|it| fused(leak(it))))
        }
    }
}

fn compile(source: &Source, kind: ModuleKind) -> Reply {
    let finish = |module: &Module| {
        if source.offers_functions {
            keel_ir::export_function_pointers(module);
        }
        if kind == ModuleKind::Executable { executable(module) } else { unfinished(module, kind) }
    };
    match &source.form {
        Form::Text => compile_text(source, finish),
        Form::Hip => {
            reply(keel_cuda::read(source.text, source.options).map_err(Errors::from).and_then(|module| {
                keel_builtins::lower_hip(&module);
                finish(leak(module))
            }))
        }
        Form::Ptx => {
            let name = String::from_utf8_lossy(source.path.unwrap_or(b"module.ptx"));
            let module = keel_ptx::read(source.text, &name, kind != ModuleKind::Executable);
            let located = |message| Errors { failure: Failure::Failed, log: format!("{message}\n") };
            reply(module.map_err(located).and_then(|it| finish(leak(it))))
        }
        Form::SpirV { specialisations } => match Permissions::parse(source.options) {
            Ok(Permissions { optimise, fast_math, flushes_denormals, uniform_groups }) => {
                let options = keel_spirv::Options {
                    specialisations: specialisations.clone(),
                    fast_math,
                    flushes_denormals,
                    uniform_groups,
                    skips_optimisation: !optimise,
                };
                reply(
                    keel_spirv::read(source.text, &options)
                        .map_err(Errors::from)
                        .and_then(|it| finish(leak(it))),
                )
            }
            Err(cause) => bad_options(cause),
        },
    }
}

fn compile_text(source: &Source, finish: impl FnOnce(&Module) -> StageResult) -> Reply {
    let keel_opencl_c::Compiled { module, mut log, lookups, reads_clock } =
        keel_opencl_c::compile(source, keel_builtins::DECLARATIONS);
    let outcome = module.and_then(|module| {
        let finished = reply(finish(leak(module)));
        log += &finished.log;
        finished.outcome
    });
    Reply { outcome, log, lookups, reads_clock }
}

fn compile_device_source(source: &DeviceSource) -> Reply {
    let keel_cuda_source::Compiled { unit, mut log, lookups, reads_clock } =
        keel_cuda_source::compile(source);
    let outcome = unit.and_then(|keel_cuda_source::Unit { module, symbols, is_relocatable }| {
        let module = leak(module);
        keel_builtins::lower_hip(module);
        let object = packaged(module, ModuleKind::Object);
        let finished = (!is_relocatable).then(|| reply(executable(module)));
        log.extend(finished.iter().map(|it| &*it.log));
        let executable = match finished.map(|it| it.outcome).transpose()? {
            Some(Product::Module(executable)) => Some(executable),
            _ => None,
        };
        Ok(Product::DeviceCode(Box::new(DeviceCode { object, executable, symbols })))
    });
    Reply { outcome, log, lookups, reads_clock }
}

fn plain_ptx(bitcode: &[u8]) -> StageResult {
    let module = leak(Module::from_bitcode(bitcode)?);
    plain::call_vprintf(module);
    let kernels = match lower(module, |name| name == plain::VPRINTF || is_library_operation(name)) {
        Ok(_) => keel_ir::describe_kernels(module)?,
        // Relocatable code has instructions only once it is linked.
        Err(Errors { failure: Failure::Unresolved, .. }) => Vec::new(),
        Err(errors) => return Err(errors),
    };
    Ok(Product::Listing(plain::generate(module, &kernels)?).into())
}

fn link<'a>(inputs: impl Iterator<Item = &'a [u8]>, options: LinkOptions) -> StageResult {
    let module = leak(keel_opencl_c::link(inputs)?);
    if options.create_library { unfinished(module, ModuleKind::Library) } else { executable(module) }
}

/// Packages a module that has yet to be linked. It may define functions that look like built-ins, so nothing
/// is lowered.
fn unfinished(module: &Module, kind: ModuleKind) -> StageResult {
    Ok(Product::Module(packaged(module, kind)).into())
}

fn packaged(module: &Module, kind: ModuleKind) -> program::Module {
    let named = |kernel: Value| KernelInfo { name: kernel.name(), ..KernelInfo::default() };
    let kernels = keel_ir::kernel::kernels(module).into_iter().map(named).collect();
    let bitcode = module.to_bitcode();
    let withdrawn = Vec::new();
    let globals = Globals::default();
    program::Module { kind, bitcode, kernels, withdrawn, globals }
}

fn symbols(bitcode: &[u8]) -> StageResult {
    let module = leak(Module::from_bitcode(bitcode)?);
    let is_external = |it: &Value| it.linkage() == Linkage::LLVMExternalLinkage && !it.name().contains('.');
    let line = |it: Value| format!("{}{}\n", if it.is_declaration() { '-' } else { '+' }, it.name());
    let lines = [module.functions(), module.globals()].concat().into_iter().filter(is_external).map(line);
    Ok(Product::Listing(lines.collect()).into())
}

/// Closes a module, and lowers its built-ins. `is_provided` names the functions that a target will define.
fn lower(module: &Module, is_provided: fn(&str) -> bool) -> Result<Vec<Withdrawn>, Errors> {
    keel_ir::close(module)?;
    keel_ir::number_functions(module)?;
    let withdrawn = keel_ir::withdraw_kernels(module)?;
    keel_ir::guard_divisions(module);
    keel_builtins::lower(module)?;
    keel_ir::check_calls(module, is_provided, keel_shim::demangle).map_err(|log| {
        let is_resolved = keel_ir::undefined_symbols(module, is_provided).is_empty();
        Errors { failure: if is_resolved { Failure::Failed } else { Failure::Unresolved }, log }
    })?;
    keel_ir::denormals::resolve_denormal_modes(module);
    keel_ir::privatise_local_addresses(module, keel_shim::demangle)?;
    crate::local_values::clear_at_start(module);
    Ok(withdrawn)
}

/// Finishes the first stage. Every error that a program can cause is reported here at the latest.
fn executable(module: &Module) -> StageResult {
    let withdrawn = lower(module, is_library_operation)?;
    let mut globals = keel_ir::extract_globals(module)?;
    let mut kernels = keel_ir::describe_kernels(module)?;
    globals.constructor = kernels.extract_if(.., |kernel| kernel.name == keel_ir::CONSTRUCTOR).next();
    keel_ir::verify(module, is_library_operation)
        .map_err(|cause| format!("Keel made an invalid module: {cause}"))?;
    // Without its constructors, no kernel of a program would run correctly.
    let is_lost = kernels.is_empty() || withdrawn.iter().any(|kernel| kernel.name == keel_ir::CONSTRUCTOR);
    let lines = |level: &str| withdrawn.iter().map(|kernel| format!("{level}: {kernel}\n")).collect();
    if is_lost && !withdrawn.is_empty() {
        return Err(Errors { failure: Failure::Failed, log: lines("error") });
    }
    let kind = ModuleKind::Executable;
    let bitcode = module.to_bitcode();
    let log = lines("warning");
    Ok(Finished {
        product: Product::Module(program::Module { kind, bitcode, kernels, withdrawn, globals }),
        log,
    })
}

/// Packages a fused kernel, whose parts have already been through the first stage.
fn fused(module: &Module) -> StageResult {
    let kernels = keel_ir::describe_kernels(module)?;
    keel_ir::verify(module, is_library_operation)?;
    let kind = ModuleKind::Executable;
    let bitcode = module.to_bitcode();
    let withdrawn = Vec::new();
    let globals = Globals::default();
    Ok(Product::Module(program::Module { kind, bitcode, kernels, withdrawn, globals }).into())
}

/// Runs the second stage.
fn generate(bitcode: &[u8], variant: &Variant, listing: Option<Listing>) -> StageResult {
    let mut code = keel_targets::cpu::generate(bitcode, variant, listing)?;
    let check_metadata = &mut code.check_metadata;
    // SYCL names a kernel after a type.
    check_metadata.kernel =
        keel_shim::demangle(&variant.kernel).trim_start_matches("typeinfo name for ").into();
    check_metadata.arrays.iter_mut().for_each(|array| array.name = keel_shim::demangle(&array.name));
    let product = match listing {
        None => {
            code.library = keel_shim::link_shared(&code.library)?;
            Product::Code(code)
        }
        Some(_) => Product::Listing(String::from_utf8_lossy(&code.library).into_owned()),
    };
    Ok(product.into())
}

fn reply(result: StageResult) -> Reply {
    let (outcome, log) = match result {
        Ok(Finished { product, log }) => (Ok(product), log),
        Err(Errors { failure, log }) => (Err(failure), log),
    };
    Reply { outcome, log, lookups: Vec::new(), reads_clock: false }
}

fn bad_options(cause: String) -> Reply {
    Reply { outcome: Err(Failure::InvalidOptions), ..reply(Err(cause.into())) }
}

/// Freeing a module would only delay the reply.
fn leak(module: Module) -> &'static Module {
    Box::leak(Box::new(module))
}
