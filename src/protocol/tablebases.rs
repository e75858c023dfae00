//! The endgame tables that the option `TablebasePath` names.

use std::sync::Arc;

use crate::engine::CompiledVariant;
use crate::tablebase::{Tablebases, TbFolder};

/// The tables of one variant, among the files of all variants.
#[derive(Default)]
pub struct ChosenTables {
    pub tables: Option<Arc<Tablebases>>,
    /// What the user has yet to be told: how many tables there are, and which files are refused.
    pub notes: Vec<String>,
}

impl ChosenTables {
    pub fn choose(compiled: &CompiledVariant, folder: Option<&TbFolder>) -> ChosenTables {
        let Some(folder) = folder else { return ChosenTables::default() };
        let rules = match compiled.tb_rules() {
            Ok(rules) => rules,
            Err(cause) => return ChosenTables { tables: None, notes: vec![cause.to_string()] },
        };
        let (tables, refused) = folder.tables_for(&rules);
        let count = format!("endgame tables for {}: {}", rules.variant.name, tables.count());
        let notes = refused.iter().map(ToString::to_string).chain([count]).collect();
        ChosenTables { tables: Some(Arc::new(tables)), notes }
    }
}
