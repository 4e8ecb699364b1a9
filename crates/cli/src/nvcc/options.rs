//! nvcc's documented options, and the splitting of a command line into them.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use keel_sys::files::os_str;

/// The deepest nesting of options files.
const MAX_DEPTH: u32 = 32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Arity {
    Switch,
    Value,
    /// Values with commas between them.
    List,
}

/// Each option is its long name, then a colon and its short name if that is another.
const SWITCHES: &str = "allow-unsupported-compiler augment-host-linker-script:aug-hls clean-targets:clean compile:c \
    compile-as-tools-patch:astoolspatch cubin cuda debug:g device-c:dc device-debug:G device-link:dlink device-w:dw \
    disable-warnings:w display-error-number:err-no dlink-time-opt:dlto dont-use-profile:noprof dryrun \
    expt-extended-lambda expt-relaxed-constexpr extended-lambda extensible-whole-program:ewp \
    extra-device-vectorization fatbin fdevice-syntax-only fgpu-rdc forward-slash-prefix-opts forward-unknown-opts \
    forward-unknown-to-host-compiler forward-unknown-to-host-linker fsyntax-only gen-opt-lto generate-dependencies:M \
    generate-dependencies-with-compile:MD generate-dependency-targets:MP generate-line-info:lineinfo \
    generate-nonsystem-dependencies:MM generate-nonsystem-dependencies-with-compile:MMD help:h \
    host-relocatable-link:r jobserver keep keep-device-functions lib link list-gpu-arch:arch-ls list-gpu-code:code-ls \
    lto ltoir m64 no-align-double no-compress no-device-link:nodlink no-display-error-number:no-err-no \
    no-exceptions:noeh no-host-device-initializer-list:nohdinitlist no-host-device-move-forward:nohdmoveforward \
    objdir-as-tempdir:objtemp optix-ir preprocess:E profile:pg ptx relocatable-ptx:reloc-ptx resource-usage:res-usage \
    restrict run save-temps shared skip-ptx-semantics-check source-in-ptx:src-in-ptx use-local-env use_fast_math \
    verbose:v version:V Wdefault-stream-launch Wext-lambda-captures-this Wmissing-launch-bounds \
    Wno-deprecated-declarations Wno-deprecated-gpu-targets Wreorder";
const VALUES: &str = "archiver-binary:arbin brief-diagnostics:brief-diag compiler-bindir:ccbin compress-mode cudadevrt \
    cudart default-stream dependency-drive-prefix:ddp dependency-output:MF dependency-target-name:MT \
    device-entity-has-hidden-visibility device-stack-protector dopt drive-prefix:dp fdevice-sanitize \
    fdevice-time-trace fmad frandom-seed ftemplate-backtrace-limit ftemplate-depth ftz generate-code:gencode \
    gpu-architecture:arch host-linker-script:hls input-drive-prefix:idp jump-table-density:jtd keep-dir \
    libdevice-directory:ldir machine:m maxrregcount Ofast-compile:Ofc optimize:O output-directory:odir output-file:o \
    prec-div prec-sqrt qpp-config relocatable-device-code:rdc split-compile split-compile-extended \
    static-global-template-stub std target-directory:target-dir threads:t time x";
const LISTS: &str = "archive-options:Xarchive compiler-options:Xcompiler define-macro:D diag-error diag-suppress \
    diag-warn entries:e gpu-code:code include-path:I library:l library-path:L linker-options:Xlinker \
    nvlink-options:Xnvlink optimization-info:opt-info options-file:optf pre-include:include ptxas-options:Xptxas \
    run-args system-include:isystem undefine-macro:U Werror Xcicc Xcudafe Xfatbin";

#[derive(Debug, PartialEq, Eq)]
pub enum Word {
    /// An option under its long name, with one of its values. A switch has an empty one.
    Option(&'static str, OsString),
    Unknown(OsString),
    File(OsString),
}

fn options() -> impl Iterator<Item = (&'static str, &'static str, Arity)> {
    [(SWITCHES, Arity::Switch), (VALUES, Arity::Value), (LISTS, Arity::List)].into_iter().flat_map(
        |(names, arity)| {
            names.split(' ').map(move |it| {
                it.split_once(':').map_or((it, it, arity), |(long, short)| (long, short, arity))
            })
        },
    )
}

/// The option that a word names, with the value that is joined to it.
fn recognise(word: &[u8]) -> Option<(&'static str, Arity, Option<&[u8]>)> {
    let rest = word.strip_prefix(b"--").or_else(|| word.strip_prefix(b"-"))?;
    let mut parts = rest.splitn(2, |&byte| byte == b'=');
    let name = parts.next()?;
    if let Some((long, _, arity)) =
        options().find(|(long, short, _)| [long, short].iter().any(|it| it.as_bytes() == name))
    {
        return Some((long, arity, parts.next()));
    }
    // `-march=native` and its kin are the host's.
    let is_joined = |short: &str| short.len() == 1 && (short != "m" || rest == b"m32") || short == "isystem";
    let (long, short, arity) = options().find(|&(_, short, arity)| {
        arity != Arity::Switch && is_joined(short) && word[1..].starts_with(short.as_bytes())
    })?;
    Some((long, arity, Some(&rest[short.len()..])))
}

pub fn split(words: Vec<OsString>) -> Result<Vec<Word>, String> {
    let mut split = Vec::new();
    split_into(words, 0, &mut split).map(|()| split)
}

fn split_into(words: Vec<OsString>, depth: u32, split: &mut Vec<Word>) -> Result<(), String> {
    let mut words = words.into_iter().filter(|word| !word.is_empty());
    while let Some(word) = words.next() {
        let Some((name, arity, joined)) = recognise(word.as_encoded_bytes()) else {
            let is_option = word.as_encoded_bytes().starts_with(b"-") && word != "-";
            split.push(if is_option { Word::Unknown(word) } else { Word::File(word) });
            continue;
        };
        let value = match (arity, joined) {
            (Arity::Switch, None) => OsString::new(),
            (Arity::Switch, Some(_)) => return Err(format!("--{name} takes no value")),
            (_, Some(value)) => os_str(value).into(),
            (_, None) => words.next().ok_or_else(|| format!("{} needs a value", word.display()))?,
        };
        for value in if arity == Arity::List { items(&value) } else { vec![value] } {
            if name != "options-file" {
                split.push(Word::Option(name, value));
            } else if depth == MAX_DEPTH {
                return Err(format!("options files are nested more than {MAX_DEPTH} deep"));
            } else {
                let text = crate::offload::read(Path::new(&value))?;
                split_into(
                    shell_words(text.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&text))?,
                    depth + 1,
                    split,
                )?;
            }
        }
    }
    Ok(())
}

/// Splits at each comma that is neither escaped nor between double quotes.
fn items(list: &OsStr) -> Vec<OsString> {
    let mut items = vec![Vec::new()];
    let mut is_quoted = false;
    let mut bytes = list.as_encoded_bytes().iter().copied().peekable();
    while let Some(byte) = bytes.next() {
        let item = items.last_mut().expect("there is always one");
        match byte {
            b'\\' if bytes.peek() == Some(&b',') => item.extend(bytes.next()),
            b',' if !is_quoted => items.push(Vec::new()),
            _ => {
                is_quoted ^= byte == b'"';
                item.push(byte);
            }
        }
    }
    items.iter().filter(|item| !item.is_empty()).map(|item| os_str(item).into()).collect()
}

/// nvcc hands a value for another tool to a shell, which splits it and removes its quotes.
pub fn shell_words(text: &[u8]) -> Result<Vec<OsString>, String> {
    let text: Vec<u8> = text.iter().copied().filter(|&byte| byte != b'\r').collect();
    let words = shlex::bytes::split(&text);
    let words =
        words.ok_or_else(|| format!("a quotation has no end in {:?}", String::from_utf8_lossy(&text)))?;
    Ok(words.iter().map(|word| os_str(word).into()).collect())
}
