//! Gives clang the flags that a program has for the GNU compiler.

use std::ffi::OsString;

use crate::offload::Settings;
use crate::terminal;

const WITH_VALUE: &str = "-D -U -I -isystem -iquote -idirafter -include -imacros --sysroot -isysroot --param";
/// They set macros or change types, so the device's pass must see them too.
const FOR_BOTH: &str = "-D -U -I -isystem -iquote -idirafter -include -imacros --sysroot -isysroot -m -pthread \
    -fexceptions -fno-exceptions -frtti -fno-rtti -fsigned-char -funsigned-char -fno-signed-char -fshort- -fpack-struct \
    -fwrapv -fno-strict-overflow -fms-extensions -fchar8_t -fno-char8_t -fno-operator-names -fsized-deallocation \
    -faligned-new -ftemplate- -fconstexpr-depth -fpermissive -fdiagnostics-color -fno-diagnostics-color -stdlib= \
    -dM -dD";
/// Clang lacks them, or its objects would not go with the GNU compiler's. None changes a result.
const DROPPED: &str = "--param -flto -ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin -fno-gnu-unique \
    -fconcepts -fno-canonical-system-headers -fext-numeric-literals -ftrack-macro-expansion -ftree- -fno-tree- -fipa- \
    -fno-ipa- -fopt-info -fconstexpr-ops-limit -fabi-version -fcompare-debug -fvar-tracking -fno-var-tracking \
    -faggressive-loop- -fno-aggressive-loop- -fgraphite -floop-nest -floop-block -floop-strip -floop-parallelize \
    -fvect-cost -fsimd-cost -fpredictive-commoning -fno-predictive-commoning -fsplit-loops -fsplit-paths -fno-split-paths \
    -fgcse -fno-gcse -fsched -fno-sched -fira- -fno-lifetime-dse -flifetime-dse -fno-isolate-erroneous -fdevirtualize-at- \
    -fno-code-hoisting -fno-partial-inlining -fno-crossjumping -fno-reorder- -freorder- -fno-move-loop- -fearly-inlining \
    -fdiagnostics-urls -fdiagnostics-plain -fdiagnostics-show-caret -fno-diagnostics-show-caret -fanalyzer -fdump- \
    -fno-implicit-inline-templates -fno-pretty-templates -fconstexpr-loop-limit -fconstexpr-cache -mfpmath=sse";
const COVERAGE: &str = "--coverage -fprofile-arcs -ftest-coverage";

pub fn translate(words: &[OsString], settings: &mut Settings) {
    // Kernels are always optimised, but a type that depends on these macros must be the same on both sides.
    let level = words.iter().rfind(|word| word.as_encoded_bytes().starts_with(b"-O"));
    if level.is_none_or(|level| level == "-O0") {
        settings.device.extend(["-U__OPTIMIZE__", "-D__NO_INLINE__"].map(OsString::from));
    }
    let mut words = words.iter().cloned();
    while let Some(word) = words.next() {
        let text = word.to_string_lossy().into_owned();
        let starts = |list: &str| list.split(' ').any(|start| text.starts_with(start));
        let value = if WITH_VALUE.split(' ').any(|it| it == text) { words.next() } else { None };
        let flag = [word].into_iter().chain(value);
        match &*text {
            "-fopenmp" => {
                settings.host.extend(flag);
                settings.device.push("-D_OPENMP=202011".into());
            }
            _ if text.starts_with("-std=") => settings.standard = Some(text.into()),
            _ if starts(COVERAGE) => {
                terminal::warn(format_args!("{text} does not apply to files with device code"))
            }
            _ if starts(DROPPED) => {}
            _ if starts(FOR_BOTH) => settings.common.extend(flag),
            _ => settings.host.extend(flag),
        }
    }
}
