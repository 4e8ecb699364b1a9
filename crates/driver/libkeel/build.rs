fn main() {
    // Keel's threads and signal handler outlive any `dlclose`.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-z,nodelete");
    // The loader exports the same names, and must not capture the driver's own references to them.
    println!("cargo::rustc-link-arg-cdylib=-Wl,-Bsymbolic");
}
