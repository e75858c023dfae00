//! Run-time choice of CPU features, so that one portable binary runs at full speed.

#![allow(unsafe_code)]

/// Compiles an expression twice, for the baseline CPU and with AVX2, BMI and POPCNT, and runs the
/// faster one that this CPU supports.
///
/// Only code inlined into the expression gains, so hot callees are `#[inline(always)]`.
macro_rules! dispatch {
    ($body:expr) => {
        $crate::cpu::run_fastest(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use dispatch;

#[inline(always)]
pub fn run_fastest<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *x86::IS_MODERN {
        // SAFETY: `IS_MODERN` has detected every feature that `run_modern` enables.
        return unsafe { x86::run_modern(body) };
    }
    run_plain(body)
}

#[inline(never)]
fn run_plain<R>(body: impl FnOnce() -> R) -> R {
    body()
}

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

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::sync::LazyLock;

    pub static IS_MODERN: LazyLock<bool> = LazyLock::new(|| {
        is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt")
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run_modern<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}
