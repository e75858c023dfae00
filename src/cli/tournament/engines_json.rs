//! The settings of an engine in cutechess's engines.json.

use std::env;
use std::path::PathBuf;

use anyhow::{Context, Result};
use serde_json::Value;

use crate::text;

/// The settings of the named entry in engines.json, as if they had been typed.
pub fn read_engines_json(name: &str) -> Result<Vec<String>> {
    let config_home =
        ["XDG_CONFIG_HOME", "APPDATA"].into_iter().find_map(env::var_os).map(PathBuf::from);
    let config_home = config_home.or_else(|| Some(env::home_dir()?.join(".config")));
    let shared = config_home.map(|home| home.join("cutechess/engines.json"));
    let path =
        [Some("engines.json".into()), shared].into_iter().flatten().find(|path| path.is_file());
    let path = path.context("there is no engines.json here, or among cutechess's settings")?;
    let entries: Vec<Value> = serde_json::from_str(&text::read_file(&path)?)
        .with_context(|| path.display().to_string())?;
    let entry = entries.iter().find(|entry| entry["name"] == name);
    let entry = entry.with_context(|| format!("{} has no such engine", path.display()))?;

    let unquoted = |value: &Value| value.as_str().map_or_else(|| value.to_string(), String::from);
    let keys = [
        ("name", "name"),
        ("command", "cmd"),
        ("workingDirectory", "dir"),
        ("stderrFile", "stderr"),
        ("protocol", "proto"),
        ("restart", "restart"),
        ("ponder", "ponder"),
        ("whitepov", "whitepov"),
        ("debug", "debug"),
        ("timeoutScaleFactor", "tscale"),
    ];
    let setting = |(json, key)| Some(format!("{key}={}", unquoted(entry.get(json)?)));
    let mut settings: Vec<String> = keys.into_iter().filter_map(setting).collect();
    settings.extend((entry["validateClaims"] == false).then(|| "trust".into()));
    let list = |key| entry[key].as_array().into_iter().flatten();
    settings.extend(list("initStrings").map(|line| format!("initstr={}", unquoted(line))));
    for option in list("options") {
        let (name, value) = (unquoted(&option["name"]), &option["value"]);
        if !value.is_null() && *value != option["default"] {
            settings.push(format!("option.{name}={}", unquoted(value)));
        }
    }
    Ok(settings)
}
