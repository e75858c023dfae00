//! Endgame tables: their values, their files, and their use in play.

mod command;
mod files;
mod gaviota;
mod naive_solver;
mod probing;
mod values;

use menagerie::internals::{CompiledVariant, Endgame, Tablebases};

/// An endgame, with its table and the smaller ones solved in memory.
fn solved(compiled: &CompiledVariant, material: &str) -> (Tablebases, Endgame) {
    let mut tables = Tablebases::new(compiled.tb_rules().unwrap());
    let endgame = tables.rules().read(material).unwrap();
    assert!(compiled.solve_within(&mut tables, endgame, &mut 100_000_000).unwrap());
    (tables, endgame)
}
