//! The `go` command, and the `info` lines that answer it.

use std::fmt::Write;
use std::time::Duration;

use crate::arena::config::{EngineSpec, Protocol};
use crate::arena::players::{Clocks, EngineScore, SearchSummary};
use crate::board::Colour;
use crate::protocol::time_control::{PlayerClock, TimeControl};

/// A keyword of `go` and its value. It is left out if it has none.
type Argument = (&'static str, Option<u128>);

/// What follows `go` or `go ponder` for `side`. `unit` is that of UCCI's times.
pub fn limits(spec: &EngineSpec, side: Colour, clocks: &Clocks, unit: Duration) -> String {
    let is_ucci = spec.protocol == Protocol::Ucci;
    let mut arguments = match spec.protocol {
        Protocol::Ucci => ucci_clock(side, clocks, unit),
        Protocol::Usi => usi_clock(side, clocks, spec.byoyomi),
        _ => uci_clock(side, clocks),
    };
    arguments
        .extend([("depth", spec.depth.map(u128::from)), ("nodes", spec.nodes.map(u128::from))]);
    let mut text = String::new();
    for (keyword, value) in arguments {
        value.inspect(|value| _ = write!(text, " {keyword} {value}"));
    }
    if text.is_empty() && is_ucci { " depth infinite".into() } else { text }
}

fn uci_clock(side: Colour, clocks: &Clocks) -> Vec<Argument> {
    let (own, [white, black]) = (clocks[side].shown(), clocks.map(|clock| clock.shown()));
    // An opponent with no clock is given this side's, since some engines need both.
    let time = |time: Option<Duration>| time.or(own.remaining).map(|time| time.as_millis().max(1));
    let increment = |time: Duration| Some(time.as_millis()).filter(|&millis| millis > 0);
    match own.control {
        TimeControl::Unlimited => Vec::new(),
        TimeControl::PerMove(time) => vec![("movetime", Some(time.as_millis()))],
        TimeControl::Clock { .. } => vec![
            ("wtime", time(white.remaining)),
            ("btime", time(black.remaining)),
            ("winc", increment(white.increment())),
            ("binc", increment(black.increment())),
            ("movestogo", own.moves_to_go().map(u128::from)),
        ],
    }
}

/// In shogi the first player is called Black. A time for each move is sent as byoyomi. The time
/// that an engine is told excludes the increment of the move that it is to make.
fn usi_clock(side: Colour, clocks: &Clocks, byoyomi: Duration) -> Vec<Argument> {
    let [first, second] = clocks.map(|clock| clock.shown());
    let millis = |time: Duration| Some(time.as_millis());
    let time = |clock: PlayerClock| millis(clock.remaining?.saturating_sub(clock.increment()));
    let times = [("btime", time(first).or(Some(0))), ("wtime", time(second).or(Some(0)))];
    let increments = [("binc", millis(first.increment())), ("winc", millis(second.increment()))];
    match clocks[side].shown().control {
        TimeControl::Unlimited => Vec::new(),
        TimeControl::PerMove(time) => {
            vec![("btime", Some(0)), ("wtime", Some(0)), ("byoyomi", millis(time))]
        }
        TimeControl::Clock { increment: Duration::ZERO, .. } => {
            [&times[..], &[("byoyomi", millis(byoyomi))]].concat()
        }
        TimeControl::Clock { .. } => [times, increments].concat(),
    }
}

/// UCCI has no `movetime`, so a time for each move is sent as a period of one move.
fn ucci_clock(side: Colour, clocks: &Clocks, unit: Duration) -> Vec<Argument> {
    let in_units = |time: Duration| time.as_millis() / unit.as_millis();
    let arguments = |(colour, [time, moves_to_go, increment]): (Colour, [&'static str; 3])| {
        let clock = clocks[colour].shown();
        let is_per_move = matches!(clock.control, TimeControl::PerMove(_));
        let moves = clock.moves_to_go().or(is_per_move.then_some(1));
        let added = Some(in_units(clock.increment())).filter(|&added| added > 0 || moves.is_none());
        Some([
            (time, Some(in_units(clock.remaining?).max(1))),
            (moves_to_go, moves.map(u128::from)),
            (increment, added),
        ])
    };
    let keywords = [
        (side, ["time", "movestogo", "increment"]),
        (!side, ["opptime", "oppmovestogo", "oppincrement"]),
    ];
    keywords.into_iter().map_while(arguments).flatten().collect()
}

/// `summary`, updated by the words after `info` if they belong to the first PV.
pub fn read_info<'a>(
    mut summary: SearchSummary,
    mut words: impl Iterator<Item = &'a str>,
    protocol: Protocol,
) -> Option<SearchSummary> {
    while let Some(word) = words.next() {
        match word {
            "depth" => summary.depth = words.next()?.parse().ok()?,
            "score" => {
                summary.score = Some(match words.next()? {
                    "cp" => EngineScore::Centipawns(words.next()?.parse().ok()?),
                    // USI counts plies, or gives only a sign.
                    "mate" if protocol == Protocol::Usi => {
                        let plies = words.next()?;
                        let sign = if plies.starts_with('-') { -1 } else { 1 };
                        let plies = plies.trim_start_matches(['+', '-']).parse().unwrap_or(1_u16);
                        EngineScore::MateIn(sign * i32::from(plies.div_ceil(2)))
                    }
                    "mate" => EngineScore::MateIn(words.next()?.parse().ok()?),
                    // UCCI has no `cp`.
                    number => EngineScore::Centipawns(number.parse().ok()?),
                })
            }
            "multipv" if words.next()? != "1" => return None,
            "pv" | "string" | "message" => break,
            _ => {}
        }
    }
    Some(summary)
}
