//! A game of any instantiation, which forwards everything to the one that it has.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use super::compiled_variant::{CompiledVariant, StartError};
use super::instantiation::{AnyOf, Instantiation, map_any, with_any};
use crate::board::{Bitboard, Colour, Kind, Piece};
use crate::game::{DeclarationRule, Game, Outcome};
use crate::movegen::perft::{Perft, PerftError, PerftResult};
use crate::nnue::Counter;
use crate::notation::{Dialect, fen, sfen};
use crate::position::{Move, Position, Setup};
use crate::search::tsume::{self, Tsume};
use crate::search::{Request, SearchControl, SearchInfo, SearchResult, Searcher};
use crate::variant::Variant;

/// A game of any variant.
#[derive(Clone, Debug)]
pub struct AnyGame {
    compiled: CompiledVariant,
    pub(super) game: AnyOf!(Game),
}

impl CompiledVariant {
    /// A game from the start position.
    pub fn new_game(&self) -> AnyGame {
        let game =
            map_any!(&*self.start, start => Game::new(start.clone(), self.start_fullmove_number));
        AnyGame { compiled: self.clone(), game }
    }

    /// Fails if the game is over in the start position, so that self-play would have no move.
    pub fn ensure_playable(&self) -> anyhow::Result<()> {
        let name = &self.variant().name;
        anyhow::ensure!(self.new_game().outcome().is_none(), "{name} is over before it begins");
        Ok(())
    }

    /// A game from the position that a FEN describes.
    pub fn game_from_fen(&self, dialect: Dialect, text: &str) -> Result<AnyGame, StartError> {
        self.game_from_setup(&fen::read(self.variant(), dialect, text).map_err(StartError::Fen)?)
    }

    /// A game from the position that an SFEN describes.
    pub fn game_from_sfen(&self, text: &str) -> Result<AnyGame, StartError> {
        self.game_from_setup(&sfen::read(self.variant(), text).map_err(StartError::Fen)?)
    }

    /// A game from a described position.
    pub fn game_from_setup(&self, setup: &Setup) -> Result<AnyGame, StartError> {
        fn game<B: Bitboard>(start: &Position<B>, setup: &Setup) -> Result<Game<B>, StartError> {
            let position =
                Position::new(Arc::clone(start.tables()), setup).map_err(StartError::Position)?;
            Ok(Game::new(position, setup.fullmove_number))
        }
        let game = map_any!(&*self.start, start => game(start, setup)?);
        Ok(AnyGame { compiled: self.clone(), game })
    }
}

impl AnyGame {
    /// The rules.
    pub fn variant(&self) -> &Variant {
        self.compiled.variant()
    }

    /// Makes searches use the evaluation of `compiled`, which must have the same rules.
    pub fn use_evaluation_of(&mut self, compiled: &CompiledVariant) {
        debug_assert!(Arc::ptr_eq(&compiled.start, &self.compiled.start));
        self.compiled = compiled.clone();
    }

    /// The side to move.
    pub fn side_to_move(&self) -> Colour {
        with_any!(&self.game, game => game.position().side_to_move())
    }

    /// The current position.
    pub fn setup(&self) -> Setup {
        with_any!(&self.game, game => game.setup())
    }

    /// The Zobrist key of the current position.
    pub fn key(&self) -> u64 {
        with_any!(&self.game, game => game.position().key())
    }

    /// The number of plies played.
    pub fn plies(&self) -> usize {
        with_any!(&self.game, game => game.plies())
    }

    /// The plies since the last zeroing move.
    pub fn halfmove_clock(&self) -> u32 {
        with_any!(&self.game, game => game.position().halfmove_clock())
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        with_any!(&self.game, game => game.in_check())
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        with_any!(&self.game, game => game.position().legal_moves())
    }

    /// The legal moves that a game should avoid, since some referee refuses them.
    pub fn disputed_moves(&self) -> Vec<Move> {
        with_any!(&self.game, game => game.disputed_moves())
    }

    /// How many more of each kind White has than Black, on the board and in hand.
    pub fn material_balance(&self) -> Vec<i32> {
        with_any!(&self.game, game => {
            let position = game.position();
            let count = |colour, kind| {
                let piece = Piece::new(colour, kind);
                (position.pieces(piece).count() + position.in_hand(piece)) as i32
            };
            let lead = |kind| count(Colour::White, kind) - count(Colour::Black, kind);
            (0..self.variant().pieces.len()).map(Kind::new).map(lead).collect()
        })
    }

    /// Whether `mv` captures or promotes.
    pub fn is_noisy(&self, mv: Move) -> bool {
        with_any!(&self.game, game => game.position().is_noisy(mv))
    }

    /// Whether `mv` takes a piece.
    pub fn is_capture(&self, mv: Move) -> bool {
        with_any!(&self.game, game => game.position().is_capture(mv))
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        with_any!(&mut self.game, game => game.play(mv));
    }

    /// Gives the move to the other side. The side to move must not be in check.
    pub fn play_null_move(&mut self) {
        with_any!(&mut self.game, game => game.make_null_move());
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> bool {
        with_any!(&mut self.game, game => game.undo())
    }

    /// The outcome, if the game is over.
    pub fn outcome(&self) -> Option<Outcome> {
        with_any!(&self.game, game => game.outcome())
    }

    /// The win that the side to move can declare, if it can.
    pub fn declaration(&self, rule: DeclarationRule) -> Option<Outcome> {
        with_any!(&self.game, game => game.declaration(rule))
    }

    /// `colour`'s count of something that a network sees.
    pub fn count(&self, counter: Counter, colour: Colour) -> usize {
        with_any!(&self.game, game => counter.value(game.position(), colour))
    }

    /// Counts the sequences of `depth` moves from here.
    pub fn perft(&self, depth: u32, method: Perft) -> Result<PerftResult, PerftError> {
        with_any!(&self.game, game => method.divide(game.position(), depth))
    }

    /// Looks for a mate by checks alone.
    pub fn solve_tsume(&self, deadline: Option<Instant>, stop: &AtomicBool) -> Tsume {
        with_any!(&self.game, game => tsume::solve(game.position(), deadline, stop))
    }

    /// Searches the current position on this thread, and on the searcher's helpers.
    pub fn search(
        &self,
        searcher: &mut Searcher,
        request: &Request,
        control: &SearchControl,
        reporter: &mut dyn FnMut(&SearchInfo),
    ) -> SearchResult {
        let evaluator = self.compiled.evaluator();
        with_any!(&self.game, game => searcher.search(game, evaluator, request, control, reporter))
    }

    /// Searches the current position until one of `request`'s limits is reached.
    pub fn think(&self, searcher: &mut Searcher, request: impl Into<Request>) -> SearchResult {
        let request = Request { is_silent: true, ..request.into() };
        self.search(searcher, &request, &SearchControl::default(), &mut |_| ())
    }
}
