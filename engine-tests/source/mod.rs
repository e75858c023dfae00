//! The structure of `src`.

mod layers;
