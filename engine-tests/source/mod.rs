//! The structure of `src`: imports run one way, names are unique, and general code names no game.

mod files;
mod import_cycles;
mod layers;
mod lexer;
mod module_tree;
mod type_names;
