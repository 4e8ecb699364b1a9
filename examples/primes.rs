//! Counts the primes below a million.

use keel_runtime::{Device, Result};

const SOURCE: &str = "kernel void mark(global uchar *is_prime) {
    uint n = get_global_id(0), divisor = 2;
    while (divisor * divisor <= n && n % divisor != 0) divisor++;
    is_prime[n] = n > 1 && divisor * divisor > n;
}";

fn main() -> Result<()> {
    let device = Device::best()?;
    let mark = device.build(SOURCE)?.kernel("mark")?;
    let is_prime = device.buffer::<u8>(1_000_000)?;
    // SAFETY: each work-item writes its own element.
    let took = unsafe { mark.launch(is_prime.len(), &[&is_prime]) }?.wait()?;
    let count = is_prime.read()?.into_iter().filter(|&it| it == 1).count();
    println!("{count} primes, in {took:.1?} on {}", device.name());
    Ok(())
}
