//! Pass pipelines and code generation.

use std::ffi::CStr;
use std::ptr::null_mut;
use std::sync::Once;

use llvm_sys::error::{LLVMDisposeErrorMessage, LLVMGetErrorMessage};
use llvm_sys::support::LLVMParseCommandLineOptions;
use llvm_sys::target::*;
use llvm_sys::target_machine::*;
use llvm_sys::transforms::pass_builder::*;

use crate::Module;
use crate::module::{take_buffer, with_diagnostics};
use crate::text::{UNNAMED, c_string, take_message};

// `llvm-sys` does not declare these.
unsafe extern "C" {
    fn LLVMInitializeSPIRVTargetInfo();
    fn LLVMInitializeSPIRVTarget();
    fn LLVMInitializeSPIRVTargetMC();
    fn LLVMInitializeSPIRVAsmPrinter();
}

pub struct TargetMachine(LLVMTargetMachineRef);

#[derive(Clone, Copy, Debug)]
pub enum FileKind {
    Object,
    Assembly,
}

impl TargetMachine {
    /// Creates a machine that generates position-independent code.
    pub fn new(triple: &str, processor: &str, features: &str) -> Result<Self, String> {
        Self::at_level(triple, processor, features, LLVMCodeGenOptLevel::LLVMCodeGenLevelDefault)
    }

    /// It makes slow code, several times as fast.
    pub fn quick(triple: &str, processor: &str, features: &str) -> Result<Self, String> {
        Self::at_level(triple, processor, features, LLVMCodeGenOptLevel::LLVMCodeGenLevelNone)
    }

    fn at_level(
        triple: &str,
        processor: &str,
        features: &str,
        level: LLVMCodeGenOptLevel,
    ) -> Result<Self, String> {
        static REGISTER: Once = Once::new();
        REGISTER.call_once(|| {
            llvm!(LLVMInitializeX86TargetInfo());
            llvm!(LLVMInitializeX86Target());
            llvm!(LLVMInitializeX86TargetMC());
            llvm!(LLVMInitializeX86AsmPrinter());
            llvm!(LLVMInitializeX86AsmParser());
        });
        if triple.starts_with("nvptx") {
            llvm!(LLVMInitializeNVPTXTargetInfo());
            llvm!(LLVMInitializeNVPTXTarget());
            llvm!(LLVMInitializeNVPTXTargetMC());
            llvm!(LLVMInitializeNVPTXAsmPrinter());
        }
        if triple.starts_with("spirv") {
            llvm!(LLVMInitializeSPIRVTargetInfo());
            llvm!(LLVMInitializeSPIRVTarget());
            llvm!(LLVMInitializeSPIRVTargetMC());
            llvm!(LLVMInitializeSPIRVAsmPrinter());
        }
        let triple = c_string(triple);
        let mut target = null_mut();
        let mut message = null_mut();
        if llvm!(LLVMGetTargetFromTriple(triple.as_ptr(), &mut target, &mut message)) != 0 {
            return Err(take_message(message));
        }
        Ok(Self(llvm!(LLVMCreateTargetMachine(
            target,
            triple.as_ptr(),
            c_string(processor).as_ptr(),
            c_string(features).as_ptr(),
            level,
            LLVMRelocMode::LLVMRelocPIC,
            LLVMCodeModel::LLVMCodeModelDefault,
        ))))
    }

    /// Gives the module this machine's triple and data layout.
    pub fn adopt(&self, module: &Module) {
        module.set_triple(&take_message(llvm!(LLVMGetTargetMachineTriple(self.0))));
        let layout = llvm!(LLVMCreateTargetDataLayout(self.0));
        llvm!(LLVMSetModuleDataLayout(module.0, layout));
        llvm!(LLVMDisposeTargetData(layout));
    }

    pub fn emit(&self, module: &Module, kind: FileKind) -> Result<Vec<u8>, String> {
        let kind = match kind {
            FileKind::Object => LLVMCodeGenFileType::LLVMObjectFile,
            FileKind::Assembly => LLVMCodeGenFileType::LLVMAssemblyFile,
        };
        let mut message = null_mut();
        let mut buffer = null_mut();
        with_diagnostics(|| {
            llvm!(LLVMTargetMachineEmitToMemoryBuffer(self.0, module.0, kind, &mut message, &mut buffer))
        })
        .map_err(|errors| errors + &take_message(message))?;
        Ok(take_buffer(buffer))
    }
}

impl Drop for TargetMachine {
    fn drop(&mut self) {
        llvm!(LLVMDisposeTargetMachine(self.0));
    }
}

impl Module {
    /// Runs a pipeline in the syntax of `opt -passes`. Handles into the module do not survive it.
    pub fn run_passes(&self, pipeline: &str, machine: Option<&TargetMachine>) -> Result<(), String> {
        let machine = machine.map_or(null_mut(), |it| it.0);
        let options = llvm!(LLVMCreatePassBuilderOptions());
        let error = llvm!(LLVMRunPasses(self.0, c_string(pipeline).as_ptr(), machine, options));
        llvm!(LLVMDisposePassBuilderOptions(options));
        if error.is_null() {
            return Ok(());
        }
        let message = llvm!(LLVMGetErrorMessage(error));
        let text = llvm!(CStr::from_ptr(message)).to_string_lossy().into_owned();
        llvm!(LLVMDisposeErrorMessage(message));
        Err(text)
    }
}

/// Sets LLVM's command-line options, which hold for the whole process.
pub fn set_options(options: &[&str]) {
    let words: Vec<_> = ["keel"].iter().chain(options).map(|word| c_string(word)).collect();
    let pointers: Vec<_> = words.iter().map(|word| word.as_ptr()).collect();
    llvm!(LLVMParseCommandLineOptions(pointers.len() as i32, pointers.as_ptr(), UNNAMED));
}
