//! The options that an engine lists in its handshake.

use std::collections::HashMap;

use crate::arena::config::Protocol;
use crate::protocol::{PONDER, UCCI_HASH, UCI_VARIANT, USI_NAMES, normalise_name};

pub struct OfferedOption {
    /// As the engine spells it.
    pub name: String,
    pub is_check: bool,
    pub default: String,
    /// A combo's `var` values.
    pub choices: Vec<String>,
}

#[derive(Default)]
pub struct OfferedOptions(HashMap<String, OfferedOption>);

impl OfferedOptions {
    /// Adds the option that `line` declares, if it declares one.
    pub fn read(&mut self, protocol: Protocol, line: &str) {
        let prefix = if protocol == Protocol::Ucci { "option " } else { "option name " };
        let declared = line.strip_prefix(prefix).and_then(|rest| rest.split_once(" type "));
        let Some((name, kind)) = declared else { return };
        let after = |keyword| {
            let values = kind.split(keyword).skip(1);
            values
                .map(|text: &str| text.split(" default ").next().unwrap_or(text).trim().to_owned())
        };
        let option = OfferedOption {
            name: name.trim().into(),
            is_check: kind.starts_with("check"),
            default: after(" default ").next().unwrap_or_default(),
            choices: after(" var ").collect(),
        };
        self.0.insert(normalise_name(name), option);
    }

    /// Adds the options that every USI engine takes, whether or not it lists them.
    pub fn add_those_of_usi(&mut self) {
        for (name, usual_name) in USI_NAMES.into_iter().filter(|usi| usi.1 != UCI_VARIANT) {
            let (is_check, default, choices) = (usual_name == PONDER, String::new(), Vec::new());
            let option = OfferedOption { name: name.into(), is_check, default, choices };
            self.0.insert(normalise_name(name), option);
        }
    }

    /// The option with this name, in UCI's spelling or in that of UCCI or USI.
    pub fn get(&self, name: &str) -> Option<&OfferedOption> {
        let name = normalise_name(name);
        let of_usi = USI_NAMES.iter().find(|usi| normalise_name(usi.1) == name);
        (self.0.get(&name))
            .or_else(|| self.0.get(UCCI_HASH).filter(|_| name == "hash"))
            .or_else(|| self.0.get(&normalise_name(of_usi?.0)))
    }
}
