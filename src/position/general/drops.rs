//! Drops (`pieceDrops`), and their limits: `dropNoDoubled`, `dropOppositeColoredBishop`,
//! `dropChecks`, `shogiPawnDropMateIllegal` and `castlingDroppedPiece`.

use super::preview::Preview;
use crate::board::{Bitboard, Kind, Piece, Square};
use crate::position::doubts::Doubts;
use crate::position::{Move, PlacedPiece, Position};
use crate::variant::Drops;

impl<B: Bitboard> Position<B> {
    /// The squares on which the side to move may enter a `kind`, be they empty or not.
    #[inline(always)]
    pub fn entry_squares(&self, kind: Kind) -> B {
        let piece = Piece::new(self.side, kind);
        let region = self.tables.pieces[piece].drop_region;
        match self.variant().special.hands.as_ref().and_then(|rules| rules.no_doubled) {
            Some((limited, count)) if limited == kind => region & !self.files_with(piece, count),
            _ => region,
        }
    }

    /// The files that have at least `count` of `piece`.
    #[inline(always)]
    fn files_with(&self, piece: Piece, count: u32) -> B {
        let (pieces, mut files) = (self.pieces(piece), B::EMPTY);
        pieces.for_each_square(
            #[inline(always)]
            |square| {
                let file = self.tables.neighbourhoods.file(square);
                files |=
                    if count <= 1 || (file & pieces).count() >= count { file } else { B::EMPTY };
            },
        );
        if count == 0 { B::FULL } else { files }
    }

    /// The empty squares on which one more piece of the side to move leaves its royal pieces safe.
    /// It makes no difference which, unless that [needs a test](Self::legal_drops) of its own.
    #[inline(never)]
    pub fn safe_drop_squares(&self, doubts: &Doubts<B>) -> B {
        let (empty, mut safe) = (!self.occupied(), !self.occupied() & !doubts.to);
        let doubtful = empty & doubts.to & doubts.routes;
        if doubtful.any()
            && let Some(kind) =
                self.kinds_in_hand(self.side).find(|&kind| self.is_plain_blocker(kind))
        {
            let board = B::from_region(self.variant().geometry.everywhere());
            for to in (doubtful & board).squares() {
                let after = Preview::new(self, Move::drop(kind, to, false));
                safe |= if after.keeps_royals_safe() { B::of(to) } else { B::EMPTY };
            }
        }
        safe
    }

    /// Whether a piece of this kind is never royal, and blocks a route as any other does.
    #[inline(always)]
    fn is_plain_blocker(&self, kind: Kind) -> bool {
        let rules = &self.variant().special;
        kind != Kind::KING
            && !rules.immune_hoppers.contains(kind)
            && rules.pseudo_royals.is_none_or(|rule| !rule.kinds.contains(kind))
    }

    /// The squares on which the side to move may drop a `kind` that it has in hand, unless that
    /// gives a forbidden mate. `safe` is from [`Self::safe_drop_squares`].
    #[inline(always)]
    pub fn legal_drops(&self, rule: &Drops, kind: Kind, is_promoted: bool, safe: B) -> B {
        let drop = |to| Move::drop(kind, to, is_promoted);
        let piece = self.moved_piece(drop(Square::default()));
        let mut squares = self.entry_squares(kind) & !self.tables.pieces[piece].dead_ends;
        if let Some(bishop) = rule.bishop {
            squares &= self.squares_that_spare_bishops(bishop, piece.kind() == bishop);
        }
        let is_usual = !is_promoted && self.is_plain_blocker(kind);
        if is_usual && rule.may_check && !self.variant().special.bans_check {
            return squares & safe;
        }
        let (squares, doubtful) = match is_usual {
            true => (squares & safe, self.possible_drop_checks(piece)),
            false => (squares & !self.occupied(), B::FULL),
        };
        squares & !self.illegal_drops(rule, squares & doubtful, &drop)
    }

    #[inline(never)]
    fn illegal_drops(&self, rule: &Drops, squares: B, drop: &dyn Fn(Square) -> Move) -> B {
        let is_legal = |mv| self.is_allowed(mv) && (rule.may_check || !self.gives_check(mv));
        B::from_squares(squares.squares().filter(|&to| !is_legal(drop(to))))
    }

    /// The squares on which `piece` might check the enemy king, or screen a piece that would.
    #[inline(never)]
    fn possible_drop_checks(&self, piece: Piece) -> B {
        let Some(king) = self.king_if_any(!self.side) else { return B::EMPTY };
        let mut discoveries = Doubts::default();
        self.doubt_routes(king, self.side, &mut discoveries);
        self.tables.attack_sources.of(piece, king) | discoveries.to
    }

    /// The squares on which a drop leaves room to divide the bishops between the square colours.
    #[inline(never)]
    fn squares_that_spare_bishops(&self, bishop: Kind, drops_bishop: bool) -> B {
        let (geometry, piece) = (self.variant().geometry, Piece::new(self.side, bishop));
        let (placed, free) = (self.pieces(piece), self.entry_squares(bishop) & !self.occupied());
        let total = placed.count() + self.in_hand(piece);
        let dark = geometry.region(|at| geometry.is_dark(at));
        let mut squares = B::FULL;
        for shade in [dark, !dark].map(B::from_region) {
            let room = ((placed | free) & shade).count();
            squares &= match drops_bishop {
                true if (placed & shade).count() >= total.div_ceil(2) => !shade,
                false if room < total / 2 => B::EMPTY,
                false if room == total / 2 => !(free & shade),
                _ => B::FULL,
            };
        }
        squares
    }

    /// Those of `squares` on which a dropped `kind` gives a check that the royal piece cannot
    /// simply answer by taking it. Any other drop is no mate.
    #[inline(always)]
    pub fn possible_drop_mates(&self, kind: Kind, squares: B) -> B {
        let Some((royal, king)) = self.main_royal(!self.side) else { return B::EMPTY };
        let mut checks = squares & self.tables.attack_sources.of(Piece::new(self.side, kind), king);
        if checks.any() && royal.kind() == Kind::KING && !self.variant().special.bans_check {
            let (occupied, reach) = (self.occupied(), self.tables.targets(royal, king, B::FULL));
            for to in (checks & reach.capture).squares() {
                let is_guarded = self.king_attackers(!self.side, to, occupied ^ B::of(king)).any();
                checks &= if is_guarded { B::FULL } else { !B::of(to) };
            }
        }
        checks
    }

    /// The position after `mv`, which gives check, for a count of its moves and nothing else.
    pub fn after_check(&self, mv: Move) -> Position<B> {
        let tables = std::sync::Arc::clone(&self.tables);
        let placement = self.placement.clone();
        let mut after = Position { tables, placement, earlier_holdings: Vec::new(), ..*self };
        // Perft's `peek` leaves the rights stale, and no castling answers a check.
        after.state.castling_rights = B::EMPTY;
        after.make(mv);
        after
    }

    /// Gives the right to castle that comes with a piece which has just been dropped.
    #[inline(never)]
    pub(super) fn grant_castling(&mut self, (piece, square): PlacedPiece) {
        let (variant, us) = (self.variant(), piece.colour());
        let Some((king, corners)) = variant.usual_castling_squares(us) else { return };
        let kinds = variant.castling.as_ref().map(|castling| castling.sides[us].partners);
        let partners = self.by_kinds(kinds.unwrap_or_default()) & B::from_region(corners);
        let may_castle = |&at: &Square| variant.allows_castling(king, (self.occupant(at), at));
        let partners =
            B::from_squares((partners & self.by_colour(us)).squares().filter(may_castle));
        let (king, rights) = (B::of(king), self.state.castling_rights);
        let gained = if king.contains(square) { partners } else { partners & B::of(square) };
        let kings = self.castling_kings(us) & self.by_colour(us);
        if gained.any() && kings & (rights | king) == king {
            self.set_castling_rights(rights | gained | king);
        }
    }
}
