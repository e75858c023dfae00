//! Dead material (insufficient material): positions that neither side can win, whatever is played.
//!
//! No list of drawn endgames is used. Each draw is proved from the pieces' moves, and a position
//! for which no proof is found is played on.

use std::sync::Arc;

use crate::board::{Bitboard, Colour, Kind, Piece, Region, Square};
use crate::position::{PlacedPiece, Position, Setup, safe_for_king};
use crate::tables::Tables;
use crate::variant::ChaseRank;

/// The most placements that one proof may try: enough for three pieces on 128 squares.
const MAX_PLACEMENTS: u64 = 2_200_000;

/// Whether no sequence of legal moves can end in a win.
pub fn is_dead<B: Bitboard>(position: &Position<B>) -> bool {
    let tables = position.tables();
    let range = |(piece, square)| PieceRange::of(tables, piece, B::of(square));
    let rules = &position.variant().special;
    let changes = |piece: Piece| {
        tables.pieces[piece].promotes_from.any()
            || tables.pieces[piece].flips_from.any()
            || rules.standing_promotion.is_some() && tables.variant.piece(piece.kind()).is_pawn_like
    };
    if position.has_reserves() || position.placed().any(|(piece, _)| changes(piece)) {
        return false;
    }
    if !position.variant().has_ordinary_check() {
        return is_dead_pair(position);
    }
    let (ranges, wins) = (Vec::from_iter(position.placed().map(range)), &tables.win_conditions);
    !(wins.by_perpetual_chase && is_chase_possible(tables, &ranges))
        && is_provably_dead(tables, ranges, wins.by_perpetual_check)
}

/// Under any rules: whether each side has one piece left, and no placement of the two is a check,
/// allows a capture or ends the game.
fn is_dead_pair<B: Bitboard>(position: &Position<B>) -> bool {
    let (tables, wins) = (position.tables(), position.win_conditions());
    let [(first, _), (second, _)] = Vec::from_iter(position.placed())[..] else { return false };
    if first.colour() == second.colour()
        || wins.by_repetition
        || tables.variant.endings.material_counting.is_some()
    {
        return false;
    }
    let is_live = |pieces: [PlacedPiece; 2], side| {
        Position::new(Arc::clone(tables), &Setup::new(pieces.into(), side)).is_ok_and(|position| {
            let moves = position.legal_moves();
            position.in_check()
                || moves.is_empty()
                || moves.iter().any(|&mv| position.is_capture(mv))
        })
    };
    !tables.variant.zone(first).squares().any(|here| {
        (tables.variant.zone(second) & !Region::of(here)).squares().any(|there| {
            Colour::BOTH.into_iter().any(|side| is_live([(first, here), (second, there)], side))
        })
    })
}

/// Whether the two kings and `piece` are dead material, wherever they stand, unless a side chooses
/// to lose by perpetual check.
pub fn is_insufficient_alone<B: Bitboard>(tables: &Arc<Tables<B>>, piece: Piece) -> bool {
    let pieces =
        Colour::BOTH.map(|colour| Piece::new(colour, Kind::KING)).into_iter().chain([piece]);
    let anywhere = |piece| {
        PieceRange::of(
            tables,
            piece,
            B::from_region(tables.variant.zone(piece) & !tables.variant.holes),
        )
    };
    tables.variant.has_ordinary_check()
        && tables.pieces[piece].promotes_from.is_empty()
        && is_provably_dead(tables, pieces.map(anywhere).collect(), false)
}

fn is_chase_possible<B: Bitboard>(tables: &Tables<B>, ranges: &[PieceRange<B>]) -> bool {
    let may_chase = |range: &&PieceRange<B>| {
        tables.variant.piece(range.piece.kind()).chase_rank != ChaseRank::Exempt
    };
    ranges.iter().filter(may_chase).any(|chaser| {
        ranges.iter().any(|victim| victim.piece.kind() != Kind::KING && chaser.may_attack(victim))
    })
}

/// With `check_decides`, no proof is found if either king can ever be in check.
fn is_provably_dead<B: Bitboard>(
    tables: &Arc<Tables<B>>,
    mut ranges: Vec<PieceRange<B>>,
    check_decides: bool,
) -> bool {
    let wins = &tables.win_conditions;
    if wins.with_bare_king || wins.by_repetition || wins.with_any_piece && ranges.len() > 2 {
        return false;
    }
    ranges.sort_by_key(|range| range.piece.kind());
    // The weaker side is the likelier to have a lost placement, which ends the search at once.
    let mut sides = Colour::BOTH;
    sides.sort_by_key(|&colour| {
        ranges.iter().filter(|range| range.piece.colour() == colour).count()
    });
    sides.into_iter().all(|loser| {
        let proof = DeadPositionProof::new(tables, &ranges, loser, check_decides);
        proof.king_always_has_flight() || proof.no_placement_is_lost()
    })
}

/// The squares that a piece can ever stand on, and those that it can ever attack.
#[derive(Clone, Copy)]
struct PieceRange<B> {
    piece: Piece,
    visits: B,
    attacks: B,
}

impl<B: Bitboard> PieceRange<B> {
    fn of(tables: &Tables<B>, piece: Piece, start: B) -> PieceRange<B> {
        let tables = &tables.pieces[piece];
        let visits = tables.reachable_squares(start, |ends| ends.quiet | ends.capture);
        let captures = visits.squares().map(|from| tables.pseudo_targets[from.index()].capture);
        let attacks = captures.fold(B::EMPTY, |all, targets| all | targets);
        PieceRange { piece, visits, attacks }
    }

    fn touches(&self) -> B {
        self.visits | self.attacks
    }

    fn may_attack(&self, other: &PieceRange<B>) -> bool {
        self.piece.colour() != other.piece.colour() && (self.attacks & other.visits).any()
    }
}

/// An attempt to prove that `loser` can never be mated, nor stalemated or checked where that can
/// decide the game.
struct DeadPositionProof<'a, B> {
    tables: &'a Arc<Tables<B>>,
    loser: Colour,
    king: PieceRange<B>,
    enemy_king: PieceRange<B>,
    /// The other pieces that could play a part.
    others: Vec<PieceRange<B>>,
    stalemate_decides: bool,
    check_decides: bool,
}

impl<'a, B: Bitboard> DeadPositionProof<'a, B> {
    /// `ranges` begins with the two kings.
    fn new(
        tables: &'a Arc<Tables<B>>,
        ranges: &[PieceRange<B>],
        loser: Colour,
        check_decides: bool,
    ) -> Self {
        let (kings, others) = ranges.split_at(2);
        let own_first = usize::from(kings[0].piece.colour() != loser);
        let touched_by = |colour| {
            let own = ranges.iter().filter(|range| range.piece.colour() == colour);
            own.fold(B::EMPTY, |all, range| all | range.touches())
        };
        // Enemies that can never meet our pieces can only block their king from facing ours. That
        // helps us, so they are left out.
        let sides_meet = (touched_by(loser) & touched_by(!loser)).any();
        let matters = |other: &PieceRange<B>| sides_meet || other.piece.colour() == loser;
        DeadPositionProof {
            tables,
            loser,
            king: kings[own_first],
            enemy_king: kings[1 - own_first],
            others: others.iter().copied().filter(matters).collect(),
            stalemate_decides: tables.win_conditions.by_stalemate,
            check_decides,
        }
    }

    /// Whether the king can always step to a square that no other piece can hold or attack.
    /// This settles any number of bishops on one colour.
    fn king_always_has_flight(&self) -> bool {
        if self.check_decides && self.others.iter().any(|other| other.may_attack(&self.king)) {
            return false;
        }
        let contested = self.others.iter().fold(B::EMPTY, |all, other| all | other.touches());
        let at_risk = self.king.visits & if self.stalemate_decides { B::FULL } else { contested };
        at_risk.squares().all(|king| {
            let flights = self.tables.targets(self.king.piece, king, B::FULL).quiet & !contested;
            (self.enemy_king.visits & !B::of(king)).squares().all(|enemy| {
                let guarded = self.tables.attacks(self.enemy_king.piece, enemy, B::EMPTY);
                let is_adjacent =
                    self.tables.attacks(self.enemy_king.piece, enemy, B::FULL).contains(king);
                is_adjacent || (flights & !guarded & !B::of(enemy)).any()
            })
        })
    }

    /// Tries every placement of the pieces, and of what captures could leave of them.
    fn no_placement_is_lost(&self) -> bool {
        let pieces =
            [self.king].into_iter().chain(self.others.iter().copied()).chain([self.enemy_king]);
        let pieces: Vec<PieceRange<B>> = pieces.collect();
        let placements =
            pieces.iter().fold(1_u64, |all, piece| all.saturating_mul(piece.visits.count().into()));
        placements <= MAX_PLACEMENTS && !self.finds_loss(&pieces, &mut Vec::new(), B::EMPTY)
    }

    fn finds_loss(
        &self,
        unplaced: &[PieceRange<B>],
        placed: &mut Vec<PlacedPiece>,
        occupied: B,
    ) -> bool {
        let [next, rest @ ..] = unplaced else { return self.is_lost(placed, occupied) };
        let check_sources = |piece| self.tables.attack_sources.of(piece, placed[0].1);
        let may_check = |&(piece, square): &PlacedPiece| {
            piece.colour() != self.loser && check_sources(piece).contains(square)
        };
        // If only mate wins and no piece has a route to the king yet, the last piece needs one.
        let must_check =
            rest.is_empty() && !self.stalemate_decides && !placed.iter().any(may_check);
        let squares = if must_check { check_sources(next.piece) } else { B::FULL };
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
        let safe = safe_for_king(self.tables, king, enemies.copied(), occupied, B::FULL);
        let flights = self.tables.targets(self.king.piece, king, occupied).quiet & !occupied & safe;
        let is_decisive_check = self.check_decides && !safe.contains(king);
        // Nearly every placement is dismissed here, without building a position.
        if !is_decisive_check && (flights.any() || !self.stalemate_decides && safe.contains(king)) {
            return false;
        }
        let setup = Setup::new(placed.to_vec(), self.loser);
        Position::new(Arc::clone(self.tables), &setup)
            .is_ok_and(|position| is_decisive_check || !position.has_moves())
    }
}
