//! What depends on the CPU. One portable binary chooses its instructions at run time, and gives the
//! same results with any of them. All `unsafe` code is here.

#![allow(unsafe_code)]

mod dispatch;
mod screlu;

pub(crate) use dispatch::{dispatch, dispatch_simd};
pub use dispatch::{run_fastest, run_widest};
pub use screlu::screlu_dot;

/// Asks the CPU to start loading `value` into its cache.
#[inline(always)]
pub fn prefetch<T>(value: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of every x86-64 CPU.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(value).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = value;
}
