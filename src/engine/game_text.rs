//! A game's positions and moves as text.

use super::AnyGame;
use super::instantiation::{Instantiation, with_any};
use crate::board::Square;
use crate::notation::{
    self, Dialect, MoveError, MoveNotation, coordinates, fen, pgn, sfen, xboard_setup,
};
use crate::position::Move;

impl AnyGame {
    /// The current position, as a FEN.
    pub fn fen(&self) -> String {
        self.fen_in(Dialect::default())
    }

    /// The current position, as a FEN with the letters of `dialect`.
    pub fn fen_in(&self, dialect: Dialect) -> String {
        fen::write(self.variant(), dialect, &self.setup())
    }

    /// The current position, as an SFEN.
    pub fn sfen(&self) -> String {
        sfen::write(self.variant(), &self.setup())
    }

    /// The square on which a player would drop the piece to make `mv`.
    pub fn destination(&self, dialect: Dialect, mv: Move) -> Square {
        with_any!(&self.game, game => coordinates::destination(game.position(), dialect, mv))
    }

    /// The legal move that `text` names, in any notation.
    pub fn read_move(&self, dialect: Dialect, text: &str) -> Result<Move, MoveError> {
        with_any!(&self.game, game => notation::read_move(game.position(), dialect, text))
    }

    /// The same, or a move that is legal only to some other referee, which a GUI may be.
    pub fn read_refereed_move(&self, dialect: Dialect, text: &str) -> Result<Move, MoveError> {
        self.read_move(dialect, text).or_else(|error| {
            let leaps = with_any!(&self.game, game => game.position().tolerated_leaps());
            leaps.into_iter().find(|&mv| self.coordinates(dialect, mv) == text).ok_or(error)
        })
    }

    /// A legal move, as coordinates.
    pub fn coordinates(&self, dialect: Dialect, mv: Move) -> String {
        with_any!(&self.game, game => coordinates::write(game.position(), dialect, mv))
    }

    /// A legal move, written so that XBoard's own board follows ours.
    pub fn xboard_move(&self, mv: Move) -> String {
        with_any!(&self.game, game => xboard_setup::moves::write(game.position(), mv))
    }

    /// The legal move that XBoard passes on as `text`, from an engine that wrote it so.
    pub fn read_xboard_move(&self, text: &str) -> Option<Move> {
        with_any!(&self.game, game => xboard_setup::moves::read(game.position(), text))
    }

    /// A legal move, in SAN.
    pub fn san(&self, dialect: Dialect, mv: Move) -> String {
        self.write_move(MoveNotation::San, dialect, mv)
    }

    /// A legal move, in a notation that suits the game.
    pub fn write_move(&self, notation: MoveNotation, dialect: Dialect, mv: Move) -> String {
        with_any!(&self.game, game => notation.write(game.position(), dialect, mv))
    }

    /// A warning, if the game was started from the FEN `text` and a castling right in it was
    /// dropped.
    pub fn castling_warning(&self, text: &str) -> Option<&'static str> {
        fen::drops_castling_right(self.variant(), text, &self.setup()).then_some(
            "a castling right is dropped, since its king and partner are not on their start \
             squares. For a shuffled array, use a variant such as fischerandom or caparandom",
        )
    }

    /// A legal line of play, as coordinates.
    pub fn line(&self, dialect: Dialect, line: &[Move]) -> Vec<String> {
        with_any!(&self.game, game => {
            let mut position = game.position().clone();
            let write_and_make = |&mv| {
                let text = coordinates::write(&position, dialect, mv);
                position.make(mv);
                text
            };
            line.iter().map(write_and_make).collect()
        })
    }

    /// A legal line of play, in SAN.
    pub fn san_line(&self, dialect: Dialect, line: &[Move]) -> Vec<String> {
        let mut game = self.clone();
        let write_and_play = |&mv| {
            let text = game.san(dialect, mv);
            game.play(mv);
            text
        };
        line.iter().map(write_and_play).collect()
    }

    /// The number of the next ply, with White's move 1 as 0.
    pub fn ply_number(&self) -> u64 {
        self.setup().ply_number()
    }

    /// A legal line of play, in SAN with its move numbers.
    pub fn numbered_line(&self, line: &[Move]) -> String {
        let (first, texts) = (self.ply_number(), self.san_line(Dialect::default(), line));
        let number = |(ply, text): (u64, &String)| pgn::numbered(text, ply, ply == first);
        Vec::from_iter((first..).zip(&texts).map(number)).join(" ")
    }
}
