//! NVTX's ranges and marks, for the trace.
//!
//! NVTX is a library of headers. It loads the library that `NVTX_INJECTION64_PATH` names, which `keel trace` sets, and
//! lets it fill tables of functions. A domain's or a registered string's handle is the address of its name.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use std::ffi::{CStr, CString, c_char, c_int};

use keel_base::trace::{self, Activity};
use keel_core::ids::new_id;
use keel_sys::fork::Inherited;
use keel_sys::{PerThread, clock, threads};

const CALLBACKS_TABLE: u32 = 1;
const CORE_MODULE: c_int = 1;
const DOMAINS_MODULE: c_int = 5;

#[repr(C)]
pub struct Callbacks {
    size: usize,
    /// Each entry of the table is the address of a function pointer.
    function_table:
        unsafe extern "C" fn(module: c_int, table: *mut *const *mut usize, length: *mut u32) -> c_int,
}

/// `nvtxEventAttributes_t`
#[repr(C)]
struct Attributes {
    version_category_colour_and_payload: [u64; 4],
    message_type: i32,
    message: usize,
}

struct Open {
    name: String,
    start: u64,
}

/// By domain.
static STACKS: PerThread<RefCell<BTreeMap<usize, Vec<Open>>>> = PerThread::new();
static STARTED: Inherited<BTreeMap<u64, Open>> = Inherited::new(BTreeMap::new());
static NAMES: Inherited<BTreeSet<CString>> = Inherited::new(BTreeSet::new());

/// An argument that names a range.
trait Message {
    /// # Safety
    /// The argument must be null, or as NVTX documents it.
    unsafe fn text(self) -> String;
}

impl Message for *const c_char {
    unsafe fn text(self) -> String {
        if self.is_null() {
            return String::new();
        }
        // SAFETY: the caller's promise.
        unsafe { CStr::from_ptr(self) }.to_string_lossy().into_owned()
    }
}

impl Message for *const u32 {
    unsafe fn text(self) -> String {
        // SAFETY: the caller's promise. The wide string is read up to its zero.
        let units = (0..).map(|index| if self.is_null() { 0 } else { unsafe { self.add(index).read() } });
        units
            .take_while(|&unit| unit != 0)
            .map(|unit| char::from_u32(unit).unwrap_or(char::REPLACEMENT_CHARACTER))
            .collect()
    }
}

impl Message for *const Attributes {
    unsafe fn text(self) -> String {
        const ASCII: i32 = 1;
        const WIDE: i32 = 2;
        const REGISTERED: i32 = 3;
        // SAFETY: the caller's promise.
        unsafe {
            match self.as_ref() {
                Some(&Attributes { message_type: ASCII | REGISTERED, message, .. }) => {
                    (message as *const c_char).text()
                }
                Some(&Attributes { message_type: WIDE, message, .. }) => (message as *const u32).text(),
                _ => String::new(),
            }
        }
    }
}

impl Open {
    unsafe fn new(domain: *const c_char, message: impl Message) -> Self {
        // SAFETY: the caller's promise.
        let (domain, text) = unsafe { (domain.text(), message.text()) };
        Self { name: if domain.is_empty() { text } else { format!("{domain}: {text}") }, start: clock::now() }
    }

    fn close(self, end: u64) {
        trace::record(self.name, Activity::Range { thread: threads::id() }, self.start, end);
    }
}

unsafe extern "C" fn mark<M: Message>(domain: *const c_char, message: M) {
    // SAFETY: the caller's promise.
    let mark = unsafe { Open::new(domain, message) };
    let end = mark.start;
    mark.close(end);
}

unsafe extern "C" fn start<M: Message>(domain: *const c_char, message: M) -> u64 {
    let id = new_id() as u64;
    // SAFETY: the caller's promise.
    let range = unsafe { Open::new(domain, message) };
    STARTED.with(|started| started.insert(id, range));
    id
}

extern "C" fn end(_domain: *const c_char, id: u64) {
    if let Some(range) = STARTED.with(|started| started.remove(&id)) {
        range.close(clock::now());
    }
}

/// Returns the range's depth, from zero.
unsafe extern "C" fn push<M: Message>(domain: *const c_char, message: M) -> c_int {
    // SAFETY: the caller's promise.
    let range = unsafe { Open::new(domain, message) };
    let push = |stacks: &RefCell<BTreeMap<usize, Vec<Open>>>| {
        let mut stacks = stacks.borrow_mut();
        let stack = stacks.entry(domain as usize).or_default();
        stack.push(range);
        stack.len() as c_int - 1
    };
    STACKS.with(push).unwrap_or(-1)
}

extern "C" fn pop(domain: *const c_char) -> c_int {
    let pop = |stacks: &RefCell<BTreeMap<usize, Vec<Open>>>| {
        let mut stacks = stacks.borrow_mut();
        let stack = stacks.get_mut(&(domain as usize))?;
        stack.pop()?.close(clock::now());
        Some(stack.len() as c_int)
    };
    STACKS.with(pop).flatten().unwrap_or(-1)
}

unsafe extern "C" fn register<M: Message>(_domain: *const c_char, message: M) -> *const c_char {
    // SAFETY: the caller's promise.
    let name = CString::new(unsafe { message.text() }).unwrap_or_default();
    NAMES.with(|names| {
        names.insert(name.clone());
        // A string's bytes stay where they are when the set changes.
        names.get(&name).map_or(std::ptr::null(), |kept| kept.as_ptr())
    })
}

/// The address of a function that calls one of the above with the default domain.
macro_rules! without_domain {
    ($function:ident($($argument:ty)?) $(-> $Result:ty)?) => {{
        #[allow(unused_unsafe, reason = "only some of them are unsafe")]
        unsafe extern "C" fn call($(argument: $argument)?) $(-> $Result)? {
            // SAFETY: the caller's promise.
            unsafe { $function(std::ptr::null() $(, argument as $argument)?) }
        }
        call as *const ()
    }};
}

/// Both tables begin at index 1. A null entry is left as it is.
fn functions(module: c_int) -> Vec<*const ()> {
    type Ascii = *const c_char;
    type Wide = *const u32;
    type Full = *const Attributes;
    let absent = std::ptr::null();
    if module == CORE_MODULE {
        vec![
            without_domain!(mark(Full)),
            without_domain!(mark(Ascii)),
            without_domain!(mark(Wide)),
            without_domain!(start(Full) -> u64),
            without_domain!(start(Ascii) -> u64),
            without_domain!(start(Wide) -> u64),
            without_domain!(end(u64)),
            without_domain!(push(Full) -> c_int),
            without_domain!(push(Ascii) -> c_int),
            without_domain!(push(Wide) -> c_int),
            without_domain!(pop() -> c_int),
        ]
    } else {
        vec![
            mark::<Full> as _,
            start::<Full> as _,
            end as _,
            push::<Full> as _,
            pop as _,
            // Resources and the names of categories.
            absent,
            absent,
            absent,
            absent,
            register::<Ascii> as _,
            register::<Wide> as _,
            // A new domain.
            without_domain!(register(Ascii) -> Ascii),
            without_domain!(register(Wide) -> Ascii),
        ]
    }
}

/// Returns whether the tables were filled.
///
/// # Safety
/// Only NVTX may call it.
#[unsafe(export_name = "InitializeInjectionNvtx2")]
pub unsafe extern "C" fn initialise(export_table: unsafe extern "C" fn(u32) -> *const Callbacks) -> c_int {
    // SAFETY: NVTX gives a valid table or null, and each table of functions has the length that it reports.
    unsafe {
        let Some(callbacks) =
            export_table(CALLBACKS_TABLE).as_ref().filter(|it| it.size >= size_of::<Callbacks>())
        else {
            return 0;
        };
        for module in [CORE_MODULE, DOMAINS_MODULE] {
            let mut table = std::ptr::null();
            let mut length = 0;
            if (callbacks.function_table)(module, &mut table, &mut length) == 0 {
                continue;
            }
            for (index, function) in (1..length as usize).zip(functions(module)) {
                if let Some(slot) = table.add(index).read().as_mut().filter(|_| !function.is_null()) {
                    *slot = function as usize;
                }
            }
        }
    }
    1
}
