//! The integration tests, in one program so that the library is linked once.

mod protocols;
mod rules;
mod search;
mod source;
mod support;
mod tablebases;
mod tools;
