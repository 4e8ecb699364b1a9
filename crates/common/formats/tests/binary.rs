//! The container of program binaries, against a stored sample of each version.

use keel_abi::image::ImageKind;
use keel_abi::program::{
    Access, Argument, ArgumentKind, Feature, Globals, KernelInfo, Module, ModuleKind, Variable, Withdrawn,
};
use keel_formats::binary::{Invalid, decode, encode};

const VERSION_1: &[u8] = include_bytes!("samples/binary-1.bin");
const VERSION_2: &[u8] = include_bytes!("samples/binary-2.bin");

/// What version 1 could say.
fn sample() -> Module {
    let kinds = [
        ArgumentKind::Value,
        ArgumentKind::Global,
        ArgumentKind::Constant,
        ArgumentKind::Local { alignment: 16 },
        ArgumentKind::Image { kind: ImageKind::D2Array, access: Access::Write },
        ArgumentKind::Sampler,
    ];
    let argument = |(index, kind): (u32, _)| Argument {
        kind,
        offset: 8 * index,
        size: 8,
        is_written: index == 4,
        name: format!("argument{index}"),
        type_name: "long".into(),
        is_const: index == 1,
        is_restrict: index == 2,
        is_volatile: index == 3,
    };
    let kernel = KernelInfo {
        name: "größe".into(),
        arguments: (0..).zip(kinds).map(argument).collect(),
        argument_bytes: 48,
        local_bytes: 1024,
        local_alignment: 16,
        private_bytes: 20,
        required_group_size: Some([4, 2, 1]),
        required_sub_group_size: Some(8),
        required_sub_group_count: Some(1),
        sub_group_size: 8,
        uniform_groups: true,
        observes_groups: false,
        prints: true,
        can_fault: true,
        is_recursive: false,
        attributes: "reqd_work_group_size(4,2,1)".into(),
        ..KernelInfo::default()
    };
    let variable = Variable {
        name: "next".into(),
        host_name: Some("_Z4next".into()),
        offset: 8,
        size: 16,
        initial: vec![8],
        relocations: vec![0],
    };
    let constructor = Some(KernelInfo { name: "first".into(), ..KernelInfo::default() });
    let globals = Globals { size: 24, alignment: 8, variables: vec![variable], constructor };
    let withdrawn = vec![Withdrawn { name: "piped".into(), cause: "needs pipes".into() }];
    let bitcode = b"BC\xC0\xDE".into();
    let kernels = vec![kernel];
    Module { kind: ModuleKind::Executable, bitcode, kernels, withdrawn, globals }
}

#[test]
fn version_1_opens_with_defaults_for_the_later_fields() {
    assert_eq!(decode(VERSION_1), Ok(sample()));
    assert_eq!(decode(&[VERSION_1, &[0; 7]].concat()), Ok(sample()));
}

#[test]
fn version_2_is_read_and_written_unchanged() {
    let mut module = sample();
    module.kernels[0].max_group_items = Some(64);
    module.kernels[0].uses_heap = true;
    module.kernels[0].features = vec![Feature::Half, Feature::Double, Feature::Images];
    module.kernels[0].architecture = Some(75);
    module.kernels[0].launches_kernels = true;
    assert_eq!(encode(&module), VERSION_2);
    assert_eq!(decode(VERSION_2), Ok(module));
}

#[test]
fn every_truncation_is_named() {
    for length in 0..VERSION_1.len() {
        assert_eq!(decode(&VERSION_1[..length]), Err(Invalid::Truncated { length }));
    }
}

#[test]
fn every_flipped_bit_is_refused() {
    for (version, sample) in [(1, VERSION_1), (2, VERSION_2)] {
        for bit in 0..8 * sample.len() {
            let mut binary = sample.to_vec();
            binary[bit / 8] ^= 1 << (bit % 8);
            let why = decode(&binary).unwrap_err();
            match bit / 8 {
                0..8 => assert_eq!(why, Invalid::Foreign),
                8..12 => assert_eq!(why, Invalid::UnknownVersion(version ^ 1 << (bit - 64))),
                12..20 => assert!(matches!(why, Invalid::Truncated { .. } | Invalid::Damaged)),
                _ => assert_eq!(why, Invalid::Damaged),
            }
        }
    }
}

#[test]
fn a_payload_is_never_read_as_another_version() {
    for (other_version, sample) in [(2, VERSION_1), (1, VERSION_2)] {
        let mut binary = sample.to_vec();
        binary[8] = other_version;
        assert_eq!(decode(&binary), Err(Invalid::Damaged));
    }
}
