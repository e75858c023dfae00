//! The arrays of games such as Chess960.

use fastrand::Rng;

use super::{AnyGame, CompiledVariant};
use crate::board::{Colour, Kind, Piece};
use crate::notation::Dialect;
use crate::position::Setup;

impl CompiledVariant {
    /// The opening array or, in a game that shuffles it, one with the king between its partners and
    /// each pair of bishops on both colours.
    pub fn random_start(&self, random: &mut Rng) -> AnyGame {
        let (variant, game) = (self.variant(), self.new_game());
        let Some(castling) = variant.castling.as_ref().filter(|castling| castling.is_shuffled)
        else {
            return game;
        };
        let geometry = variant.geometry;
        let (row, others): (Vec<_>, Vec<_>) =
            game.setup().pieces.into_iter().partition(|&(piece, square)| {
                geometry.own_rank(piece.colour(), square) == castling.rank
            });
        let white = row.iter().filter(|(piece, _)| piece.colour() == Colour::White);
        let (mut kinds, files): (Vec<Kind>, Vec<usize>) =
            white.map(|&(piece, square)| (piece.kind(), geometry.file(square))).unzip();

        let shuffled = (0..1000).find_map(|_| {
            random.shuffle(&mut kinds);
            let places = || kinds.iter().copied().zip(files.iter().copied());
            let bishops =
                places().filter(|&(kind, _)| variant.piece(kind).catalogue_name == Some("bishop"));
            let is_balanced = bishops.map(|(_, file)| [1, -1][file % 2]).sum::<i32>().abs() <= 1;
            let mut setup = Setup::new(others.clone(), Colour::White);
            for (colour, rank) in [
                (Colour::White, castling.rank),
                (Colour::Black, geometry.ranks() - 1 - castling.rank),
            ] {
                setup.pieces.extend(
                    places()
                        .map(|(kind, file)| (Piece::new(colour, kind), geometry.at(file, rank))),
                );
            }
            let board = self.game_from_setup(&setup).ok()?.fen();
            let game = self
                .game_from_fen(Dialect::default(), &format!("{} w KQkq", board.split(' ').next()?))
                .ok()?;
            (is_balanced && game.setup().castling_partners.count_ones() == 4).then_some(game)
        });
        // An array that has no two partners to put the king between is played as it stands.
        shuffled.unwrap_or(game)
    }
}
