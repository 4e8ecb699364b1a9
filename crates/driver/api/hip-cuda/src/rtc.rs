//! hiprtc: compiling while the program runs, by way of `keel hipcc`.

use std::ffi::CString;
use std::path::{Component, Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{fs, io};

use keel_core::error::{Cause, Result};
use keel_core::locks::{Mutex, lock, rank};
use keel_core::{error, require};
use keel_ffi::{Handles, In, Out, Text};

use crate::caller::Caller;

static PROGRAMS: Handles<Mutex<Program, { rank::BUILDER }>> = Handles::new("program");

/// Both runtimes' compilers have these codes.
const COMPILED_ALREADY: i32 = 8;
const NOT_COMPILED_YET: i32 = 9;

#[derive(Default)]
struct Program {
    name: PathBuf,
    source: Vec<u8>,
    headers: Vec<(PathBuf, Vec<u8>)>,
    expressions: Vec<Vec<u8>>,
    log: Vec<u8>,
    /// With the symbol of each expression.
    image: Option<(Vec<u8>, Vec<CString>)>,
}

/// # Safety
/// The list must have this length.
unsafe fn texts(list: In<Text>, count: i32, name: &str) -> Result<Vec<Vec<u8>>> {
    let count =
        usize::try_from(count).map_err(|_| error!(Cause::Value, "the number of {name} is {count}"))?;
    // SAFETY: the caller's promise.
    unsafe { list.slice(count, name) }?.iter().map(|it| Ok(it.required(name)?.into())).collect()
}

pub unsafe fn create(
    _: Caller,
    program: Out<usize>,
    source: Text,
    name: Text,
    count: i32,
    headers: In<Text>,
    names: In<Text>,
) -> Result {
    let path = |bytes: &[u8]| PathBuf::from(keel_sys::files::os_str(bytes));
    // SAFETY: the caller's promise.
    let (names, headers) =
        unsafe { (texts(names, count, "includeNames")?, texts(headers, count, "headers")?) };
    let names: Vec<_> = names.iter().map(|it| path(it)).collect();
    for name in &names {
        let stays_inside =
            name.components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir));
        require!(
            stays_inside,
            Cause::Value,
            "the header's name {} must be relative, and have no ..",
            name.display()
        );
    }
    let made = Program {
        name: path(name.get().unwrap_or_default()).file_name().unwrap_or("default_program".as_ref()).into(),
        source: source.required("the source")?.into(),
        headers: names.into_iter().zip(headers).collect(),
        ..Program::default()
    };
    program.give("program", || Ok(PROGRAMS.add(Arc::new(Mutex::new(made)))))
}

pub fn destroy(_: Caller, program: Out<usize>) -> Result {
    PROGRAMS.remove(program.as_input().get().unwrap_or(0)).map(drop)
}

pub fn add_name(_: Caller, program: usize, expression: Text) -> Result {
    let program = PROGRAMS.get(program)?;
    let mut program = lock(&program);
    require!(program.image.is_none(), COMPILED_ALREADY, "the program has been compiled already");
    program.expressions.push(expression.required("the expression")?.into());
    Ok(())
}

impl Program {
    /// Returns the source's path. Each expression initialises a variable of the host, which instantiates it.
    fn write(&self, folder: &Path) -> io::Result<PathBuf> {
        let mut source = self.source.clone();
        for (index, expression) in self.expressions.iter().enumerate() {
            let address = expression.trim_ascii().strip_prefix(b"&").unwrap_or(expression);
            source.extend(
                [format!("\nconst void *__keel_name_{index} = (const void *)&").as_bytes(), address, b";"]
                    .concat(),
            );
        }
        let main = folder.join("source").join(&self.name);
        let headers = self.headers.iter().map(|(name, text)| (folder.join("headers").join(name), text));
        for (path, text) in headers.chain([(main.clone(), &source)]) {
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            fs::write(path, text)?;
        }
        Ok(main)
    }

    /// Leaves the log, and the image if there is no error.
    fn compile(&mut self, options: &[Vec<u8>]) -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let source = self.write(folder.path())?;
        let output = folder.path().join("output");
        let hipcc = |goal: &[&str]| {
            let mut command = Command::new(keel_build::installed("keel")?);
            command.args(["hipcc", "-x", "hip", "-include", "hip/hip_runtime.h"]).args(goal);
            command
                .arg("-I")
                .arg(folder.path().join("headers"))
                .args(options.iter().map(|it| keel_sys::files::os_str(it)));
            // A host that ignores SIGCHLD hears of no status, so the output tells whether it went well.
            let mut child = command
                .arg(&source)
                .arg("-o")
                .arg(&output)
                .stdin(Stdio::null())
                .stderr(Stdio::piped())
                .spawn()?;
            let log = child.stderr.take().map(io::read_to_string).transpose()?.unwrap_or_default();
            _ = child.wait();
            let made = fs::read(&output).ok();
            _ = fs::remove_file(&output);
            io::Result::Ok((
                made,
                log.replace(&format!("{}/source/", folder.path().display()), "").into_bytes(),
            ))
        };
        let (image, mut log) = hipcc(&["--genco"])?;
        let mut symbols = Some(Vec::new());
        if image.is_some() && !self.expressions.is_empty() {
            let (assembly, errors) = hipcc(&["--offload-host-only", "-S", "-w"])?;
            let assembly = String::from_utf8_lossy(assembly.as_deref().unwrap_or_default()).into_owned();
            symbols = (0..self.expressions.len()).map(|index| symbol_in(&assembly, index)).collect();
            log.extend(errors);
        }
        self.image = image.zip(symbols);
        self.log = log;
        Ok(())
    }
}

/// On the host, a kernel's handle and a variable's shadow have the names that they have on the device.
fn symbol_in(assembly: &str, index: usize) -> Option<CString> {
    let mut words = assembly.split_once(&format!("\n__keel_name_{index}:"))?.1.split_whitespace();
    CString::new(words.find(|&word| word == ".quad").and(words.next())?).ok()
}

pub unsafe fn compile(_: Caller, program: usize, count: i32, options: In<Text>) -> Result {
    let program = PROGRAMS.get(program)?;
    let mut program = lock(&program);
    // SAFETY: the caller's promise.
    let options = unsafe { texts(options, count, "options") }?;
    if let Err(cause) = program.compile(&options) {
        program.log = format!("cannot run `keel hipcc` in a temporary folder: {cause}").into();
    }
    require!(
        program.image.is_some(),
        Cause::Build,
        "{} does not compile, and its log says why",
        program.name.display()
    );
    Ok(())
}

pub fn lowered_name(_: Caller, program: usize, expression: Text, name: Out<usize>) -> Result {
    let program = PROGRAMS.get(program)?;
    let expression = expression.required("the expression")?;
    let program = lock(&program);
    let (_, symbols) = program
        .image
        .as_ref()
        .ok_or_else(|| error!(NOT_COMPILED_YET, "the program has not been compiled"))?;
    let index = program.expressions.iter().position(|it| it == expression);
    let index = index.ok_or_else(|| {
        error!(Cause::NotFound, "the expression was not added before the program was compiled")
    })?;
    name.give("name", || Ok(symbols[index].as_ptr() as usize))
}

pub const LOG: bool = true;
pub const IMAGE: bool = false;

/// The log with its terminator, or the image.
fn output<const IS_LOG: bool>(program: usize) -> Result<Vec<u8>> {
    let program = PROGRAMS.get(program)?;
    let program = lock(&program);
    if IS_LOG {
        return Ok([&program.log[..], b"\0"].concat());
    }
    let compiled =
        program.image.as_ref().ok_or_else(|| error!(Cause::Handle, "the program has not been compiled"))?;
    Ok(compiled.0.clone())
}

pub fn output_size<const IS_LOG: bool>(_: Caller, program: usize, size: Out<usize>) -> Result {
    size.give("size", || Ok(output::<IS_LOG>(program)?.len()))
}

pub unsafe fn output_bytes<const IS_LOG: bool>(_: Caller, program: usize, bytes: Out<u8>) -> Result {
    // SAFETY: the caller's promise.
    unsafe { bytes.required("the buffer")?.write_all(&output::<IS_LOG>(program)?) };
    Ok(())
}

pub fn version(caller: Caller, major: Out<i32>, minor: Out<i32>) -> Result {
    major.required("major")?.write(caller.dialect.version / 10_000_000);
    minor.required("minor")?.write(caller.dialect.version / 100_000 % 100);
    Ok(())
}
