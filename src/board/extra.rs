//! Storage that only a general instantiation has, so that the ordinary ones do not pay for it.

use std::fmt::Debug;

/// What [`ExtraStorage`] can hold.
pub trait ExtraData: Copy + Debug + Default + Send + Sync {}

impl<T: Copy + Debug + Default + Send + Sync> ExtraData for T {}

/// A `T`, or nothing in its place.
pub trait ExtraStorage<T>: ExtraData {
    /// Keeps `value`, if there is room for one.
    fn new(value: T) -> Self;
    /// The value that was kept, or else the default.
    fn get(self) -> T;
}

/// Takes no room, and always gives the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Absent;

impl<T: Default> ExtraStorage<T> for Absent {
    #[inline(always)]
    fn new(_: T) -> Absent {
        Absent
    }

    #[inline(always)]
    fn get(self) -> T {
        T::default()
    }
}

/// Holds its value.
#[derive(Clone, Copy, Debug, Default)]
pub struct Present<T>(T);

impl<T: ExtraData> ExtraStorage<T> for Present<T> {
    #[inline(always)]
    fn new(value: T) -> Present<T> {
        Present(value)
    }

    #[inline(always)]
    fn get(self) -> T {
        self.0
    }
}
