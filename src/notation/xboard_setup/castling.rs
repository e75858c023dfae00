//! The castlings that XBoard can make on its board, and those that it can judge.

use crate::board::{Bitboard, Colour, Kind, Piece, Square};
use crate::notation::Dialect;
use crate::position::Setup;
use crate::variant::pictures::index_of;
use crate::variant::xboard_indices::ROOK_INDEX;
use crate::variant::{Mode, Variant, Wing};

/// How a castling is written so that XBoard moves both pieces.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CastlingForm {
    /// `e1g1`. XBoard brings the nearest piece over a king that goes two files or more.
    KingsMove,
    /// `e1h1`, which ends on the squares of Chess960.
    TakingRook,
    /// `h1f1,e1g1`. The piece that moves first needs an `O` in its XBetza.
    TwoLegs,
}

/// One castling, with its pieces' files before and after.
pub struct CastlingFiles {
    pub partner_piece: Piece,
    pub king: [usize; 2],
    pub partner: [usize; 2],
}

impl CastlingFiles {
    /// The castling of the king on `king` with the piece on `partner`, if the game has castling.
    pub fn new(variant: &Variant, king: Square, (piece, partner): (Piece, Square)) -> Option<Self> {
        let (castling, file) = (variant.castling.as_ref()?, |square| variant.geometry.file(square));
        let (king_to, partner_to) =
            castling.sides[piece.colour()].files_after(Wing::of(partner, king));
        let (king, partner) = ([file(king), king_to], [file(partner), partner_to]);
        Some(CastlingFiles { partner_piece: piece, king, partner })
    }

    pub fn form(&self, variant: &Variant) -> CastlingForm {
        let ([king, king_to], [partner, partner_to]) = (self.king, self.partner);
        let files = variant.geometry.files();
        let is_kings_move = !variant.king_leaps_sideways()
            && (1..files - 1).contains(&king)
            && self.distance() >= 2
            && (king_to > king) == (partner > king)
            && partner != partner_to
            && !(king_to == partner && self.is_with_rook(variant));
        let usual_file = if partner > king { files - 2 } else { 2 };
        match () {
            () if is_kings_move => CastlingForm::KingsMove,
            () if self.is_with_rook(variant)
                && king_to == usual_file
                && is_on_first_rank(variant) =>
            {
                CastlingForm::TakingRook
            }
            () => CastlingForm::TwoLegs,
        }
    }

    fn distance(&self) -> usize {
        self.king[0].abs_diff(self.king[1])
    }

    fn is_with_rook(&self, variant: &Variant) -> bool {
        index_of(variant, self.partner_piece.kind()) == Some(ROOK_INDEX)
    }

    /// Whether XBoard generates this castling from an `O` in the king's XBetza.
    fn is_describable(&self, variant: &Variant) -> bool {
        self.form(variant) == CastlingForm::KingsMove
            && is_on_first_rank(variant)
            && [0, variant.geometry.files() - 1].contains(&self.partner[0])
    }
}

fn is_king(variant: &Variant, kind: Kind) -> bool {
    Colour::BOTH.iter().any(|&colour| variant.castling_king(colour) == kind)
}

fn is_on_first_rank(variant: &Variant) -> bool {
    variant.castling.as_ref().is_some_and(|castling| castling.rank == 0)
}

/// The castlings to which `start` gives the right.
fn castlings(variant: &Variant, start: &Setup) -> Vec<CastlingFiles> {
    let partners = start.pieces.iter().filter(|&&(_, at)| start.castling_partners.contains(at));
    let castling = |&(piece, at): &(Piece, Square)| {
        let king = start.castling_king(variant, piece.colour())?;
        CastlingFiles::new(variant, king, (piece, at))
    };
    partners.filter_map(castling).collect()
}

/// Whether XBoard's own rules of castling, and of the rights in its FENs, are the game's.
pub fn is_native(variant: &Variant, start: &Setup) -> bool {
    let files = variant.geometry.files();
    let is_usual = |castling: &CastlingFiles| {
        castling.is_describable(variant)
            && castling.is_with_rook(variant)
            && (8..=11).contains(&files)
            && [files / 2, (files - 1) / 2].contains(&castling.king[0])
            && castling.distance() == (files + 2) / 4
    };
    !variant.king_leaps_sideways() && castlings(variant, start).iter().all(is_usual)
}

/// Whether XBoard allows every castling that we do.
pub fn can_be_judged(variant: &Variant, start: &Setup) -> bool {
    // XBoard lifts the king before it tests the squares on the way, which may unblock an attack.
    let can_be_blocked_by_king = |kind| {
        let captures =
            || variant.piece(kind).paths().filter(|path| path.mode.allows(Mode::CAPTURE));
        captures().any(|path| {
            let mut beside = path.via.iter().filter(|via| via.forward == path.to.forward);
            beside.any(|&via| captures().all(|other| other.to != via))
        })
    };
    let castlings = castlings(variant, start);
    !Dialect::XBOARD.is_shuffled(variant)
        && castlings.iter().all(|castling| castling.is_describable(variant))
        && (castlings.is_empty() || !variant.kinds().any(can_be_blocked_by_king))
}

/// Whether `kind` needs a `piece` line for the sake of castling, even if XBoard knows its moves.
pub fn needs_line(variant: &Variant, start: &Setup, kind: Kind) -> bool {
    match kind {
        _ if is_king(variant, kind) && is_on_first_rank(variant) && !is_native(variant, start) => {
            true
        }
        _ => may_lead_two_legs(variant, start, kind),
    }
}

fn may_lead_two_legs(variant: &Variant, start: &Setup, kind: Kind) -> bool {
    let mut partners =
        variant.castling.iter().flat_map(|castling| castling.sides.map(|side| side.partners));
    let has_two_legs = |castling: &CastlingFiles| castling.form(variant) == CastlingForm::TwoLegs;
    (is_king(variant, kind) || partners.any(|kinds| kinds.contains(kind)))
        && (Dialect::XBOARD.is_shuffled(variant)
            || castlings(variant, start).iter().any(has_two_legs))
}

/// What follows the moves of `piece` in its `piece` line.
pub fn suffix(variant: &Variant, start: &Setup, piece: Piece) -> String {
    // Black's left is White's right.
    let (mut castlings, mut distances) = (castlings(variant, start), [None; 2]);
    castlings.retain(|castling| castling.partner_piece.colour() == piece.colour());
    for castling in &castlings {
        let is_right =
            (castling.partner[0] > castling.king[0]) == (piece.colour() == Colour::White);
        distances[usize::from(is_right)] = Some(castling.distance().max(2));
    }
    match (piece.kind(), distances) {
        // XBoard castles whenever a king goes two files along its rank, unless the king has some
        // other initial move. So it is given `impW`, an initial move that can never be made.
        (kind, _) if is_king(variant, kind) && variant.king_leaps_sideways() => "impW".into(),
        (kind, [Some(left), Some(right)]) if is_king(variant, kind) && left != right => {
            format!("ilO{left}irO{right}")
        }
        (kind, [Some(distance), _] | [_, Some(distance)]) if is_king(variant, kind) => {
            format!("isO{distance}")
        }
        // `cO` is no move at all.
        (kind, _) if may_lead_two_legs(variant, start, kind) => "cO".into(),
        _ => String::new(),
    }
}
