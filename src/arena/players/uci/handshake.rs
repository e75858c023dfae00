//! Starts an engine: the handshake, its options, and the choice of the variant.

use std::time::Duration;

use super::options::OfferedOptions;
use super::{UciPlayer, is_end_of_search};
use crate::arena::config::Protocol;
use crate::arena::players::process::Process;
use crate::arena::players::{EngineError, EngineLaunch, Player};
use crate::notation::{Dialect, xboard_setup};
use crate::protocol::{
    PONDER, RANKS_FROM_ZERO, UCI_CHESS960, UCI_VARIANT, USE_MILLISEC, normalise_name, parse_bool,
    truncate,
};
use crate::variant::UCCI_VARIANT;

/// The plies that show whether an engine plays xiangqi. A few moves of chess pawns are also those
/// of cannons, so one ply is not enough.
const TRIAL_PLIES: usize = 6;

impl UciPlayer {
    pub fn start(process: Process, launch: &EngineLaunch) -> Result<UciPlayer, EngineError> {
        let mut player = UciPlayer {
            process,
            spec: launch.spec.clone(),
            name: None,
            options: OfferedOptions::default(),
            dialect: Dialect::default(),
            time_unit: Duration::from_secs(1),
            position_command: String::new(),
            moves: Vec::new(),
            last_move: None,
            suggested_ponder: None,
            pondered_move: None,
            is_searching: false,
            side: None,
        };
        player.handshake()?;
        if player.is_ucci() && player.offers(USE_MILLISEC) {
            player.set_option(USE_MILLISEC, "true");
            if player.check_set_by_user(USE_MILLISEC) != Some(false) {
                player.time_unit = Duration::from_millis(1);
            }
        }
        let options = launch.options(|name| player.offers(name));
        options.iter().for_each(|(name, value)| player.set_option(name, value));
        // An option may have loaded more variants, which only another handshake lists.
        if !options.is_empty() && player.offers(UCI_VARIANT) {
            player.synchronise()?;
            player.handshake()?;
        }
        player.dialect.ranks_from_zero = player.is_ucci() || player.is_on(RANKS_FROM_ZERO);
        player.dialect.is_usi = player.is_usi();
        player.select_variant(launch)?;
        if player.spec.ponders {
            player.set_option(PONDER, "true");
            player.spec.ponders = player.offers(PONDER);
        }
        if player.spec.debugs && player.spec.protocol == Protocol::Uci {
            player.process.send("debug on");
        }
        player.synchronise()?;
        Ok(player)
    }

    fn handshake(&mut self) -> Result<(), EngineError> {
        let (command, end) = match self.spec.protocol {
            Protocol::Ucci => ("ucci", "ucciok"),
            Protocol::Usi => ("usi", "usiok"),
            _ => ("uci", "uciok"),
        };
        if self.is_usi() {
            self.options.add_those_of_usi();
        }
        self.process.send(command);
        self.process.await_line(2 * self.spec.timeout, |line| {
            if let Some(name) = line.strip_prefix("id name ") {
                self.name = Some(name.trim().into());
            }
            self.options.read(self.spec.protocol, line);
            line == end
        })
    }

    pub(super) fn offers(&self, option: &str) -> bool {
        self.options.get(option).is_some()
    }

    /// The value that the user has given to a check option.
    fn check_set_by_user(&self, option: &str) -> Option<bool> {
        let named = self
            .spec
            .options
            .iter()
            .filter(|(name, _)| normalise_name(name) == normalise_name(option));
        named.filter_map(|(_, value)| parse_bool(value)).next_back()
    }

    pub(super) fn is_on(&self, option: &str) -> bool {
        self.check_set_by_user(option).or_else(|| parse_bool(&self.options.get(option)?.default))
            == Some(true)
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let Some(option) = self.options.get(name) else {
            return self.process.warn(&format!("it has no option {name}"));
        };
        // Many engines ignore a switch that is not spelled `true` or `false`.
        let switch = parse_bool(value).filter(|_| option.is_check).map(|is_on| is_on.to_string());
        let (name, value) = (&option.name, switch.as_deref().unwrap_or(value));
        self.process.send(match (self.is_ucci(), value) {
            (false, "") => format!("setoption name {name}"),
            (false, _) => format!("setoption name {name} value {value}"),
            (true, "") => format!("setoption {name}"),
            (true, _) => format!("setoption {name} {value}"),
        });
    }

    fn select_variant(&mut self, launch: &EngineLaunch) -> Result<(), EngineError> {
        let variant = launch.compiled.variant();
        let names = [variant.name.as_str(), xboard_setup::name(variant)];
        let offered = self.options.get(UCI_VARIANT).map(|option| &option.choices);
        let is_listed = |name: &&str| offered.into_iter().flatten().any(|known| known == name);
        let is_shuffled = self.dialect.is_shuffled(variant) && self.offers(UCI_CHESS960);
        let is_chess =
            launch.is_default_variant() || is_shuffled && names.contains(&"fischerandom");
        let may_be_xiangqi = offered.is_none() && names.contains(&UCCI_VARIANT);
        // Some engines have a check option for each variant instead.
        let switch = format!("UCI_{}", variant.name);
        match names.into_iter().find(is_listed) {
            Some(name) => self.set_option(UCI_VARIANT, name),
            None if self.offers(&switch) => self.set_option(&switch, "true"),
            None if is_chess && self.spec.protocol == Protocol::Uci => {}
            // An engine for one of the smaller shogis has no way to say which.
            None if self.is_usi() && offered.is_none() && variant.special.has_holdings() => {}
            None if may_be_xiangqi && self.is_ucci() => {}
            None if may_be_xiangqi => self.play_trial(launch).map_err(|error| match error {
                EngineError::Stopped => error,
                _ => EngineError::LacksVariant(format!(
                    "{}: in a trial game it {error}",
                    variant.name
                )),
            })?,
            None => return Err(EngineError::LacksVariant(variant.name.clone())),
        }
        if is_shuffled {
            self.set_option(UCI_CHESS960, "true");
        }
        Ok(())
    }

    /// Checks that the engine's own game is the variant, with ranks from 0. The handshake does not
    /// tell that, and a FEN of another game can crash an engine. So it plays a few plies from its
    /// own start position, and is sent no moves but its own.
    fn play_trial(&mut self, launch: &EngineLaunch) -> Result<(), EngineError> {
        self.dialect.ranks_from_zero = true;
        let mut game = launch.compiled.new_game();
        self.new_game(&game)?;
        for _ in 0..TRIAL_PLIES {
            self.process.send(self.position(None) + "\ngo depth 1");
            let mut text = String::new();
            self.process.await_line(self.spec.timeout, |line| {
                text = line.split_ascii_whitespace().nth(1).unwrap_or_default().into();
                is_end_of_search(line)
            })?;
            let mv = game.read_move(self.dialect, &text);
            let mv = mv.map_err(|_| EngineError::IllegalMove(truncate(&text)))?;
            self.record_move(&game, mv);
            game.play(mv);
        }
        Ok(())
    }
}
