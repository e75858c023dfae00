//! The settings after `-engine` and `-each`.

use std::mem::take;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::engines_json::read_engines_json;
use super::values::{choice, number, one_line, positive, split, switch};
use crate::arena::config::{EngineSpec, Protocol, Restart};
use crate::game::DeclarationRule;
use crate::protocol::time_control::{TimeControl, parse_seconds};
use crate::protocol::{ENTERING_KING_RULE, parse_declaration};
use crate::text;

/// How long an engine has to answer, as in cutechess-cli.
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(15);

const PROTOCOLS: [(&str, Protocol); 4] = [
    ("uci", Protocol::Uci),
    ("ucci", Protocol::Ucci),
    ("usi", Protocol::Usi),
    ("xboard", Protocol::XBoard),
];
const RESTARTS: [(&str, Restart); 3] =
    [("auto", Restart::Auto), ("on", Restart::Always), ("off", Restart::Never)];

/// The engine that `settings` describe. Of two values for one key, the later is used.
pub fn read(settings: &[String]) -> Result<EngineSpec> {
    let mut all = Vec::new();
    for (_, name) in settings.iter().map(|word| split(word)).filter(|(key, _)| *key == "conf") {
        all.extend(read_engines_json(name).with_context(|| format!("conf={name}"))?);
    }
    all.extend_from_slice(settings);

    let mut spec = EngineSpec {
        name: None,
        command: String::new(),
        arguments: Vec::new(),
        folder: None,
        stderr: None,
        init_strings: Vec::new(),
        protocol: Protocol::Uci,
        restart: Restart::default(),
        ponders: false,
        debugs: false,
        is_trusted: false,
        scores_for_white: false,
        options: Vec::new(),
        time_control: TimeControl::Unlimited,
        byoyomi: Duration::ZERO,
        declaration: None,
        time_margin: Duration::ZERO,
        depth: None,
        nodes: None,
        timeout: DEFAULT_TIMEOUT,
    };
    let is_given = |wanted| all.iter().any(|word| split(word).0 == wanted);
    for (key, value) in all.iter().map(|word| split(word)) {
        // With byoyomi, tc=0 means no main time, and so sets no clock.
        if (key, value) != ("tc", "0") || !is_given("byoyomi") {
            set(&mut spec, key, value).with_context(|| text::printable(key))?;
        }
    }
    spec.declaration = declaration(&spec.options)?;
    ensure!(!spec.command.is_empty(), "cmd= is missing");
    ensure!(is_given("proto"), "proto=uci, proto=ucci, proto=usi or proto=xboard is missing");
    if !spec.byoyomi.is_zero() {
        ensure!(spec.protocol == Protocol::Usi, "byoyomi= needs proto=usi");
        match spec.time_control {
            TimeControl::Unlimited => {
                spec.time_control = TimeControl::PerMove(take(&mut spec.byoyomi))
            }
            TimeControl::Clock { moves: 0, increment: Duration::ZERO, .. } => {}
            _ => bail!("byoyomi= goes with tc=SECONDS, and not with periods, an increment or st="),
        }
    }
    let is_limited =
        spec.time_control != TimeControl::Unlimited || spec.depth.is_some() || spec.nodes.is_some();
    ensure!(is_limited || is_given("tc"), "it needs a limit: tc=, st=, depth= or nodes=");
    Ok(spec)
}

/// The rule that the engine's option names, by which its wins are declared.
fn declaration(options: &[(String, String)]) -> Result<Option<DeclarationRule>> {
    match options.iter().rev().find(|(name, _)| name.eq_ignore_ascii_case(ENTERING_KING_RULE)) {
        None => Ok(Some(DeclarationRule::default())),
        Some((_, rule)) => parse_declaration(rule).map_err(|known| {
            let rule = text::printable(rule);
            anyhow::anyhow!(
                "{ENTERING_KING_RULE}: the arbiter cannot judge '{rule}', but only {known}"
            )
        }),
    }
}

fn set(spec: &mut EngineSpec, key: &str, value: &str) -> Result<()> {
    let given = Some(value).filter(|value| !value.is_empty());
    match key {
        "conf" => {}
        "name" => spec.name = given.map(String::from),
        "cmd" => spec.command = value.into(),
        "arg" => spec.arguments.push(value.into()),
        "dir" => {
            ensure!(value.is_empty() || Path::new(value).is_dir(), "'{value}' is not a folder");
            spec.folder = given.map(PathBuf::from);
        }
        "stderr" => spec.stderr = given.map(PathBuf::from),
        "initstr" => spec.init_strings.extend(value.split("\\n").map(String::from)),
        "proto" => spec.protocol = choice(value, &PROTOCOLS)?,
        "restart" => spec.restart = choice(value, &RESTARTS)?,
        "ponder" => spec.ponders = switch(value)?,
        "debug" => spec.debugs = switch(value)?,
        "trust" => spec.is_trusted = switch(value)?,
        "whitepov" => spec.scores_for_white = switch(value)?,
        "tc" => {
            let control = TimeControl::parse(value.strip_prefix("inf/").unwrap_or(value))
                .with_context(|| format!("'{value}' is not a time control such as 40/60+0.6"))?;
            // As in cutechess-cli, `st` holds over a clock, whichever is given first.
            if !matches!(
                (spec.time_control, control),
                (TimeControl::PerMove(_), TimeControl::Clock { .. })
            ) {
                spec.time_control = control;
            }
        }
        "st" => {
            let time = parse_seconds(value).filter(|time| !time.is_zero());
            let error = || format!("'{value}' is not a number of seconds above 0");
            spec.time_control = TimeControl::PerMove(time.with_context(error)?);
        }
        "byoyomi" => {
            let error = || format!("'{value}' is not a number of seconds");
            spec.byoyomi = parse_seconds(value).with_context(error)?;
        }
        "timemargin" => spec.time_margin = Duration::from_millis(number::<u32>(value)?.into()),
        "depth" => spec.depth = Some(positive(value)?),
        "nodes" => spec.nodes = Some(positive(value)?),
        "tscale" => spec.timeout = DEFAULT_TIMEOUT.mul_f64(positive::<f64>(value)?.min(1000.0)),
        _ => match key.strip_prefix("option.") {
            Some(name) => spec.options.push((one_line(name)?.into(), one_line(value)?.into())),
            None => bail!("this setting is not supported"),
        },
    }
    Ok(())
}
