//! Making and unmaking moves.

use super::{Blast, Changes, Move, PlacedPiece, Position, State};
use crate::board::{Bitboard, ExtraStorage, Piece};

/// What is needed to take a move back.
#[derive(Clone, Copy, Debug)]
pub struct Undo<B: Bitboard> {
    /// The pieces that the move changed, or none for a null move.
    pub changes: Option<Changes>,
    blast: B::Extra<Blast>,
    entered: B::Extra<Option<PlacedPiece>>,
    state: State<B>,
}

impl<B: Bitboard> Undo<B> {
    #[inline(always)]
    fn new(changes: Option<Changes>, state: State<B>) -> Undo<B> {
        Undo { changes, blast: Default::default(), entered: Default::default(), state }
    }

    /// The piece that came from the hand after the move's `changes`.
    #[inline(always)]
    pub fn entered(&self) -> Option<PlacedPiece> {
        self.entered.get()
    }

    /// The pieces that exploded after the move's `changes`.
    #[inline(always)]
    pub fn exploded(&self) -> impl Iterator<Item = PlacedPiece> + use<B> {
        self.blast.get().pieces()
    }

    /// The key of the position in which the move was made.
    #[inline(always)]
    pub fn key_before(&self) -> u64 {
        self.state.key
    }
}

impl<B: Bitboard> Position<B> {
    /// The pieces that `mv` would change.
    #[inline(always)]
    pub fn changes(&self, mv: Move) -> Changes {
        let (from, to) = (mv.from(), mv.to());
        let piece = self.moved_piece(mv);
        let plain = Changes {
            departure: (piece, from),
            arrival: (piece, to),
            removed: self.piece_on(to).map(|victim| (victim, to)),
            added: None,
        };
        if mv.is_plain() {
            plain
        } else if let Some(kind) = mv.promotion() {
            let removed = plain.removed.filter(|_| !B::IS_GENERAL || from != to);
            Changes { arrival: (Piece::new(self.side, kind), to), removed, ..plain }
        } else if mv.is_en_passant() {
            Changes {
                removed: Some((self.occupant(self.state.ep_victim), self.state.ep_victim)),
                ..plain
            }
        } else if B::IS_GENERAL && !mv.is_castling() {
            Changes { removed: plain.removed.filter(|_| !mv.is_pass()), ..plain }
        } else {
            let (king_to, partner_to) = self.castling_destinations(from, to);
            Changes {
                arrival: (piece, king_to),
                added: Some((self.occupant(to), partner_to)),
                ..plain
            }
        }
    }

    /// The key after a plain move that changes no rights. It is near enough for a TT prefetch.
    #[inline(always)]
    pub fn key_after(&self, mv: Move) -> u64 {
        let (keys, mover) = (&self.tables.zobrist, self.moved_piece(mv));
        let victim = self.piece_on(mv.to()).filter(|_| !(B::IS_GENERAL && mv.is_pass()));
        let victim = victim.map_or(0, |victim| keys.piece[victim][mv.to()]);
        self.key()
            ^ keys.black_to_move
            ^ keys.piece[mover][mv.from()]
            ^ keys.piece[mover][mv.to()]
            ^ victim
    }

    /// Makes a move of the side to move that captures no king.
    #[inline(always)]
    pub fn make(&mut self, mv: Move) -> Undo<B> {
        // In the copy that is inlined here, the compiler removes the code for special moves.
        let is_inlined = mv.is_plain() && !B::IS_GENERAL;
        if is_inlined { self.make_inline(mv) } else { self.make_out_of_line(mv) }
    }

    #[inline(never)]
    fn make_out_of_line(&mut self, mv: Move) -> Undo<B> {
        self.make_inline(mv)
    }

    #[inline(always)]
    fn make_inline(&mut self, mv: Move) -> Undo<B> {
        let (changes, tables) = (self.changes(mv), &*self.tables);
        let mut undo = Undo::new(Some(changes), self.state);
        let blast = if B::IS_GENERAL { self.blast_squares(&changes) } else { B::EMPTY };
        let mut key = self.state.key;
        changes.visit(|(piece, square), _| key ^= tables.zobrist.piece[piece][square]);
        self.state.key = key;
        let is_drop = B::IS_GENERAL && mv.is_drop();
        if !is_drop {
            self.placement.apply(&changes);
        }

        let is_zeroing = changes.captured().is_some()
            | self.promotes_for_good(mv)
            | is_drop
            | (tables.pieces[changes.departure.0].is_zeroing(mv.from(), mv.to())
                & !(B::IS_GENERAL && mv.is_pass()));
        let has_rights = tables.has_rights;
        self.record_arrival(changes.arrival);
        if let Some(added) = changes.added {
            self.record_arrival(added);
        }
        if self.has_holdings() {
            undo.entered = ExtraStorage::new(self.update_holdings(mv, &changes));
        }
        if blast.any() {
            undo.blast = ExtraStorage::new(self.explode(blast));
        }
        self.switch_side();
        if is_zeroing {
            self.state.halfmove_clock = 0;
        }
        if has_rights {
            self.update_rights(mv, &changes, blast);
        }
        if B::IS_GENERAL {
            self.update_extra(mv, &changes);
        }
        undo
    }

    /// Gives the move to the other side, without moving.
    #[inline(always)]
    pub fn make_null_move(&mut self) -> Undo<B> {
        let undo = Undo::new(None, self.state);
        self.forget_passes();
        self.switch_side();
        self.clear_en_passant();
        undo
    }

    /// Takes back the last move or null move.
    #[inline(always)]
    pub fn unmake(&mut self, undo: &Undo<B>) {
        if B::IS_GENERAL {
            undo.exploded().for_each(|placed| self.placement.put(placed));
        }
        if let Some(changes) = &undo.changes {
            if let Some(entered) = undo.entered() {
                self.placement.remove(entered);
            }
            // A drop has no changes of its own.
            if undo.entered() != Some(changes.arrival) {
                self.placement.revert(changes);
            }
            if self.has_holdings() {
                self.restore_holdings();
            }
        }
        self.side = !self.side;
        self.state = undo.state;
    }

    #[inline(always)]
    fn switch_side(&mut self) {
        self.side = !self.side;
        self.state.key ^= self.tables.zobrist.black_to_move;
        self.state.halfmove_clock = self.state.halfmove_clock.saturating_add(1);
    }

    #[inline(always)]
    pub(super) fn put(&mut self, (piece, square): PlacedPiece) {
        self.placement.put((piece, square));
        self.state.key ^= self.tables.zobrist.piece[piece][square];
    }
}
