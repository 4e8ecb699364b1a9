//! Writing a word of memory in a stream's order, and holding a stream until a word has a value.

use std::time::Duration;

use keel_core::command::Command;
use keel_core::error::{Cause, Result};
use keel_core::require;
use keel_ffi::Address;
use keel_hip_cuda::{Caller, check_flags};
use keel_objects::graph::topology::NodeKind;
use keel_objects::transfer::{self, Span};
use keel_platform::root;

use crate::types::*;

const POLLING_INTERVAL: Duration = Duration::from_micros(20);

fn word_at(address: Address, bytes: usize) -> Result<Span<'static>> {
    // SAFETY: it is used only if it lies in an allocation.
    let span = unsafe { Span::linear(address.get(), bytes, "the word") }?;
    let is_valid = !span.is_pageable() && address.get().is_multiple_of(bytes);
    require!(is_valid, Cause::Value, "{:#x} is no aligned word in an allocation", address.get());
    Ok(span)
}

pub fn write<Word: Into<u64>>(
    caller: Caller,
    stream: usize,
    address: Address,
    value: Word,
    flags: u32,
) -> Result {
    check_flags(flags, 0x1)?;
    let (stream, bytes) = (caller.stream(stream)?, size_of::<Word>());
    let pattern = value.into().to_le_bytes()[..bytes].into();
    stream
        .run(transfer::fill(stream.device(), &word_at(address, bytes)?, [bytes, 1, 1], pattern)?, || {
            NodeKind::Library
        })
        .map(drop)
}

pub fn wait<Word: Into<u64>>(
    caller: Caller,
    stream: usize,
    address: Address,
    value: Word,
    flags: u32,
) -> Result {
    check_flags(flags, 0x3)?;
    let (value, bytes) = (value.into(), size_of::<Word>());
    word_at(address, bytes)?;
    let unused_bits = 64 - 8 * bytes;
    let is_met = move |word: u64| match flags as i32 {
        // The comparison is cyclic.
        CU_STREAM_WAIT_VALUE_GEQ => (word.wrapping_sub(value) << unused_bits) as i64 >= 0,
        CU_STREAM_WAIT_VALUE_EQ => word == value,
        CU_STREAM_WAIT_VALUE_AND => word & value != 0,
        _ => !(word | value) << unused_bits != 0,
    };
    let poll = move || loop {
        word_at(address, bytes)?;
        let mut word = 0u64;
        // SAFETY: one range lies in an allocation, and the other in the variable.
        unsafe { transfer::copy_now(address.get(), &raw mut word as usize, bytes) }?;
        if is_met(word) {
            return Ok(());
        }
        std::thread::sleep(POLLING_INTERVAL);
    };
    caller.stream(stream)?.run(Command::new(&root().cpu).blocking_on(poll), || NodeKind::Library).map(drop)
}
