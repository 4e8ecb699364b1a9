//! Converts between the latest frozen types and those that the rest of Keel works with.
//!
//! Every field is named on both sides, so a new one in a live type does not compile until the format has it.

use keel_abi::{image, program};

use super::{v1, v2};

fn convert_all<From: Into<To>, To>(values: Vec<From>) -> Vec<To> {
    values.into_iter().map(Into::into).collect()
}

/// Expands to both directions. In each, `$value` is the value to convert, and `$Source` and `$Target` name the types.
macro_rules! both_ways {
    ($stored:ty, $live:ty, |$value:ident: $Source:ident| -> $Target:ident $body:block) => {
        both_ways!(@one $stored, $live, $value, $Source, $Target, $body);
        both_ways!(@one $live, $stored, $value, $Source, $Target, $body);
    };
    (@one $from:ty, $to:ty, $value:ident, $Source:ident, $Target:ident, $body:block) => {
        const _: () = {
            type $Source = $from;
            type $Target = $to;
            impl From<$Source> for $Target {
                fn from($value: $Source) -> Self $body
            }
        };
    };
}

macro_rules! same_variants {
    ($stored:ty, $live:ty, $($variant:ident)*) => {
        both_ways!($stored, $live, |value: Source| -> Target {
            match value { $(Source::$variant => Target::$variant,)* }
        });
    };
}

same_variants!(v1::ModuleKind, program::ModuleKind, Object Library Executable);
same_variants!(v1::Access, program::Access, Read Write ReadWrite);
same_variants!(v1::ImageKind, image::ImageKind, D1 D1Buffer D1Array D2 D2Array D3 D2Depth D2ArrayDepth);
same_variants!(v2::Feature, program::Feature, Half Double Images);

both_ways!(v2::Module, program::Module, |module: Source| -> Target {
    Target {
        kind: module.kind.into(),
        bitcode: module.bitcode,
        kernels: convert_all(module.kernels),
        withdrawn: convert_all(module.withdrawn),
        globals: module.globals.into(),
    }
});

both_ways!(v2::Globals, program::Globals, |globals: Source| -> Target {
    Target {
        size: globals.size,
        alignment: globals.alignment,
        variables: convert_all(globals.variables),
        constructor: globals.constructor.map(Into::into),
    }
});

both_ways!(v1::Withdrawn, program::Withdrawn, |kernel: Source| -> Target {
    Target { name: kernel.name, cause: kernel.cause }
});

both_ways!(v1::Variable, program::Variable, |variable: Source| -> Target {
    let Source { name, host_name, offset, size, initial, relocations } = variable;
    Target { name, host_name, offset, size, initial, relocations }
});

both_ways!(v1::Argument, program::Argument, |argument: Source| -> Target {
    let Source { kind, offset, size, is_written, name, type_name, is_const, is_restrict, is_volatile } =
        argument;
    Target {
        kind: kind.into(),
        offset,
        size,
        is_written,
        name,
        type_name,
        is_const,
        is_restrict,
        is_volatile,
    }
});

both_ways!(v1::ArgumentKind, program::ArgumentKind, |kind: Source| -> Target {
    match kind {
        Source::Value => Target::Value,
        Source::Global => Target::Global,
        Source::Constant => Target::Constant,
        Source::Local { alignment } => Target::Local { alignment },
        Source::Image { kind, access } => Target::Image { kind: kind.into(), access: access.into() },
        Source::Sampler => Target::Sampler,
    }
});

impl From<v2::KernelInfo> for program::KernelInfo {
    fn from(kernel: v2::KernelInfo) -> Self {
        let v2::KernelInfo { base, max_group_items, uses_heap, features, architecture, launches_kernels } =
            kernel;
        Self {
            name: base.name,
            arguments: convert_all(base.arguments),
            argument_bytes: base.argument_bytes,
            local_bytes: base.local_bytes,
            local_alignment: base.local_alignment,
            private_bytes: base.private_bytes,
            required_group_size: base.required_group_size,
            required_sub_group_size: base.required_sub_group_size,
            required_sub_group_count: base.required_sub_group_count,
            sub_group_size: base.sub_group_size,
            uniform_groups: base.uniform_groups,
            observes_groups: base.observes_groups,
            prints: base.prints,
            can_fault: base.can_fault,
            is_recursive: base.is_recursive,
            attributes: base.attributes,
            max_group_items,
            uses_heap,
            features: convert_all(features),
            architecture,
            launches_kernels,
        }
    }
}

impl From<program::KernelInfo> for v2::KernelInfo {
    fn from(kernel: program::KernelInfo) -> Self {
        let base = v1::KernelInfo {
            name: kernel.name,
            arguments: convert_all(kernel.arguments),
            argument_bytes: kernel.argument_bytes,
            local_bytes: kernel.local_bytes,
            local_alignment: kernel.local_alignment,
            private_bytes: kernel.private_bytes,
            required_group_size: kernel.required_group_size,
            required_sub_group_size: kernel.required_sub_group_size,
            required_sub_group_count: kernel.required_sub_group_count,
            sub_group_size: kernel.sub_group_size,
            uniform_groups: kernel.uniform_groups,
            observes_groups: kernel.observes_groups,
            prints: kernel.prints,
            can_fault: kernel.can_fault,
            is_recursive: kernel.is_recursive,
            attributes: kernel.attributes,
        };
        let features = convert_all(kernel.features);
        Self {
            base,
            max_group_items: kernel.max_group_items,
            uses_heap: kernel.uses_heap,
            features,
            architecture: kernel.architecture,
            launches_kernels: kernel.launches_kernels,
        }
    }
}
