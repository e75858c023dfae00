//! A playtest's findings as text, as JSON and as a web page.

mod drawings;
mod html;
mod json;
mod table;

pub use html::html;
pub use json::json;
pub use table::text;
