//! The tables of one side.

use super::error::TableError;
use super::lookup::Movement;
use super::move_bound::{self, MAX_MOVES, MAX_PLAIN_MOVES};
use super::piece_tables::PieceTables;
use super::routes::Route;
use super::shifts::Shifts;
use crate::board::{Bitboard, Colour, Kind, KindSet, PerPiece, Piece, Square};
use crate::variant::{Mode, Variant};

/// One side's pieces, grouped by how the generator treats them.
#[derive(Debug, Default)]
pub struct SideTables<B> {
    /// The king, or the piece that [stands in for it](Variant::main_royal).
    pub main_royal: Option<Piece>,
    /// Whether every one of the enemy's [attacks](super::Tables::attacks) would be a check to that piece.
    pub has_exact_attackers: bool,
    /// The pieces whose moves are generated one piece at a time. The king is not among them.
    pub piecewise: Vec<(Piece, Movement<B>)>,
    /// The pawns and soldiers, whose moves are generated set-wise.
    pub setwise: Vec<Shifts<B>>,
    /// The pieces that can capture en passant.
    pub ep_capturers: Vec<Piece>,
    /// The squares on which promotion happens.
    pub promotion_region: B,
    /// Whether a limit on the number of some kind can forbid a promotion to it.
    pub has_promotion_limit: bool,
    /// The squares on which promotion is forced.
    pub forced_promotion: B,
    /// The squares from which some kind might promote.
    pub promotes_from: B,
    /// The kinds that have any `flips_from`.
    pub flipping: KindSet,
}

impl<B: Bitboard> SideTables<B> {
    pub(super) fn new(
        variant: &Variant,
        colour: Colour,
        tables: &PerPiece<PieceTables<B>>,
        routes: &[Vec<Route>],
    ) -> Result<SideTables<B>, TableError> {
        let filtered = |test: &dyn Fn(Piece) -> bool| -> Vec<Piece> {
            let pieces = variant
                .kinds()
                .filter(|&kind| kind != Kind::KING)
                .map(|kind| Piece::new(colour, kind));
            pieces.filter(|&piece| test(piece)).collect()
        };
        let promotion = &variant.promotion[colour];
        let promoting = filtered(&|piece| tables[piece].promotes_from.any());

        let promotions = move_bound::promotions(variant, colour, routes);
        if MAX_PLAIN_MOVES + promotions > MAX_MOVES {
            return Err(TableError::Promotions);
        }
        if promotions + move_bound::other_moves(variant, colour, routes) > MAX_MOVES {
            return Err(TableError::Moves);
        }

        let setwise = filtered(&|piece| variant.piece(piece.kind()).is_pawn_like).into_iter();
        let setwise: Vec<Shifts<B>> =
            setwise.filter_map(|piece| Shifts::new(piece, &routes[piece.index()])).collect();
        let piecewise =
            filtered(&|piece| setwise.iter().all(|shifts| shifts.piece != piece)).into_iter();
        Ok(SideTables {
            main_royal: variant.main_royal(colour).map(|kind| Piece::new(colour, kind)),
            has_exact_attackers: variant.special.immune_hoppers.is_empty()
                && (variant.has_king[colour]
                    || !routes.iter().flatten().any(|route| route.mode.allows(Mode::FACING))),
            piecewise: piecewise.map(|piece| (piece, tables[piece].moves.clone())).collect(),
            setwise,
            promotes_from: promoting
                .iter()
                .fold(B::EMPTY, |all, &piece| all | tables[piece].promotes_from),
            flipping: variant
                .kinds()
                .filter(|&kind| tables[Piece::new(colour, kind)].flips_from.any())
                .collect(),
            ep_capturers: filtered(&|piece| {
                routes[piece.index()].iter().any(|r| r.mode.allows(Mode::EN_PASSANT))
            }),
            promotion_region: B::from_region(promotion.region),
            has_promotion_limit: promotion
                .choices
                .iter()
                .any(|&(_, limit)| limit < Square::LIMIT as u32),
            forced_promotion: B::from_region(promotion.forced),
        })
    }
}
