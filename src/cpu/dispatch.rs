//! Compiles hot code for several sets of CPU features, and runs the best that this CPU has.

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

/// Like [`dispatch!`], with a third copy for AVX-512. That adds to the build, and speeds up only
/// arithmetic on long vectors.
macro_rules! dispatch_simd {
    ($body:expr) => {
        $crate::cpu::run_widest(
            #[inline(always)]
            || $body,
        )
    };
}
pub(crate) use dispatch_simd;

#[inline(always)]
pub fn run_fastest<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if !x86::BASELINE_IS_AVX2 && *x86::LEVEL >= x86::Level::Avx2 {
        // SAFETY: the level says that the CPU has every feature that `run_avx2` enables.
        return unsafe { x86::run_avx2(body) };
    }
    run_baseline(body)
}

#[inline(always)]
pub fn run_widest<R>(body: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if *x86::LEVEL == x86::Level::Avx512 {
        // SAFETY: the level says that the CPU has every feature that `run_avx512` enables.
        return unsafe { x86::run_avx512(body) };
    }
    run_fastest(body)
}

#[inline(never)]
fn run_baseline<R>(body: impl FnOnce() -> R) -> R {
    body()
}

#[cfg(target_arch = "x86_64")]
pub(super) mod x86 {
    use std::sync::LazyLock;

    /// Whether the whole program is built with the features of [`run_avx2`], as it is for
    /// `-C target-cpu=x86-64-v3`. A second copy of the hot code would then only lengthen the build.
    pub const BASELINE_IS_AVX2: bool = cfg!(all(
        target_feature = "avx2",
        target_feature = "bmi1",
        target_feature = "bmi2",
        target_feature = "lzcnt",
        target_feature = "popcnt",
    ));

    /// Each level has the features of those before it.
    #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
    pub enum Level {
        Baseline,
        Avx2,
        Avx512,
    }

    pub static LEVEL: LazyLock<Level> = LazyLock::new(|| {
        let has_avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        // VBMI2 is not used. It excludes the first CPUs with AVX-512, which slow their clocks for it.
        let has_avx512 =
            is_x86_feature_detected!("avx512bw") && is_x86_feature_detected!("avx512vbmi2");
        match (has_avx2, has_avx512) {
            (false, _) => Level::Baseline,
            (true, false) => Level::Avx2,
            (true, true) => Level::Avx512,
        }
    });

    #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run_avx2<R>(body: impl FnOnce() -> R) -> R {
        body()
    }

    #[target_feature(enable = "avx512bw,avx2,bmi1,bmi2,lzcnt,popcnt")]
    pub fn run_avx512<R>(body: impl FnOnce() -> R) -> R {
        body()
    }
}
