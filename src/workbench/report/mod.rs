//! A playtest's findings as text, as JSON and as a web page.

mod html;
mod json;
mod svg;
mod table;

pub use html::html;
pub use json::json;
pub use table::text;
