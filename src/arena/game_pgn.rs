//! The PGN of a tournament's game: writing it, and recognising its opening again.

use super::config::MatchConfig;
use super::ending::Ending;
use super::game::RunningGame;
use super::rated_game::{self, BOOK_COMMENT, NUMBER_TAG, SEED_TAG};
use super::schedule::Pairing;
use crate::board::PerColour;
use crate::engine::{AnyGame, TagRoster};
use crate::notation::pgn::{self, PgnGame, PgnMove, XIANGQI_GAME};
use crate::notation::{Dialect, MoveNotation, xboard_setup};
use crate::position::Move;
use crate::variant::DEFAULT_VARIANT;

/// All that the PGN of a game says besides its moves and their result.
pub struct PgnHeader<'a> {
    pub config: &'a MatchConfig,
    pub seed: u64,
    pub pairing: Pairing,
    pub names: PerColour<&'a str>,
    pub start: &'a AnyGame,
}

impl PgnHeader<'_> {
    /// The whole game, as the standings read it.
    pub fn game(&self, moves: Vec<PgnMove>, ending: Ending) -> PgnGame {
        PgnGame {
            tags: self.tags(&ending, moves.len()),
            moves,
            result: Some(ending.result().into()),
            last_comment: ending.reason,
            ..PgnGame::default()
        }
    }

    /// What goes into the file.
    pub fn text(&self, game: &PgnGame) -> String {
        let minimal = self.config.outputs.is_minimal.then(|| self.minimal(game));
        minimal.as_ref().unwrap_or(game).write(self.start.ply_number())
    }

    fn tags(&self, ending: &Ending, plies: usize) -> Vec<(String, String)> {
        let PgnHeader { config, pairing, names: [white, _], .. } = *self;
        let outputs = &config.outputs;
        let roster = TagRoster {
            event: outputs.event.as_deref().unwrap_or("?"),
            site: outputs.site.as_deref().unwrap_or("?"),
            round: &pairing.round.to_string(),
            names: self.names,
            result: ending.result(),
        };
        let mut tags = roster.tags(self.start);
        // Xiangqi's own programs look for these tags, and for `Game` before any other.
        if let Some(format) = outputs.notation.format_tag() {
            tags.insert(0, ("Game", XIANGQI_GAME.into()));
            tags.extend([("Red", white.into()), ("Format", format.into())]);
        }
        tags.extend(self.start.setup_tags());
        let [white, black] =
            pairing.engines.map(|engine| config.engines[engine].time_control.to_string());
        tags.extend(if white == black {
            vec![("TimeControl", white)]
        } else {
            vec![("WhiteTimeControl", white), ("BlackTimeControl", black)]
        });
        let [white, black] = pairing.engines.map(|engine| config.engines[engine].byoyomi);
        if !(white + black).is_zero() {
            let times = if white == black { vec![white] } else { vec![white, black] };
            let seconds = Vec::from_iter(times.iter().map(|time| time.as_secs_f64().to_string()));
            tags.push(("Byoyomi", seconds.join(" ")));
        }
        tags.extend([
            ("PlyCount", plies.to_string()),
            ("Termination", ending.termination.into()),
            (NUMBER_TAG, pairing.number.to_string()),
            (SEED_TAG, self.seed.to_string()),
        ]);
        tags.into_iter().map(|(name, value)| (name.into(), value)).collect()
    }

    /// The game as cutechess-cli's `min` has it: no comments, and only the tags that are needed.
    /// `-resume` needs the number if games can end out of order, and the seed if it has any effect.
    fn minimal(&self, game: &PgnGame) -> PgnGame {
        let is_shuffled = Dialect::XBOARD.is_shuffled(self.start.variant());
        let is_needed = |(name, _): &&(String, String)| match name.as_str() {
            "PlyCount" | "Termination" | "Byoyomi" => false,
            "Variant" => variant_name(self.start) != DEFAULT_VARIANT,
            NUMBER_TAG => self.config.concurrency > 1,
            SEED_TAG => self.config.openings.as_ref().map_or(is_shuffled, |book| book.is_random),
            _ => !name.ends_with("TimeControl"),
        };
        let bare = |mv: &PgnMove| PgnMove { text: mv.text.clone(), ..PgnMove::default() };
        PgnGame {
            tags: game.tags.iter().filter(is_needed).cloned().collect(),
            moves: game.moves.iter().map(bare).collect(),
            result: game.result.clone(),
            ..PgnGame::default()
        }
    }
}

fn variant_name(game: &AnyGame) -> &str {
    pgn::usual_name(xboard_setup::name(game.variant()))
}

/// Whether `pgn` is of the variant of `start`, and has these book moves from there, in any
/// notation.
pub fn has_opening(pgn: &PgnGame, start: &AnyGame, opening: &[Move]) -> bool {
    let (mut game, mut written) = (start.clone(), pgn.moves.iter());
    let is_written = |&mv: &Move| {
        let read = written.next().and_then(|mv| game.read_move(Dialect::XBOARD, &mv.text).ok());
        game.play(mv);
        read == Some(mv)
    };
    pgn::variant_name(pgn) == variant_name(start)
        && pgn.tag("FEN") == start.fen_tag().as_deref()
        && opening.iter().all(is_written)
        && written.next().is_none_or(|mv| mv.comment != BOOK_COMMENT)
}

/// The key that [`rated_game::RatedGame::from_pgn`] computes for a whole game from this opening.
pub fn opening_key(start: &AnyGame, opening: &[Move], notation: MoveNotation) -> u64 {
    let moves = RunningGame::new(start.clone(), opening, notation).moves;
    rated_game::opening_key(variant_name(start), start.fen_tag().as_deref(), &moves)
}
