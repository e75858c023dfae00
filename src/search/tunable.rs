//! A parameter of the search: a constant, or with the `tune` feature a variable.

use std::sync::atomic::AtomicI32;
use std::sync::atomic::Ordering::Relaxed;

/// A parameter, with the range in which it makes sense.
pub struct Tunable {
    /// The name of its function in `params`, and of its option.
    pub name: &'static str,
    /// Its value in an ordinary build.
    pub default: i32,
    /// Its least value, which is not negative.
    pub min: i32,
    /// Its greatest value.
    pub max: i32,
    value: AtomicI32,
}

impl Tunable {
    pub(super) const fn new(name: &'static str, default: i32, min: i32, max: i32) -> Tunable {
        assert!(0 <= min && min <= default && default <= max);
        Tunable { name, default, min, max, value: AtomicI32::new(default) }
    }

    #[inline(always)]
    pub(super) fn get(&self) -> i32 {
        self.value.load(Relaxed)
    }

    /// Sets it for every search of the process. Only a build with the `tune` feature reads it.
    pub fn set(&self, value: i32) {
        self.value.store(value, Relaxed);
    }
}

/// Declares a function for each parameter, and the list `TUNABLES` of them all.
macro_rules! tunables {
    ($($(#[$doc:meta])+ $name:ident = $default:literal in $min:literal..=$max:literal;)+) => {
        use $crate::search::tunable::Tunable;

        #[allow(non_camel_case_types)]
        enum TunableIndex {
            $($name,)+
        }

        /// Every parameter.
        pub static TUNABLES: [Tunable; [$($default,)+].len()] =
            [$(Tunable::new(stringify!($name), $default, $min, $max),)+];

        $(
            $(#[$doc])+
            #[inline(always)]
            pub fn $name() -> i32 {
                let tunable = &TUNABLES[TunableIndex::$name as usize];
                if cfg!(feature = "tune") { tunable.get() } else { $default }
            }
        )+
    };
}
pub(super) use tunables;
