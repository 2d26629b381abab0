//! Maths that gives the same bits on every system.
//!
//! The standard library's `sin`, `exp` and the like call the system's own, and no two systems round them alike.

/// Declares [`Portable`], and implements it for both sizes of float by these functions of `libm`.
macro_rules! portable {
    ($($(#[$doc:meta])* fn $name:ident($($other:ident)?) = $single:ident, $double:ident;)*) => {
        /// The standard library's methods of the same names, with the same bits on every system.
        pub trait Portable: Sized {
            $($(#[$doc])* fn $name(self $(, $other: Self)?) -> Self;)*
            /// The angle of the point (`x`, `self`). The sign of a zero, which `min` and `max` leave to the processor,
            /// makes no difference.
            fn portable_atan2(self, x: Self) -> Self;
            /// The sine and the cosine.
            fn portable_sin_cos(self) -> (Self, Self);
            /// Itself times itself.
            fn squared(self) -> Self;
        }
        portable!(f32, atan2f, sincosf, $($name($($other)?) = $single)*);
        portable!(f64, atan2, sincos, $($name($($other)?) = $double)*);
    };
    ($float:ty, $atan2:ident, $sin_cos:ident, $($name:ident($($other:ident)?) = $function:ident)*) => {
        impl Portable for $float {
            $(#[inline]
            fn $name(self $(, $other: Self)?) -> Self {
                libm::$function(self $(, $other)?)
            })*
            #[inline]
            fn portable_atan2(self, x: Self) -> Self {
                libm::$atan2(self + 0.0, x + 0.0)
            }
            #[inline]
            fn portable_sin_cos(self) -> (Self, Self) {
                libm::$sin_cos(self)
            }
            #[inline]
            fn squared(self) -> Self {
                self * self
            }
        }
    };
}

portable! {
    /// The sine.
    fn portable_sin() = sinf, sin;
    /// The cosine.
    fn portable_cos() = cosf, cos;
    /// The tangent.
    fn portable_tan() = tanf, tan;
    /// The arcsine.
    fn portable_asin() = asinf, asin;
    /// The arccosine.
    fn portable_acos() = acosf, acos;
    /// The arctangent.
    fn portable_atan() = atanf, atan;
    /// The hyperbolic tangent.
    fn portable_tanh() = tanhf, tanh;
    /// *e* to this power.
    fn portable_exp() = expf, exp;
    /// The natural logarithm.
    fn portable_ln() = logf, log;
    /// The logarithm to base ten.
    fn portable_log10() = log10f, log10;
    /// Itself to a power.
    fn portable_powf(power) = powf, pow;
    /// The long side of a right triangle.
    fn portable_hypot(other) = hypotf, hypot;
}
