//! Rules as data: from the text of a variants file to a validated [`Variant`].

mod assemble;
pub mod betza;
mod catalogue;
mod draft;
mod ini;
mod library;
mod rules;
mod template;
mod values;

pub use betza::Mode;
pub use library::{DEFAULT_VARIANT, Library, UCCI_VARIANT};
pub use rules::{Baring, ChaseRank, Variant, Verdict, Wing};
pub use template::Template;
