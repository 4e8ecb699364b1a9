//! cuFFT and hipFFT.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use keel_fft::{Kind, Layout, Transform};

use crate::call::version_part;
use crate::operands::{double2, float2};
use crate::prelude::*;

pub static TWINS: Twins = Twins {
    names: ["cufft", "hipfft"],
    types: &TYPES,
    uses: &[&crate::data_types::TWINS],
    status: "Outcome",
    calls: &[&CALLS],
};

const VERSION: [i32; 3] = [11, 3, 0];

types! {
    prefixes: ["cufft" "hipfft"], in_capitals: ["CUFFT_" "HIPFFT_"];
    enums {
        Outcome {
            SUCCESS = 0, INVALID_PLAN = 1, ALLOC_FAILED = 2, INVALID_TYPE = 3, INVALID_VALUE = 4, INTERNAL_ERROR = 5,
            EXEC_FAILED = 6, SETUP_FAILED = 7, INVALID_SIZE = 8, UNALIGNED_DATA = 9, INCOMPLETE_PARAMETER_LIST = 10,
            INVALID_DEVICE = 11, PARSE_ERROR = 12, NO_WORKSPACE = 13, NOT_IMPLEMENTED = 14, LICENSE_ERROR = 15,
            NOT_SUPPORTED = 16, MISSING_DEPENDENCY = 17, NVRTC_FAILURE = 18, NVJITLINK_FAILURE = 19, NVSHMEM_FAILURE = 20,
        }
        Type { R2C = 0x2a, C2R = 0x2c, C2C = 0x29, D2Z = 0x6a, Z2D = 0x6c, Z2Z = 0x69, }
    }
    aliases {
        Handle: Object<Settings> = "int";
    }
}

impl Library for Outcome {
    fn of(cause: Cause) -> Self {
        match cause {
            Cause::Handle | Cause::State => Self::INVALID_PLAN,
            Cause::Memory | Cause::Limit => Self::ALLOC_FAILED,
            Cause::Value | Cause::NullPointer => Self::INVALID_VALUE,
            Cause::Enumeration => Self::INVALID_TYPE,
            Cause::Size => Self::INVALID_SIZE,
            Cause::Library => Self::SETUP_FAILED,
            Cause::Unsupported | Cause::Capture(_) => Self::NOT_SUPPORTED,
            Cause::Resources | Cause::Internal => Self::INTERNAL_ERROR,
            _ => Self::EXEC_FAILED,
        }
    }
}

impl Type {
    fn transform(self) -> (Kind, Element) {
        let kind = match self {
            Self::R2C | Self::D2Z => Kind::FromReal,
            Self::C2R | Self::Z2D => Kind::ToReal,
            Self::C2C | Self::Z2Z => Kind::Complex,
        };
        (kind, if matches!(self, Self::R2C | Self::C2R | Self::C2C) { Element::C32 } else { Element::C64 })
    }
}

fn between(input: DataType, output: DataType, execution: DataType) -> Result<(Kind, Element)> {
    let [from, to, own] =
        [input.element("the input")?, output.element("the output")?, execution.element("the execution")?];
    let is_known =
        own.is_complex() && [from, to].contains(&own) && [from.real(), to.real()] == [own.real(); 2];
    require!(
        is_known,
        Cause::Unsupported,
        "there is no transform from {input:?} to {output:?} in {execution:?}"
    );
    Ok((
        if from != own {
            Kind::FromReal
        } else if to != own {
            Kind::ToReal
        } else {
            Kind::Complex
        },
        own,
    ))
}

fn count_of(size: impl Into<i64>) -> Result<usize> {
    let size = size.into();
    size.try_into().map_err(|_| error!(Cause::Size, "a size is {size}"))
}

fn counts_of<N: Into<i64> + Copy>(sizes: &[N]) -> Result<Vec<usize>> {
    sizes.iter().map(|&size| count_of(size)).collect()
}

fn packed(kind: Type, sizes: &[i32], count: i32) -> Result<Transform> {
    let (kind, element) = kind.transform();
    Transform::new(kind, element, &counts_of(sizes)?, count_of(count)?, None)
}

/// A layout is an embedding, the distance between elements and that between transforms.
fn many<N: Into<i64> + Copy>(
    (kind, element): (Kind, Element),
    rank: i32,
    n: In<N>,
    layouts: [(In<N>, N, N); 2],
    count: N,
) -> Result<Transform> {
    require!((1..=3).contains(&rank), Cause::Size, "the rank is {rank}, and must be from 1 to 3");
    // SAFETY: the application promises a size for each dimension.
    let read = |sizes: In<N>| counts_of(unsafe { sizes.slice(rank as usize, "n") }?);
    let layout = |(embedding, step, distance)| -> Result<Layout> {
        Ok(Layout { embedding: read(embedding)?, step: count_of(step)?, batch_step: count_of(distance)? })
    };
    let layouts = if layouts.iter().any(|it| it.0.is_null()) {
        None
    } else {
        Some([layout(layouts[0])?, layout(layouts[1])?])
    };
    Transform::new(kind, element, &read(n)?, count_of(count)?, layouts)
}

/// A transform takes its own work space, so it needs none of the program's.
fn work_space(_: Transform, bytes: Gives<usize>) -> Result {
    bytes.give(0)
}

#[derive(Clone)]
pub struct Settings {
    stream: usize,
    transform: Option<Arc<Transform>>,
}

object!(Settings, "FFT plan", i32);

fn create(call: Call, plan: Gives<Handle>, transform: Option<Transform>) -> Result {
    static NEXT: AtomicUsize = AtomicUsize::new(1);
    call.start()?;
    let handle = NEXT.fetch_add(1, Relaxed);
    require!(
        handle <= i32::MAX as usize,
        Cause::Limit,
        "the process has made as many plans as an int can number"
    );
    plan.give(Object::new_as(call, handle, Settings { stream: 0, transform: transform.map(Arc::new) }))
}

impl Handle {
    fn make(&self, transform: Transform, bytes: Out<usize>) -> Result {
        bytes.write(0);
        self.set(|it| it.transform = Some(Arc::new(transform)))
    }

    fn execute(&self, kind: Option<Type>, input: Pointer, output: Pointer, direction: i32) -> Result {
        let Settings { stream, transform } = self.get();
        let transform = transform.ok_or_else(|| error!(Cause::State, "the plan has not been made"))?;
        let own = (transform.kind(), transform.element());
        require!(
            kind.is_none_or(|it| it.transform() == own),
            Cause::State,
            "the plan is for a transform of {own:?}"
        );
        require!(
            own.0 != Kind::Complex || direction.unsigned_abs() == 1,
            Cause::Value,
            "the direction is {direction}, and must be -1 or 1"
        );
        self.call.run(stream, |plan| transform.plan(plan, input.address, output.address, direction == 1))
    }
}

calls! {
    library: Outcome, prefixes: ["cufft" "hipfft"], |call|;
    "Plans" {
        Create(plan: Gives<Handle>) => create(call, plan, None);
        Destroy(plan: Handle) => plan.destroy();
        GetVersion(version: Gives<int>) => version.give(VERSION[0] * 1000 + VERSION[1] * 100 + VERSION[2]);
        GetProperty(part: int, value: Gives<int>) => value.give(version_part(VERSION, part)?);
        SetStream(plan: Handle, stream: Stream) => plan.set(|it| it.stream = stream);
        // A work space of no bytes is the same whoever allocates it.
        GetSize(plan: Handle, bytes: Gives<size_t>) => bytes.give(0);
        SetAutoAllocation(plan: Handle, is_automatic: int) => Ok(());
        SetWorkArea(plan: Handle, area: Address) => Ok(());
        Plan1d (plan: Gives<Handle>, length: int, kind: Type, count: int)
            => create(call, plan, Some(packed(kind, &[length], count)?));
        MakePlan1d (
            plan: Handle, length: int, kind: Type, count: int, bytes: Out<size_t>,
        ) => plan.make(packed(kind, &[length], count)?, bytes);
        GetSize1d (
            plan: Handle, length: int, kind: Type, count: int, bytes: Gives<size_t>,
        ) => work_space(packed(kind, &[length], count)?, bytes);
        Estimate1d (length: int, kind: Type, count: int, bytes: Gives<size_t>)
            => work_space(packed(kind, &[length], count)?, bytes);
        Plan2d (plan: Gives<Handle>, rows: int, length: int, kind: Type)
            => create(call, plan, Some(packed(kind, &[rows, length], 1)?));
        MakePlan2d (
            plan: Handle, rows: int, length: int, kind: Type, bytes: Out<size_t>,
        ) => plan.make(packed(kind, &[rows, length], 1)?, bytes);
        GetSize2d (
            plan: Handle, rows: int, length: int, kind: Type, bytes: Gives<size_t>,
        ) => work_space(packed(kind, &[rows, length], 1)?, bytes);
        Estimate2d (rows: int, length: int, kind: Type, bytes: Gives<size_t>)
            => work_space(packed(kind, &[rows, length], 1)?, bytes);
        Plan3d (
            plan: Gives<Handle>, slices: int, rows: int, length: int, kind: Type,
        ) => create(call, plan, Some(packed(kind, &[slices, rows, length], 1)?));
        MakePlan3d (
            plan: Handle, slices: int, rows: int, length: int, kind: Type, bytes: Out<size_t>,
        ) => plan.make(packed(kind, &[slices, rows, length], 1)?, bytes);
        GetSize3d (
            plan: Handle, slices: int, rows: int, length: int, kind: Type, bytes: Gives<size_t>,
        ) => work_space(packed(kind, &[slices, rows, length], 1)?, bytes);
        Estimate3d (
            slices: int, rows: int, length: int, kind: Type, bytes: Gives<size_t>,
        ) => work_space(packed(kind, &[slices, rows, length], 1)?, bytes);
        PlanMany (
            plan: Gives<Handle>, rank: int, n: In<int>, input: In<int>, input_step: int, input_distance: int,
            output: In<int>, output_step: int, output_distance: int, kind: Type, count: int,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            create(call, plan, Some(many(kind.transform(), rank, n, layouts, count)?))
        };
        MakePlanMany (
            plan: Handle, rank: int, n: In<int>, input: In<int>, input_step: int, input_distance: int,
            output: In<int>, output_step: int, output_distance: int, kind: Type, count: int, bytes: Out<size_t>,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            plan.make(many(kind.transform(), rank, n, layouts, count)?, bytes)
        };
        GetSizeMany (
            plan: Handle, rank: int, n: In<int>, input: In<int>, input_step: int, input_distance: int,
            output: In<int>, output_step: int, output_distance: int, kind: Type, count: int, bytes: Gives<size_t>,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            work_space(many(kind.transform(), rank, n, layouts, count)?, bytes)
        };
        EstimateMany (
            rank: int, n: In<int>, input: In<int>, input_step: int, input_distance: int, output: In<int>,
            output_step: int, output_distance: int, kind: Type, count: int, bytes: Gives<size_t>,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            work_space(many(kind.transform(), rank, n, layouts, count)?, bytes)
        };
        MakePlanMany64 (
            plan: Handle, rank: int, n: In<long_long>, input: In<long_long>, input_step: long_long,
            input_distance: long_long, output: In<long_long>, output_step: long_long, output_distance: long_long,
            kind: Type, count: long_long, bytes: Out<size_t>,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            plan.make(many(kind.transform(), rank, n, layouts, count)?, bytes)
        };
        GetSizeMany64 (
            plan: Handle, rank: int, n: In<long_long>, input: In<long_long>, input_step: long_long,
            input_distance: long_long, output: In<long_long>, output_step: long_long, output_distance: long_long,
            kind: Type, count: long_long, bytes: Gives<size_t>,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            work_space(many(kind.transform(), rank, n, layouts, count)?, bytes)
        };
        XtMakePlanMany (
            plan: Handle, rank: int, n: In<long_long>, input: In<long_long>, input_step: long_long,
            input_distance: long_long, of_input: DataType, output: In<long_long>, output_step: long_long,
            output_distance: long_long, of_output: DataType, count: long_long, bytes: Out<size_t>,
            execution: DataType,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            plan.make(many(between(of_input, of_output, execution)?, rank, n, layouts, count)?, bytes)
        };
        XtGetSizeMany (
            plan: Handle, rank: int, n: In<long_long>, input: In<long_long>, input_step: long_long,
            input_distance: long_long, of_input: DataType, output: In<long_long>, output_step: long_long,
            output_distance: long_long, of_output: DataType, count: long_long, bytes: Gives<size_t>,
            execution: DataType,
        ) => {
            let layouts = [(input, input_step, input_distance), (output, output_step, output_distance)];
            work_space(many(between(of_input, of_output, execution)?, rank, n, layouts, count)?, bytes)
        };
    }
    "Transforms" {
        ExecC2C(plan: Handle, input: Writes<float2>, output: Writes<float2>, direction: int)
            => plan.execute(Some(Type::C2C), input, output, direction);
        ExecR2C(plan: Handle, input: Writes<float>, output: Writes<float2>)
            => plan.execute(Some(Type::R2C), input, output, 0);
        ExecC2R(plan: Handle, input: Writes<float2>, output: Writes<float>)
            => plan.execute(Some(Type::C2R), input, output, 0);
        ExecZ2Z(plan: Handle, input: Writes<double2>, output: Writes<double2>, direction: int)
            => plan.execute(Some(Type::Z2Z), input, output, direction);
        ExecD2Z(plan: Handle, input: Writes<double>, output: Writes<double2>)
            => plan.execute(Some(Type::D2Z), input, output, 0);
        ExecZ2D(plan: Handle, input: Writes<double2>, output: Writes<double>)
            => plan.execute(Some(Type::Z2D), input, output, 0);
        XtExec(plan: Handle, input: Writes<void>, output: Writes<void>, direction: int)
            => plan.execute(None, input, output, direction);
    }
    unsupported {
        XtClearCallback XtExecDescriptor XtExecDescriptorC2C XtExecDescriptorC2R XtExecDescriptorD2Z XtExecDescriptorR2C
        XtExecDescriptorZ2D XtExecDescriptorZ2Z XtFree XtMalloc XtMemcpy XtQueryPlan XtSetCallback XtSetCallbackSharedSize
        XtSetGPUs XtSetJITCallback XtSetWorkArea XtSetWorkAreaPolicy
    }
}
