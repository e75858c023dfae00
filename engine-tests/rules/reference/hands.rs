//! Hands, drops and gating.

use menagerie::internals::{Bitboard, Colour, Kind, Mode, Move, Piece, Square};

use super::castling::CastlingRight;
use super::{Promoted, ReferencePosition};

impl ReferencePosition<'_> {
    /// The number of pieces in `colour`'s hand of one kind or, with none given, of all kinds.
    pub(super) fn held(&self, colour: Colour, kind: Option<Kind>) -> u32 {
        let is_counted =
            |it: &&Piece| it.colour() == colour && kind.is_none_or(|kind| it.kind() == kind);
        self.hands.iter().filter(is_counted).count() as u32
    }

    fn kinds_held(&self) -> impl Iterator<Item = Kind> {
        self.variant.kinds().filter(|&kind| self.held(self.us, Some(kind)) > 0)
    }

    /// The piece that `mv` brings from the hand, and its square.
    pub(super) fn entering(&self, mv: Move) -> Option<(Kind, Square)> {
        let promoted = |kind| self.variant.special.promoted(kind).filter(|_| mv.is_promoted_drop());
        mv.dropped().map(|kind| (promoted(kind).unwrap_or(kind), mv.to())).or(mv.gating())
    }

    fn may_enter(&self, kind: Kind, to: Square) -> bool {
        let is_doubled = |(limited, limit): (Kind, u32)| {
            let is_on_file =
                |&at: &Square| self.kind_on(at) == kind && self.distance(at, to)[0] == 0;
            limited == kind && self.squares_of(self.us).filter(is_on_file).count() as u32 >= limit
        };
        self.variant.piece(kind).drop_region[self.us].contains(to)
            && !self
                .variant
                .special
                .hands
                .and_then(|rules| rules.no_doubled)
                .is_some_and(is_doubled)
    }

    /// The legal drops.
    pub(super) fn drops(&self) -> Vec<Move> {
        let Some(rule) = self.variant.special.drops() else { return Vec::new() };
        let mut drops = Vec::new();
        for kind in self.kinds_held() {
            if self.must_drop() && !rule.compulsory.contains(kind) {
                continue;
            }
            let has_two_faces =
                rule.may_be_promoted && self.variant.special.promoted(kind).is_some();
            for to in self.variant.geometry.squares() {
                if !self.is_blocked(to) && self.may_enter(kind, to) {
                    drops.push(Move::drop(kind, to, false));
                    drops.extend(has_two_faces.then(|| Move::drop(kind, to, true)));
                }
            }
        }
        drops.retain(|&mv| {
            let (kind, to) = self.entering(mv).unwrap();
            !self.is_dead_end(kind, to)
                && rule.bishop.is_none_or(|bishop| self.spares_bishops(bishop, kind, to))
                && self.is_legal(mv)
                && (rule.may_check || !self.with_pieces_moved(mv).is_king_in_check(!self.us))
                && !(rule.may_not_mate == mv.dropped()
                    && !mv.is_promoted_drop()
                    && self.is_drop_mate(mv))
        });
        drops
    }

    /// Whether the side to move holds a piece that it must drop if it can.
    pub(super) fn must_drop(&self) -> bool {
        let rule = self.variant.special.drops();
        rule.is_some_and(|rule| self.kinds_held().any(|kind| rule.compulsory.contains(kind)))
    }

    /// Whether half of the bishops can still stand on each colour after a `kind` is dropped on
    /// `to`.
    fn spares_bishops(&self, bishop: Kind, kind: Kind, to: Square) -> bool {
        let total = self.count(self.us, Some(bishop)) + self.held(self.us, Some(bishop));
        let is_alike = |at: Square| self.distance(at, to).iter().sum::<usize>().is_multiple_of(2);
        let has_bishop = |at: Square| self.board[at] == Some(Piece::new(self.us, bishop));
        let is_free = |at: Square| !self.is_blocked(at) && self.may_enter(bishop, at);
        let count = |is_counted: &dyn Fn(Square) -> bool| {
            self.variant.geometry.squares().filter(|&at| is_counted(at)).count() as u32
        };
        let is_usable = |at| has_bishop(at) || at != to && is_free(at);
        match kind == bishop {
            true => count(&|at| is_alike(at) && has_bishop(at)) < total.div_ceil(2),
            false => [true, false]
                .iter()
                .all(|&shade| count(&|at| is_alike(at) == shade && is_usable(at)) >= total / 2),
        }
    }

    fn is_drop_mate(&self, mv: Move) -> bool {
        let mut after = self.clone();
        after.play(mv);
        let mut royals = after.pseudo_royals(after.us);
        royals.extend(after.king(after.us));
        let mut paths = after.open_paths(mv.to()).into_iter();
        paths.any(|path| royals.contains(&path.to) && path.mode.allows(Mode::CAPTURE))
            && after.in_check()
            && !after.is_variant_end()
            && after.moves_if_not_over().is_empty()
    }

    /// The legal ways to add gating to `mv`, which is legal without.
    pub(super) fn gatings(&self, mv: Move) -> Vec<Move> {
        if !self.variant.special.has_gating() || !mv.is_plain() && !mv.is_castling() {
            return Vec::new();
        }
        let (after, mut moves) = (self.with_pieces_moved(mv), Vec::new());
        for gate in [mv.from(), mv.to()] {
            if self.unmoved.contains(&gate)
                && self.board[gate].unwrap().colour() == self.us
                && after.board[gate].is_none()
            {
                let kinds = self
                    .kinds_held()
                    .filter(|&kind| kind != Kind::KING && self.may_enter(kind, gate));
                moves.extend(kinds.map(|kind| mv.with_gating(kind, gate)));
            }
        }
        moves.retain(|&mv| self.is_legal(mv));
        moves
    }

    /// Puts down the piece that `mv` brings from the hand.
    pub(super) fn enter(&mut self, mv: Move) {
        let Some((kind, to)) = self.entering(mv) else { return };
        let held = Piece::new(self.us, mv.dropped().unwrap_or(kind));
        self.hands.remove(self.hands.iter().position(|&piece| piece == held).unwrap());
        self.board[to] = Some(Piece::new(self.us, kind));
        self.promoted[to] = mv.is_promoted_drop().then_some(Promoted::From(held.kind()));
    }

    /// Takes any piece off `square`, and gives it to its enemy if the game has that rule.
    pub(super) fn capture(&mut self, square: Square) {
        let (piece, promoted) = (self.board[square].take(), self.promoted[square].take());
        let rules = self.variant.special.hands.filter(|rules| rules.takes_captures);
        let (Some(piece), Some(rules)) = (piece, rules) else { return };
        let kind = match promoted.filter(|_| !rules.keeps_promotions) {
            None => Some(piece.kind()),
            Some(Promoted::Pawn) => rules.pawn[piece.colour()],
            Some(Promoted::From(kind)) => Some(kind),
        };
        self.hands.extend(kind.map(|kind| Piece::new(!piece.colour(), kind)));
    }

    /// Grants the rights that come with a piece which `colour` has just dropped on `to`.
    pub(super) fn grant_castling(&mut self, colour: Colour, to: Square) {
        let Some((king, corners)) = self.variant.usual_castling_squares(colour) else { return };
        let side = &self.variant.castling.as_ref().unwrap().sides[colour];
        let has_king =
            self.board[king] == Some(Piece::new(colour, self.variant.castling_king(colour)));
        for partner in corners.squares().filter(|&at| has_king && [king, at].contains(&to)) {
            if let Some(piece) = self.board[partner]
                && piece.colour() == colour
                && side.partners.contains(piece.kind())
                && self.variant.allows_castling(king, (piece, partner))
                && self.castling_rights.iter().all(|it| it.colour != colour || it.king == king)
            {
                self.castling_rights.push(CastlingRight { colour, king, partner });
            }
        }
        self.castling_rights.sort_by_key(|right| right.partner);
    }
}
