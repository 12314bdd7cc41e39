//! The processor's byte shuffle, and the only `unsafe` in this crate.
//!
//! It is written as assembly because the intrinsic is not inlined into code that was compiled for
//! any x86-64, as the engines' loops are.
#![allow(unsafe_code)]

use wide::u8x16;

/// Proof that this processor can shuffle.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shuffler(Evidence);

#[cfg(target_arch = "x86_64")]
type Evidence = ();
#[cfg(not(target_arch = "x86_64"))]
type Evidence = std::convert::Infallible;

#[cfg(target_arch = "x86_64")]
impl Shuffler {
    pub(crate) fn detect() -> Option<Self> {
        is_x86_feature_detected!("ssse3").then_some(Self(()))
    }

    /// `bytes[index]` for each index below 16, and 0 for each from 128 up.
    #[inline(always)]
    pub(crate) fn shuffle(self, bytes: u8x16, indices: u8x16) -> u8x16 {
        use std::arch::{asm, x86_64::__m128i};
        use std::mem::transmute;
        let Self(()) = self;
        // SAFETY: only `detect` makes a `Shuffler`, so the processor has `pshufb`, which touches
        // nothing but its registers. Any 16 bytes are valid as either type of vector.
        unsafe {
            let mut vector = transmute::<u8x16, __m128i>(bytes);
            asm!(
                "pshufb {}, {}",
                inout(xmm_reg) vector,
                in(xmm_reg) transmute::<u8x16, __m128i>(indices),
                options(pure, nomem, nostack, preserves_flags),
            );
            transmute::<__m128i, u8x16>(vector)
        }
    }
}

#[cfg(not(target_arch = "x86_64"))]
impl Shuffler {
    pub(crate) fn detect() -> Option<Self> {
        None
    }

    pub(crate) fn shuffle(self, _: u8x16, _: u8x16) -> u8x16 {
        match self.0 {}
    }
}
