//! Picks `u64` or `u128` once for each variant, and forwards everything to that choice.

use std::path::Path;
use std::sync::Arc;

use thiserror::Error;

use crate::board::{Bitboard, Colour, Piece, Square};
use crate::eval::Evaluator;
use crate::game::{Game, Outcome};
use crate::movegen::perft::{Division, Perft, Unfinished};
use crate::network::framing::{FileError, Flaw};
use crate::network::{self, Identity, Inference, Network};
use crate::notation::fen::{self, FenError};
use crate::notation::{Dialect, MoveError, coordinates, san};
use crate::position::{Move, Position, Setup, SetupError};
use crate::search::{Conclusion, Control, Report, Request, Searcher};
use crate::tables::{TableError, Tables};
use crate::variant::Variant;

/// Why a game cannot be started.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum SetupFault {
    /// The variant cannot be compiled.
    #[error(transparent)]
    Tables(#[from] TableError),
    /// The text is not a FEN.
    #[error("bad FEN: {0}")]
    Fen(FenError),
    /// The position breaks the rules.
    #[error("illegal position: {0}")]
    Position(SetupError),
}

#[derive(Clone, Debug)]
enum Width<Narrow, Wide> {
    Narrow(Narrow),
    Wide(Wide),
}

/// Evaluates the same expression for whichever width is there.
macro_rules! either {
    ($width:expr, $inner:ident => $body:expr) => {
        match $width {
            Width::Narrow($inner) => $body,
            Width::Wide($inner) => $body,
        }
    };
}

/// A compiled variant, from which games are started. Clones share the tables.
#[derive(Clone, Debug)]
pub struct Rulebook {
    start: Arc<Width<Position<u64>, Position<u128>>>,
    start_move_number: u32,
    evaluator: Arc<Evaluator>,
    identity: Arc<Identity>,
    network: Option<Arc<Inference>>,
}

impl Rulebook {
    /// Builds the variant's tables, and checks its opening array.
    pub fn compile(variant: Arc<Variant>) -> Result<Rulebook, SetupFault> {
        fn start<B: Bitboard>(
            variant: Arc<Variant>,
            setup: &Setup,
        ) -> Result<Position<B>, SetupFault> {
            Position::new(Arc::new(Tables::new(variant)?), setup).map_err(SetupFault::Position)
        }
        let setup =
            fen::read(&variant, Dialect::default(), &variant.start_fen).map_err(SetupFault::Fen)?;
        let start = match variant.geometry.area() {
            ..=64 => Width::Narrow(start(variant, &setup)?),
            _ => Width::Wide(start(variant, &setup)?),
        };
        let evaluator = Arc::new(either!(&start, position => Evaluator::new(position)));
        let identity = Arc::new(either!(&start, position => Identity::of(position)));
        Ok(Rulebook {
            start: Arc::new(start),
            start_move_number: setup.move_number,
            evaluator,
            network: network::built_in(&identity).map(Arc::new),
            identity,
        })
    }

    /// The same rules, played by another classical evaluation of them.
    pub fn with_evaluator(&self, evaluator: Evaluator) -> Rulebook {
        Rulebook { evaluator: Arc::new(evaluator), network: None, ..self.clone() }
    }

    /// The same rules, played by the classical evaluation.
    pub fn classical(&self) -> Rulebook {
        Rulebook { network: None, ..self.clone() }
    }

    /// The same rules, played by the network in the file at `path`, if it was trained for them.
    pub fn with_network(&self, network: &Arc<Network>, path: &Path) -> Result<Rulebook, FileError> {
        let inference = Inference::new(network, &path.to_string_lossy(), &self.identity);
        let inference = inference.ok_or_else(|| {
            let (made_for, wanted) = (network.coverage.names(), self.variant().name.clone());
            Flaw::Mismatched { made_for, wanted }.of(path)
        })?;
        Ok(Rulebook { network: Some(Arc::new(inference)), ..self.clone() })
    }

    /// The classical evaluation, whose piece values guide the search under a network too.
    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// The network that scores positions, if one does.
    pub fn network(&self) -> Option<&Inference> {
        self.network.as_deref()
    }

    /// Says which evaluation is in use.
    pub fn evaluation(&self) -> String {
        self.network().map_or("classical".into(), |network| format!("network {}", network.name))
    }

    /// What networks and data files know these rules by.
    pub fn identity(&self) -> &Identity {
        &self.identity
    }

    /// The rules.
    pub fn variant(&self) -> &Arc<Variant> {
        either!(&*self.start, position => &position.tables().variant)
    }

    /// A game from the opening array.
    pub fn new_game(&self) -> AnyGame {
        let game = match &*self.start {
            Width::Narrow(start) => Width::Narrow(Game::new(start.clone(), self.start_move_number)),
            Width::Wide(start) => Width::Wide(Game::new(start.clone(), self.start_move_number)),
        };
        AnyGame { rulebook: self.clone(), game }
    }

    /// A game from the position that a FEN describes.
    pub fn game_from_fen(&self, dialect: Dialect, text: &str) -> Result<AnyGame, SetupFault> {
        self.game_from_setup(&fen::read(self.variant(), dialect, text).map_err(SetupFault::Fen)?)
    }

    /// A game from a described position.
    pub fn game_from_setup(&self, setup: &Setup) -> Result<AnyGame, SetupFault> {
        fn game<B: Bitboard>(start: &Position<B>, setup: &Setup) -> Result<Game<B>, SetupFault> {
            let position =
                Position::new(Arc::clone(start.tables()), setup).map_err(SetupFault::Position)?;
            Ok(Game::new(position, setup.move_number))
        }
        let game = match &*self.start {
            Width::Narrow(start) => Width::Narrow(game(start, setup)?),
            Width::Wide(start) => Width::Wide(game(start, setup)?),
        };
        Ok(AnyGame { rulebook: self.clone(), game })
    }
}

/// A game of any variant.
#[derive(Clone, Debug)]
pub struct AnyGame {
    rulebook: Rulebook,
    game: Width<Game<u64>, Game<u128>>,
}

impl AnyGame {
    /// The rules.
    pub fn variant(&self) -> &Variant {
        self.rulebook.variant()
    }

    /// Has the game searched with the evaluation of `rulebook`, which must be of the same rules.
    pub fn evaluate_as(&mut self, rulebook: &Rulebook) {
        debug_assert!(Arc::ptr_eq(&rulebook.start, &self.rulebook.start));
        self.rulebook = rulebook.clone();
    }

    /// The side to move.
    pub fn side(&self) -> Colour {
        either!(&self.game, game => game.position().side())
    }

    /// The current position.
    pub fn setup(&self) -> Setup {
        either!(&self.game, game => game.setup())
    }

    /// The current position, as a FEN.
    pub fn fen(&self) -> String {
        self.fen_in(Dialect::default())
    }

    /// The same, with the letters of `dialect`.
    pub fn fen_in(&self, dialect: Dialect) -> String {
        fen::write(self.variant(), dialect, &self.setup())
    }

    /// The hash key of the current position.
    pub fn key(&self) -> u64 {
        either!(&self.game, game => game.position().key())
    }

    /// The number of plies played.
    pub fn plies(&self) -> usize {
        either!(&self.game, game => game.plies())
    }

    /// The plies since the last capture or other progress.
    pub fn idle_plies(&self) -> u32 {
        either!(&self.game, game => game.position().idle_plies())
    }

    /// Whether the side to move is in check.
    pub fn in_check(&self) -> bool {
        either!(&self.game, game => game.in_check())
    }

    /// Every legal move.
    pub fn legal_moves(&self) -> Vec<Move> {
        either!(&self.game, game => game.position().legal_moves())
    }

    /// How many more of each kind White has than Black.
    pub fn material_balance(&self) -> Vec<i32> {
        either!(&self.game, game => {
            let count = |colour, kind| game.position().pieces(Piece::new(colour, kind)).count() as i32;
            self.variant().kinds().map(|kind| count(Colour::White, kind) - count(Colour::Black, kind)).collect()
        })
    }

    /// Whether `mv` captures or promotes.
    pub fn is_noisy(&self, mv: Move) -> bool {
        either!(&self.game, game => game.position().is_noisy(mv))
    }

    /// Whether `mv` takes a piece.
    pub fn is_capture(&self, mv: Move) -> bool {
        either!(&self.game, game => game.position().is_capture(mv))
    }

    /// The square on which a player would drop the piece to make `mv`.
    pub fn destination(&self, dialect: Dialect, mv: Move) -> Square {
        either!(&self.game, game => coordinates::destination(game.position(), dialect, mv))
    }

    /// Plays a legal move.
    pub fn play(&mut self, mv: Move) {
        either!(&mut self.game, game => game.play(mv));
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> bool {
        either!(&mut self.game, game => game.undo())
    }

    /// How the game stands ended, if it does.
    pub fn outcome(&self) -> Option<Outcome> {
        either!(&self.game, game => game.outcome())
    }

    /// The legal move that `text` names, as coordinates or in SAN.
    pub fn read_move(&self, dialect: Dialect, text: &str) -> Result<Move, MoveError> {
        either!(&self.game, game => san::read(game.position(), dialect, text))
    }

    /// A legal move, as coordinates.
    pub fn coordinates(&self, dialect: Dialect, mv: Move) -> String {
        either!(&self.game, game => coordinates::write(game.position(), dialect, mv))
    }

    /// A legal move, in SAN.
    pub fn san(&self, dialect: Dialect, mv: Move) -> String {
        either!(&self.game, game => san::write(game.position(), dialect, mv))
    }

    /// A legal line of play, as coordinates.
    pub fn line(&self, dialect: Dialect, line: &[Move]) -> Vec<String> {
        either!(&self.game, game => {
            let mut position = game.position().clone();
            let write_and_make = |&mv| {
                let text = coordinates::write(&position, dialect, mv);
                position.make(mv);
                text
            };
            line.iter().map(write_and_make).collect()
        })
    }

    /// Counts the sequences of `depth` moves from here.
    pub fn perft(&self, depth: u32, method: Perft) -> Result<Division, Unfinished> {
        either!(&self.game, game => method.divide(game.position(), depth))
    }

    /// Searches the current position on this thread, and on the searcher's helpers.
    pub fn search(
        &self,
        searcher: &mut Searcher,
        request: &Request,
        control: &Control,
        reporter: &mut dyn FnMut(&Report),
    ) -> Conclusion {
        let (evaluator, network) = (self.rulebook.evaluator(), self.rulebook.network());
        either!(&self.game, game => searcher.search(game, evaluator, network, request, control, reporter))
    }

    /// Searches the current position until one of `request`'s limits is reached.
    pub fn think(&self, searcher: &mut Searcher, request: impl Into<Request>) -> Conclusion {
        self.search(searcher, &request.into(), &Control::default(), &mut |_| ())
    }
}
