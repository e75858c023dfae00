//! The random start positions of games such as Chess960.

use fastrand::Rng;

use super::{AnyGame, CompiledVariant};
use crate::board::{Bitboard, Colour, Kind, Piece, Region};
use crate::notation::Dialect;
use crate::position::Setup;

impl CompiledVariant {
    /// The start position or, in a game that shuffles it, a random one with the king between its
    /// castling partners and the bishops evenly divided between the square colours.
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

        let fixed = Region::from_squares(others.iter().map(|placed| placed.1));
        let mut rest = Setup { pieces: others, castling_partners: 0, ..game.setup() };
        rest.origins.retain(|&(square, _)| fixed.contains(square));
        // A gate belongs to its square, but a first move to the piece that starts there.
        if !variant.special.has_gating() {
            rest.unmoved &= fixed;
        }

        let shuffled = (0..1000).find_map(|_| {
            random.shuffle(&mut kinds);
            let places = || kinds.iter().copied().zip(files.iter().copied());
            let bishops =
                places().filter(|&(kind, _)| variant.piece(kind).catalogue_name == Some("bishop"));
            let is_balanced = bishops.map(|(_, file)| [1, -1][file % 2]).sum::<i32>().abs() <= 1;
            let mut setup = rest.clone();
            let ranks = [castling.rank, geometry.ranks() - 1 - castling.rank];
            for (colour, rank) in Colour::BOTH.into_iter().zip(ranks) {
                let place = |(kind, file)| (Piece::new(colour, kind), geometry.at(file, rank));
                setup.pieces.extend(places().map(place));
            }
            let board = self.game_from_setup(&setup).ok()?.fen();
            let fen = format!("{} w KQkq", board.split(' ').next()?);
            let with_rights = self.game_from_fen(Dialect::default(), &fen).ok()?.setup();
            setup.castling_partners = with_rights.castling_partners;
            setup.unmoved |= with_rights.unmoved;
            let game = self.game_from_setup(&setup).ok()?;
            (is_balanced && setup.castling_partners.count_ones() == 4).then_some(game)
        });
        // A back rank without two partners to put the king between is not shuffled.
        shuffled.unwrap_or(game)
    }
}
