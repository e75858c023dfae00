//! Reading a book in EPD or PGN, one entry at a time.

use std::collections::BTreeMap;
use std::io;
use std::sync::Arc;

use anyhow::{Result, anyhow, bail, ensure};

use crate::engine::{AnyGame, CompiledVariant};
use crate::notation::pgn::{PgnGame, PgnReader};
use crate::notation::{Dialect, epd, plain_coordinates};
use crate::position::{Move, Setup};
use crate::variant::Library;

const FROM_ZERO: Dialect = Dialect::XBOARD;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OpeningsFormat {
    Epd,
    Pgn,
}

/// A position, and the book moves that are played from it.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// Shared, since most games of a large book have the same.
    pub(super) setup: Arc<Setup>,
    pub moves: Vec<Move>,
}

impl Opening {
    /// The game before the opening's moves.
    pub fn start(&self, compiled: &CompiledVariant) -> AnyGame {
        compiled.game_from_setup(&self.setup).expect("the opening was checked when it was read")
    }
}

/// An error in a game, and how many of its plies were legal.
type ReplayError = (usize, anyhow::Error);

pub struct BookReader<'a> {
    library: &'a Library,
    compiled: &'a CompiledVariant,
    max_plies: usize,
    usual_start: Arc<Setup>,
    /// Each warning, with the lines that it is about.
    warnings: BTreeMap<&'static str, Vec<usize>>,
}

impl<'a> BookReader<'a> {
    pub fn new(library: &'a Library, compiled: &'a CompiledVariant, max_plies: usize) -> Self {
        let usual_start = Arc::new(compiled.new_game().setup());
        BookReader { library, compiled, max_plies, usual_start, warnings: BTreeMap::new() }
    }

    /// At least one opening. With no `format`, the first line that is not a comment decides it.
    pub fn read(
        &mut self,
        mut lines: impl Iterator<Item = io::Result<String>>,
        format: Option<OpeningsFormat>,
    ) -> Result<Vec<Opening>> {
        let (mut head, mut first_entry) = (Vec::new(), None);
        while first_entry.is_none()
            && let Some(line) = lines.next().transpose()?
        {
            first_entry = epd::read_position(&line);
            head.push(Ok(line));
        }
        let word = first_entry.as_deref().and_then(|entry| entry.split(' ').next());
        let is_fen = word.is_some_and(|word| word.contains('/') && !word.starts_with(['[', '{']));
        let lines = head.into_iter().chain(lines);
        let openings = if format.map_or(is_fen, |format| format == OpeningsFormat::Epd) {
            self.read_epd(lines)?
        } else {
            self.read_pgn(lines)?
        };
        ensure!(!openings.is_empty(), "there is no opening in it");
        Ok(openings)
    }

    /// One line for each kind of warning.
    pub fn warnings(&self) -> impl Iterator<Item = String> {
        self.warnings.iter().map(|(warning, lines)| match lines.len() - 1 {
            0 => format!("line {}: {warning}", lines[0]),
            others => format!("line {} and {others} more: {warning}", lines[0]),
        })
    }

    fn warn(&mut self, line: usize, warning: &'static str) {
        let lines = self.warnings.entry(warning).or_default();
        // A game may be replayed more than once.
        if lines.last() != Some(&line) {
            lines.push(line);
        }
    }

    fn start_from(&mut self, dialect: Dialect, fen: Option<&str>, line: usize) -> Result<AnyGame> {
        let game = match fen {
            Some(fen) => self.compiled.game_from_fen(dialect, fen).map_err(|error| {
                anyhow!("line {line}: {}", error.with_hint(self.library, fen, "`-variant NAME`"))
            })?,
            None => self.compiled.new_game(),
        };
        if let Some(outcome) = game.outcome() {
            let reason = outcome.describe(game.variant(), dialect);
            bail!("line {line}: the game is over already: {reason}");
        }
        if let Some(warning) = fen.and_then(|fen| game.castling_warning(fen)) {
            self.warn(line, warning);
        }
        Ok(game)
    }

    fn read_epd(
        &mut self,
        lines: impl Iterator<Item = io::Result<String>>,
    ) -> Result<Vec<Opening>> {
        let mut openings = Vec::new();
        for (line, text) in (1..).zip(lines) {
            if let Some(fen) = epd::read_position(&text?) {
                let setup = Arc::new(self.start_from(FROM_ZERO, Some(&fen), line)?.setup());
                openings.push(Opening { setup, moves: Vec::new() });
            }
        }
        Ok(openings)
    }

    /// A short opening may be legal whether ten ranks are numbered from 0 or from 1. It is read
    /// from 0, unless the whole file is legal only from 1.
    fn read_pgn(
        &mut self,
        lines: impl Iterator<Item = io::Result<String>>,
    ) -> Result<Vec<Opening>> {
        let (mut openings, mut other_readings) = (Vec::new(), Vec::new());
        let (mut fits_zero, mut fits_one) = (true, self.compiled.variant().geometry.ranks() == 10);
        let mut games = PgnReader::new(lines).peekable();
        while let Some(mut pgn) = games.next().transpose()? {
            let is_reply =
                |next: &io::Result<_>| next.as_ref().is_ok_and(|next| self.is_reply(&pgn, next));
            if let Some(Ok(rest)) = games.next_if(is_reply) {
                pgn.moves.extend(rest.moves);
                pgn.unclosed = rest.unclosed;
            }
            if let Some(line) = pgn.unclosed {
                bail!("line {line}: a comment or variation is never closed");
            }
            let from_zero = self.replay(&pgn, FROM_ZERO);
            if !fits_one && let Ok(opening) = from_zero {
                openings.push(opening);
                continue;
            }
            let from_one = self.replay(&pgn, Dialect::default());
            fits_zero &= from_zero.is_ok();
            fits_one &= from_one.is_ok();
            let opening = match (from_zero, from_one) {
                (Ok(opening), Ok(other)) if opening != other => {
                    other_readings.push((openings.len(), other));
                    opening
                }
                (Ok(opening), _) | (_, Ok(opening)) => opening,
                // Report the error of the numbering that got further.
                (Err(zero), Err(one)) => return Err(if zero.0 >= one.0 { zero.1 } else { one.1 }),
            };
            openings.push(opening);
        }
        if fits_one && !fits_zero {
            other_readings.into_iter().for_each(|(index, other)| openings[index] = other);
        }
        Ok(openings)
    }

    /// Whether `next` is no game, but the rest of `first`: some programs write Black's first move
    /// as `1. e5`, and where there are no tags only the rules can tell.
    fn is_reply(&self, first: &PgnGame, next: &PgnGame) -> bool {
        let is_illegal_at_start = |text| {
            let game = self.compiled.new_game();
            [FROM_ZERO, Dialect::default()]
                .iter()
                .all(|&dialect| game.read_move(dialect, text).is_err())
        };
        (first.moves.len(), &first.result) == (1, &None)
            && next.tags.is_empty()
            && next.moves.first().is_some_and(|mv| is_illegal_at_start(&mv.text))
    }

    fn replay(&mut self, pgn: &PgnGame, dialect: Dialect) -> Result<Opening, ReplayError> {
        let fen = pgn.tag("FEN");
        let mut game = self.start_from(dialect, fen, pgn.line).map_err(|error| (0, error))?;
        let setup = fen.map_or_else(|| Arc::clone(&self.usual_start), |_| Arc::new(game.setup()));
        let mut moves = Vec::with_capacity(pgn.moves.len().min(self.max_plies));
        for written in pgn.moves.iter().take(self.max_plies) {
            if written.is_null() && game.read_move(dialect, "pass").is_err() {
                self.warn(
                    written.line,
                    "the opening ends at this null move, which engines cannot be sent",
                );
                break;
            }
            // A book's ranks may count from 1 even in ICCS's form.
            let plain = plain_coordinates(&written.text);
            let mv = (game.read_move(dialect, plain.as_ref().unwrap_or(&written.text)))
                .map_err(|error| (moves.len(), anyhow!("line {}: {error}", written.line)))?;
            game.play(mv);
            // A move that ends the game is left out, so that the engines have something to play.
            if game.outcome().is_some() {
                break;
            }
            moves.push(mv);
        }
        Ok(Opening { setup, moves })
    }
}
