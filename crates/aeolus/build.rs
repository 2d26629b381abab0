//! Gives the program on Windows as much stack as other systems do, so that deep files load alike everywhere.

const STACK_BYTES: u32 = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("TARGET").unwrap_or_default() {
        target if target.ends_with("windows-msvc") => println!("cargo::rustc-link-arg-bins=/STACK:{STACK_BYTES}"),
        target if target.ends_with("windows-gnu") => println!("cargo::rustc-link-arg-bins=-Wl,--stack,{STACK_BYTES}"),
        _ => {}
    }
}
