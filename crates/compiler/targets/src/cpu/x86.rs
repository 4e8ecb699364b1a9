//! The three levels of x86-64 that Keel generates code for.

use keel_abi::variant::{CpuTarget, DotProducts, Isa, Tuning};
use keel_ir::access::accessed_address;
use keel_ir::space;
use keel_llvm::{AttributePlace, Builder, InlineAssembly, Module, Opcode, TargetMachine, Type, Value};
use keel_vectoriser::Machine;

const TRIPLE: &str = "x86_64-unknown-linux-gnu";

pub struct Processor {
    pub target: TargetMachine,
    pub machine: Machine,
    pub has_fma: bool,
    pub has_slow_divider: bool,
    pub dot_products: DotProducts,
    level: &'static str,
    features: String,
    tuning: &'static str,
}

impl Processor {
    pub fn new(
        CpuTarget { isa, has_bit_operations, dot_products, tuning }: CpuTarget,
    ) -> Result<Self, String> {
        let (level, vector_bits, vector_registers, masked_bits) = match isa {
            Isa::Sse2 => ("x86-64", 128, 16, None),
            Isa::Avx2 => ("x86-64-v3", 256, 16, Some(32)),
            Isa::Avx512 => ("x86-64-v4", 512, 32, Some(8)),
        };
        let gathers = isa != Isa::Sse2 && tuning == Tuning::Intel;
        let is_amd = matches!(tuning, Tuning::EarlierAmd | Tuning::Amd | Tuning::LaterAmd);
        let machine = Machine {
            operation_cycles: match (tuning, isa) {
                (Tuning::LaterAmd, _) | (Tuning::EarlierAmd | Tuning::Amd, Isa::Avx2 | Isa::Sse2) => 0.33,
                _ => 0.5,
            },
            division_cycles: if is_amd { 0.35 } else { 0.8 },
            // Only these processors were measured to stream more slowly with wider SIMD groups.
            byte_cycles: if tuning == Tuning::EarlierIntel { 0.1 } else { 0.0 },
            // With only two units for the widest vectors, the scheduler fills before it reaches the next SIMD
            // group.
            exposed_share: if (tuning, isa) == (Tuning::Intel, Isa::Avx512) { 1.2 } else { 0.7 },
            vector_bits,
            vector_registers,
            masked_bits,
            slow_masked_loads: tuning == Tuning::EarlierAmd,
            slow_masked_stores: is_amd && isa == Isa::Avx2,
            gathers,
            scatters: !is_amd && isa == Isa::Avx512,
        };
        let tuning = match (tuning, isa) {
            (_, Isa::Sse2) => "generic",
            (Tuning::Intel | Tuning::EarlierIntel, Isa::Avx2) => "skylake",
            (Tuning::Intel | Tuning::EarlierIntel, Isa::Avx512) => "icelake-server",
            (Tuning::EarlierAmd, _) => "znver1",
            (Tuning::Amd | Tuning::LaterAmd, Isa::Avx2) => "znver3",
            (Tuning::Amd, Isa::Avx512) => "znver4",
            (Tuning::LaterAmd, Isa::Avx512) => "znver5",
        };
        // Without `cx16`, which the first level does not promise, an atomic access of 128 bits would call a library.
        let extensions = [
            (true, "+cx16"),
            (has_bit_operations, "+avx512vpopcntdq,+avx512bitalg,+avx512vbmi,+avx512vbmi2"),
            (dot_products.of_bytes, if isa == Isa::Avx512 { "+avx512vnni" } else { "+avxvnni" }),
            (dot_products.of_bfloats, "+avx512bf16"),
            (dot_products.of_tiles, "+amx-tile,+amx-int8,+amx-bf16"),
        ];
        let features: Vec<_> =
            extensions.into_iter().filter_map(|(has, names)| has.then_some(names)).collect();
        let features = features.join(",");
        let target = TargetMachine::new(TRIPLE, level, &features)?;
        // Intel's divider is half as wide as its widest vectors.
        let has_slow_divider = !is_amd && isa == Isa::Avx512;
        Ok(Self {
            target,
            machine,
            has_fma: isa != Isa::Sse2,
            has_slow_divider,
            dot_products,
            level,
            features,
            tuning,
        })
    }

    pub fn quick_target(&self) -> Result<TargetMachine, String> {
        TargetMachine::quick(TRIPLE, self.level, &self.features)
    }

    /// Sets LLVM's schedulers for the module.
    pub fn choose_schedulers(&self, module: &Module) {
        // On AMD's processors a second scheduler gains a few percent. Its time grows faster than the code.
        const MOST_RESCHEDULED: usize = 4000;
        let reschedules = self.tuning.starts_with("znver") && super::size(module) <= MOST_RESCHEDULED;
        // Working from both ends overlaps more of the long chains of arithmetic.
        let direction = "-misched-prera-direction=bidirectional";
        keel_llvm::set_options(&[direction, &format!("-post-RA-scheduler={reschedules}")]);
    }

    pub fn adopt(&self, module: &Module) {
        self.target.adopt(module);
        let width = self.machine.vector_bits.to_string();
        for function in module.functions().into_iter().filter(|it| !it.is_declaration()) {
            function.set_text_attribute("target-features", &self.features);
            function.set_text_attribute("target-cpu", self.level);
            function.set_text_attribute("tune-cpu", self.tuning);
            function.set_text_attribute("prefer-vector-width", &width);
            function.set_text_attribute("min-legal-vector-width", &width);
            // A large frame must touch the guard page below the stack, not skip over it.
            function.set_text_attribute("probe-stack", "inline-asm");
            allow_any_alignment(function);
        }
    }
}

/// Lowers the declared alignment of accesses, because a buffer may be the host's own memory, with less
/// alignment than its type. Only moves declared as aligned to 16 bytes or more fault on such memory, and
/// unaligned moves are as fast on aligned data.
fn allow_any_alignment(function: Value) {
    const HARMLESS: u32 = 8;
    let may_be_hosts = |pointer: Value| {
        pointer.ty().is_pointer()
            && matches!(pointer.ty().address_space(), space::GLOBAL | space::CONSTANT | space::GENERIC)
    };
    let relax_attributes = |owner: Value, values: Vec<Value>| {
        for (index, value) in (0..).zip(values) {
            let place = AttributePlace::Parameter(index);
            let is_strict = owner.attribute(place, "align").is_some_and(|bytes| bytes > HARMLESS.into());
            if is_strict && may_be_hosts(value) && !owner.has_attribute(place, "byval") {
                owner.remove_attribute(place, "align");
                owner.add_attribute(place, "align", HARMLESS.into());
            }
        }
    };
    relax_attributes(function, function.parameters());
    for instruction in function.instructions() {
        if instruction.is(Opcode::LLVMCall) {
            relax_attributes(instruction, instruction.arguments());
        } else if accessed_address(instruction).is_some_and(may_be_hosts)
            && instruction.alignment() > HARMLESS
            && !instruction.is_atomic()
            // The vectoriser tests the address of a non-temporal store at run time.
            && instruction.metadata("nontemporal").is_none()
        {
            instruction.set_alignment(HARMLESS);
        }
    }
}

/// Replaces each read of the steady counter by the time of day in nanoseconds, which is what a GPU's gives.
/// Generated code calls no library, so it asks Linux itself.
pub fn expand_clock_reads(module: &Module) {
    const CLOCK_GETTIME: i64 = 228;
    const CLOCK_REALTIME: i64 = 0;
    let system_call = InlineAssembly {
        text: "syscall".into(),
        constraints: "={rax},0,{rdi},{rsi},~{rcx},~{r11},~{memory}".into(),
        has_side_effects: true,
    };
    for read in module.function("llvm.readsteadycounter").into_iter().flat_map(Value::users) {
        let b = Builder::before(read);
        let time = b.variable(Type::i64().array(2), 8);
        b.assembly(&system_call, Type::i64(), &[Value::i64(CLOCK_GETTIME), Value::i64(CLOCK_REALTIME), time]);
        let [seconds, nanoseconds] = [0, 8].map(|at| b.load(Type::i64(), b.offset(time, Value::i64(at)), 8));
        read.replace_uses_with(b.add(b.mul(seconds, Value::i64(1_000_000_000)), nanoseconds));
        read.erase();
    }
}
