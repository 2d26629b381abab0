//! Takes the place of the system's maths for Luau and ufbx, which are written in C.
//!
//! Luau's `math`, its `^` and its compiler all call these by their C names, and a linker prefers the program's own
//! symbols to a library's. What is left to the system, such as `sqrt` and `fmod`, has one exact answer.
#![expect(unsafe_code)]

macro_rules! in_place_of_the_systems {
    ($($name:ident($($argument:ident),+)),+) => {$(
        // SAFETY: it has the signature and the meaning of the C function of its name.
        #[unsafe(no_mangle)]
        extern "C" fn $name($($argument: f64),+) -> f64 {
            libm::$name($($argument),+)
        }
    )+};
}

in_place_of_the_systems!(sin(x), cos(x), tan(x), asin(x), acos(x), atan(x), atan2(y, x), sinh(x), cosh(x), tanh(x));
in_place_of_the_systems!(exp(x), log(x), log2(x), log10(x), pow(x, y));

/// C compilers join a `sin` and a `cos` of one angle into this.
#[cfg(not(target_vendor = "apple"))]
#[unsafe(no_mangle)]
extern "C" fn sincos(angle: f64, sine: &mut f64, cosine: &mut f64) {
    (*sine, *cosine) = (libm::sin(angle), libm::cos(angle));
}

/// MinGW keeps this in one object with `sincos`, which would then be linked twice.
#[cfg(all(windows, target_env = "gnu"))]
#[unsafe(no_mangle)]
extern "C" fn sincosf(angle: f32, sine: &mut f32, cosine: &mut f32) {
    (*sine, *cosine) = libm::sincosf(angle);
}

#[cfg(target_vendor = "apple")]
#[repr(C)]
struct SineAndCosine(f64, f64);

/// Apple's `sincos`.
#[cfg(target_vendor = "apple")]
#[unsafe(no_mangle)]
extern "C" fn __sincos_stret(angle: f64) -> SineAndCosine {
    SineAndCosine(libm::sin(angle), libm::cos(angle))
}
