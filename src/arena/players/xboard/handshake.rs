//! Starts an engine: its features, and its options.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::XBoardPlayer;
use crate::arena::players::process::Process;
use crate::arena::players::{EngineError, EngineLaunch};
use crate::notation::xboard_setup;

const ACCEPTED_FEATURES: [&str; 16] = [
    "ping", "setboard", "usermove", "san", "time", "reuse", "myname", "name", "variants", "option",
    "memory", "smp", "nps", "colors", "sigint", "done",
];
/// How long an engine that has not said `done=0` is given to list its features.
const FEATURES_TIMEOUT: Duration = Duration::from_secs(8);

impl XBoardPlayer {
    pub fn start(process: Process, launch: &EngineLaunch) -> Result<XBoardPlayer, EngineError> {
        let name = xboard_setup::name(launch.compiled.variant());
        let mut player = XBoardPlayer {
            process,
            spec: launch.spec.clone(),
            features: HashMap::new(),
            options: Vec::new(),
            variant: (!launch.is_default_variant()).then(|| name.to_owned()),
            start: launch.compiled.new_game(),
            script: Vec::new(),
            known: 0,
            is_in_force_mode: true,
            has_moved: false,
            pings: 0,
        };
        player.process.send("xboard");
        player.handshake()?;
        let options = launch.options(|name| player.option_named(name).is_some());
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() {
            player.synchronise()?;
            player.handshake()?;
        }
        let is_listed = |list: &String| list.split(',').any(|known| known.trim() == name);
        if !player.features.get("variants").map_or(player.variant.is_none(), is_listed) {
            return Err(EngineError::LacksVariant(launch.compiled.variant().name.clone()));
        }
        if player.spec.nodes.is_some() && !player.has_feature("nps") {
            player.process.warn("it does not say that it can be limited by nodes");
        }
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        self.process.send("protover 2");
        let (started, mut wait) = (Instant::now(), FEATURES_TIMEOUT.min(self.spec.timeout));
        while let Some(line) =
            self.process.read(started + wait)?.filter(|line| line.at <= started + wait)
        {
            let Some((_, list)) = line.text.split_once("feature ") else { continue };
            let mut is_done = false;
            for (name, value) in read_features(list) {
                let answer =
                    if ACCEPTED_FEATURES.contains(&name) { "accepted" } else { "rejected" };
                self.process.send(format!("{answer} {name}"));
                match (name, value) {
                    ("done", "0") => wait = 2 * self.spec.timeout,
                    ("done", _) => is_done = true,
                    ("option", _) => {
                        self.options.extend(value.split(" -").next().map(String::from))
                    }
                    _ => _ = self.features.insert(name.into(), value.into()),
                }
            }
            if is_done {
                return Ok(());
            }
        }
        // The first version of the protocol has no features, so silence is an error only
        // after `done=0`.
        if wait > self.spec.timeout { Err(EngineError::Stalled) } else { Ok(()) }
    }

    pub(super) fn has_feature(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }

    fn option_named(&self, name: &str) -> Option<&String> {
        self.options.iter().find(|known| known.eq_ignore_ascii_case(name))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let command = match (self.option_named(name), name.to_lowercase().as_str(), value) {
            (_, "hash" | "memory", _) if self.has_feature("memory") => format!("memory {value}"),
            (_, "threads" | "cores", _) if self.has_feature("smp") => format!("cores {value}"),
            (Some(known), _, "") => format!("option {known}"),
            (Some(known), _, "true") => format!("option {known}=1"),
            (Some(known), _, "false") => format!("option {known}=0"),
            (Some(known), ..) => format!("option {known}={value}"),
            (None, ..) => return self.process.warn(&format!("it has no option {name}")),
        };
        self.process.send(command);
    }
}

/// Splits `a=1 b="two words"`.
fn read_features(mut list: &str) -> Vec<(&str, &str)> {
    let mut features = Vec::new();
    while let Some((name, rest)) = list.split_once('=') {
        let (rest, end) = rest.strip_prefix('"').map_or((rest, ' '), |quoted| (quoted, '"'));
        let (value, rest) = rest.split_once(end).unwrap_or((rest, ""));
        features.push((name.trim(), value));
        list = rest;
    }
    features
}
