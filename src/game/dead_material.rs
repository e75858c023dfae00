//! Positions that neither side can win, however badly the other plays.
//!
//! Nothing here knows which endings are drawn in which game. Each verdict is proved from the
//! pieces' moves, and a position for which no proof is found is played on.

use std::sync::Arc;

use crate::board::{Bitboard, Colour, Kind, Piece, Square};
use crate::position::{PlacedPiece, Position, Setup};
use crate::tables::Tables;
use crate::variant::Wdl;

/// The most placements that one proof may try: enough for three pieces on 128 squares.
const MAX_PLACEMENTS: u64 = 2_200_000;

/// Whether no sequence of legal moves can end in a win.
pub fn is_dead<B: Bitboard>(position: &Position<B>) -> bool {
    let tables = position.tables();
    let promotes = |piece: Piece| tables.pieces[piece].promotes_from.any();
    !position.placed().any(|(piece, _)| promotes(piece))
        && is_provably_dead(
            tables,
            position
                .placed()
                .map(|(piece, square)| Territory::of(tables, piece, B::of(square)))
                .collect(),
        )
}

/// Whether the two kings and `piece` are dead material, wherever they stand.
pub fn is_insufficient_alone<B: Bitboard>(tables: &Arc<Tables<B>>, piece: Piece) -> bool {
    let pieces =
        Colour::BOTH.map(|colour| Piece::new(colour, Kind::KING)).into_iter().chain([piece]);
    let anywhere = |piece| Territory::of(tables, piece, B::from_region(tables.variant.zone(piece)));
    tables.pieces[piece].promotes_from.is_empty()
        && is_provably_dead(tables, pieces.map(anywhere).collect())
}

fn is_provably_dead<B: Bitboard>(
    tables: &Arc<Tables<B>>,
    mut territories: Vec<Territory<B>>,
) -> bool {
    let endings = &tables.variant.endings;
    let any_piece_can_win = endings.baring.is_some() || endings.counts_checks;
    let can_win_otherwise = endings.goal.is_some()
        || endings.extinction.is_some()
        || endings.n_fold_rule.is_some() && endings.n_fold_value[0] != Wdl::Draw;
    if can_win_otherwise || any_piece_can_win && territories.len() > 2 {
        return false;
    }
    territories.sort_by_key(|reachable_squares| reachable_squares.piece.kind());
    // The weaker side is the likelier to have a lost placement, which ends the search at once.
    let mut losers = Colour::BOTH;
    losers.sort_by_key(|&colour| {
        territories
            .iter()
            .filter(|reachable_squares| reachable_squares.piece.colour() == colour)
            .count()
    });
    losers.into_iter().all(|loser| {
        let proof = Proof::new(tables, &territories, loser);
        proof.king_always_has_refuge() || proof.no_placement_is_lost()
    })
}

/// The squares that a piece can ever stand on, and those that it can ever attack.
#[derive(Clone, Copy)]
struct Territory<B> {
    piece: Piece,
    visits: B,
    attacks: B,
}

impl<B: Bitboard> Territory<B> {
    fn of(tables: &Tables<B>, piece: Piece, start: B) -> Territory<B> {
        let tables = &tables.pieces[piece];
        let visits = tables.reachable_squares(start, |ends| ends.quiet | ends.capture);
        let attacks = visits
            .squares()
            .fold(B::EMPTY, |all, from| all | tables.pseudo_targets[from.index()].capture);
        Territory { piece, visits, attacks }
    }

    fn touches(&self) -> B {
        self.visits | self.attacks
    }
}

/// An attempt to show that one side can never be left without a move, to anyone's gain.
struct Proof<'a, B> {
    tables: &'a Arc<Tables<B>>,
    loser: Colour,
    king: Territory<B>,
    enemy_king: Territory<B>,
    /// The other pieces that could play a part.
    others: Vec<Territory<B>>,
    stalemate_decides: bool,
}

impl<'a, B: Bitboard> Proof<'a, B> {
    /// `territories` begins with the two kings.
    fn new(tables: &'a Arc<Tables<B>>, territories: &[Territory<B>], loser: Colour) -> Self {
        let (kings, others) = territories.split_at(2);
        let own_first = usize::from(kings[0].piece.colour() != loser);
        let touched_by = |colour| {
            let by_colour = territories
                .iter()
                .filter(|reachable_squares| reachable_squares.piece.colour() == colour);
            by_colour.fold(B::EMPTY, |all, reachable_squares| all | reachable_squares.touches())
        };
        // An army that can never meet ours can only shield our king from its own, which helps us.
        let armies_meet = (touched_by(loser) & touched_by(!loser)).any();
        Proof {
            tables,
            loser,
            king: kings[own_first],
            enemy_king: kings[1 - own_first],
            others: others
                .iter()
                .copied()
                .filter(|other| armies_meet || other.piece.colour() == loser)
                .collect(),
            stalemate_decides: tables.variant.endings.stalemate != Wdl::Draw,
        }
    }

    /// Whether the king can always step to a square that no other piece can hold or attack.
    /// This settles any number of bishops on one colour.
    fn king_always_has_refuge(&self) -> bool {
        let contested = self.others.iter().fold(B::EMPTY, |all, other| all | other.touches());
        let at_risk = self.king.visits & if self.stalemate_decides { B::FULL } else { contested };
        at_risk.squares().all(|king| {
            let refuges = self.tables.targets(self.king.piece, king, B::FULL).quiet & !contested;
            (self.enemy_king.visits & !B::of(king)).squares().all(|enemy| {
                let guarded = self.tables.attacks(self.enemy_king.piece, enemy, B::EMPTY);
                let is_adjacent =
                    self.tables.attacks(self.enemy_king.piece, enemy, B::FULL).contains(king);
                is_adjacent || (refuges & !guarded & !B::of(enemy)).any()
            })
        })
    }

    /// Tries every placement of the pieces, and of what captures could leave of them.
    fn no_placement_is_lost(&self) -> bool {
        let pieces =
            [self.king].into_iter().chain(self.others.iter().copied()).chain([self.enemy_king]);
        let pieces: Vec<Territory<B>> = pieces.collect();
        let placements =
            pieces.iter().fold(1_u64, |all, piece| all.saturating_mul(piece.visits.count().into()));
        placements <= MAX_PLACEMENTS && !self.finds_loss(&pieces, &mut Vec::new(), B::EMPTY)
    }

    fn finds_loss(
        &self,
        unplaced: &[Territory<B>],
        placed: &mut Vec<PlacedPiece>,
        occupied: B,
    ) -> bool {
        let [next, rest @ ..] = unplaced else { return self.is_lost(placed, occupied) };
        let aims_from = |piece| self.tables.attack_sources.of(piece, placed[0].1);
        let may_check = |&(piece, square): &PlacedPiece| {
            piece.colour() != self.loser && aims_from(piece).contains(square)
        };
        // If only mate will do and no piece aims at the king yet, the last one has to.
        let must_aim = rest.is_empty() && !self.stalemate_decides && !placed.iter().any(may_check);
        let squares = if must_aim { aims_from(next.piece) } else { B::FULL };
        let on_board = (next.visits & squares & !occupied).squares().any(|square| {
            placed.push((next.piece, square));
            let found = self.finds_loss(rest, placed, occupied | B::of(square));
            placed.pop();
            found
        });
        on_board || next.piece.kind() != Kind::KING && self.finds_loss(rest, placed, occupied)
    }

    /// `placed` begins with the loser's king.
    fn is_lost(&self, placed: &[PlacedPiece], occupied: B) -> bool {
        let king: Square = placed[0].1;
        let enemies = placed.iter().filter(|(piece, _)| piece.colour() != self.loser);
        let attacked = enemies.fold(B::EMPTY, |all, &(piece, square)| {
            all | self.tables.attacks(piece, square, occupied ^ B::of(king))
        });
        let flights =
            self.tables.targets(self.king.piece, king, occupied).quiet & !occupied & !attacked;
        // Nearly every placement is dismissed here, without building a position.
        if flights.any() || !self.stalemate_decides && !attacked.contains(king) {
            return false;
        }
        let setup = Setup::new(placed.to_vec(), self.loser);
        Position::new(Arc::clone(self.tables), &setup).is_ok_and(|position| !position.has_moves())
    }
}
