//! What each key of a variants file sets. Their order in a section does not matter.

use super::catalogue::Slot;
use super::error::quoted;
use super::ini;
use super::raw::{CountingRule, MaterialRule, RawVariant, SideKeys};
use super::template::Template;
use super::values::{self, Area, Parsed, boolean, file, number, rank, wdl};
use crate::board::Colour;

/// Parses a key's value and stores it.
pub type Setter = fn(&mut RawVariant, &str) -> Parsed<()>;
/// Parses a key's value and stores it for one side. Letters are looked up in the `RawVariant`.
pub type SideSetter = fn(&mut SideKeys, &RawVariant, &str) -> Parsed<()>;

fn set<T>(field: &mut T, value: Parsed<T>) -> Parsed<()> {
    *field = value?;
    Ok(())
}

const COUNTING_RULES: &[(&str, Option<CountingRule>)] = &[
    ("makruk", Some(CountingRule::Makruk)),
    ("cambodian", Some(CountingRule::Cambodian)),
    ("asean", Some(CountingRule::Asean)),
    ("none", None),
];

const MATERIAL_RULES: &[(&str, Option<MaterialRule>)] = &[
    ("janggi", Some(MaterialRule::Janggi)),
    ("unweighted", Some(MaterialRule::Unweighted)),
    ("whitedrawodds", Some(MaterialRule::DrawOdds(Colour::White))),
    ("blackdrawodds", Some(MaterialRule::DrawOdds(Colour::Black))),
    ("none", None),
];

/// The keys of the whole game, in the order in which they are applied: the board, then the keys
/// that others override, then the rest.
pub const KEYS: &[(&str, Setter)] = &[
    ("maxFile", |r, v| set(&mut r.files, file(v).map(|last| last + 1))),
    ("maxRank", |r, v| set(&mut r.ranks, rank(v).map(|last| last + 1))),
    ("pawnTypes", RawVariant::set_pawn_types),
    ("promotionRank", |r, v| r.set_ranks(rank(v)?, r.ranks - 1, |side| &mut side.promotion_region)),
    ("doubleStepRank", |r, v| r.set_ranks(1, rank(v)?, |side| &mut side.double_step_region)),
    ("doubleStepRankMin", RawVariant::set_first_double_step_rank),
    ("whiteFlag", |r, v| set(&mut r.sides[Colour::White].flag_region, Area::parse(v))),
    ("blackFlag", |r, v| set(&mut r.sides[Colour::Black].flag_region, Area::parse(v))),
    ("whiteDropRegion", |r, v| set(&mut r.sides[Colour::White].drop_region, Area::parse(v))),
    ("blackDropRegion", |r, v| set(&mut r.sides[Colour::Black].drop_region, Area::parse(v))),
    ("description", |r, v| set(&mut r.description, Ok(v.into()))),
    ("family", |r, v| set(&mut r.family, Ok(v.into()))),
    ("startFen", |r, v| set(&mut r.start_fen, Ok(v.into()))),
    ("pieceNames", RawVariant::add_names),
    ("pieceSynonyms", RawVariant::add_synonyms),
    ("pieceValueMg", |r, v| r.per_piece(v, values::piece_value).map(|new| r.values[0].extend(new))),
    ("pieceValueEg", |r, v| r.per_piece(v, values::piece_value).map(|new| r.values[1].extend(new))),
    ("flyingGeneral", |r, v| set(&mut r.flying_general, boolean(v))),
    ("soldierPromotionRank", |r, v| set(&mut r.soldier_promotion_rank, rank(v))),
    ("doubleStep", |r, v| set(&mut r.double_step, boolean(v))),
    ("mandatoryPawnPromotion", |r, v| set(&mut r.mandatory_promotion, boolean(v))),
    ("immobilityIllegal", |r, v| set(&mut r.immobility_illegal, boolean(v))),
    ("promotionLimit", |r, v| r.per_piece(v, number).map(|new| r.promotion_limits.extend(new))),
    ("promotedPieceType", RawVariant::add_promoted_pieces),
    ("mandatoryPiecePromotion", |r, v| set(&mut r.piece_promotion.is_mandatory, boolean(v))),
    ("piecePromotionOnCapture", |r, v| set(&mut r.piece_promotion.needs_capture, boolean(v))),
    ("pieceDemotion", |r, v| set(&mut r.piece_promotion.demotes, boolean(v))),
    ("sittuyinPromotion", |r, v| set(&mut r.special.standing_promotion, boolean(v))),
    ("pieceDrops", |r, v| set(&mut r.hands.drops, boolean(v))),
    ("capturesToHand", |r, v| set(&mut r.hands.takes_captures, boolean(v))),
    ("dropLoop", |r, v| set(&mut r.hands.keeps_promotions, boolean(v))),
    ("dropChecks", |r, v| set(&mut r.hands.bans_checks, boolean(v).map(|allowed| !allowed))),
    ("dropPromoted", |r, v| set(&mut r.hands.drops_promoted, boolean(v))),
    ("dropNoDoubled", |r, v| r.slot_unless(v, "-").map(|slot| r.hands.no_doubled = slot)),
    ("dropNoDoubledCount", |r, v| set(&mut r.hands.no_doubled_count, number(v))),
    ("dropOppositeColoredBishop", |r, v| set(&mut r.hands.opposite_bishops, boolean(v))),
    ("mustDrop", |r, v| set(&mut r.hands.must_drop, boolean(v))),
    ("mustDropType", |r, v| r.slot_unless(v, "*").map(|slot| r.hands.must_drop_piece = slot)),
    ("firstRankPawnDrops", |r, v| set(&mut r.hands.pawns_on_first_rank, boolean(v))),
    ("promotionZonePawnDrops", |r, v| set(&mut r.hands.pawns_in_promotion_region, boolean(v))),
    ("sittuyinRookDrop", |r, v| set(&mut r.hands.rooks_on_first_rank, boolean(v))),
    ("shogiPawnDropMateIllegal", |r, v| set(&mut r.hands.bans_pawn_mate, boolean(v))),
    ("castlingDroppedPiece", |r, v| set(&mut r.hands.grants_castling, boolean(v))),
    ("seirawanGating", |r, v| set(&mut r.hands.gating, boolean(v))),
    ("declarationPieces", |r, v| r.non_king_slots(v).map(|it| r.special.declaration_pieces = it)),
    ("castling", |r, v| set(&mut r.castling, boolean(v))),
    ("chess960", |r, v| set(&mut r.chess960, boolean(v))),
    ("castlingRank", |r, v| set(&mut r.castling_rank, rank(v))),
    ("castlingRookQueensideFile", |r, v| set(&mut r.partner_files[0], file(v))),
    ("castlingRookKingsideFile", |r, v| set(&mut r.partner_files[1], file(v))),
    ("castlingKingFile", |r, v| set(&mut r.castling_king_file, file(v))),
    ("oppositeCastling", |r, v| set(&mut r.special.opposite_castling, boolean(v))),
    ("castlingWins", |r, v| set(&mut r.special.castling_wins, values::castlings(v))),
    ("mustCapture", |r, v| set(&mut r.special.must_capture, boolean(v))),
    ("checking", |r, v| set(&mut r.special.bans_check, boolean(v).map(|allowed| !allowed))),
    ("blastOnCapture", |r, v| set(&mut r.special.explodes, boolean(v))),
    ("blastImmuneTypes", |r, v| r.slots(v).map(|slots| r.special.blast_immune = slots)),
    ("mutuallyImmuneTypes", |r, v| r.slots(v).map(|slots| r.special.mutually_immune = slots)),
    ("diagonalLines", |r, v| set(&mut r.diagonal_lines, Area::parse(v))),
    ("bikjangRule", |r, v| set(&mut r.special.bikjang, boolean(v))),
    ("makpongRule", |r, v| set(&mut r.special.bans_flight, boolean(v))),
    ("gating", |r, v| set(&mut r.special.gating, boolean(v))),
    ("cambodianMoves", |r, v| set(&mut r.special.cambodian_moves, boolean(v))),
    ("countingRule", |r, v| set(&mut r.special.counting, values::choice(v, COUNTING_RULES))),
    ("materialCounting", |r, v| set(&mut r.material_counting, values::choice(v, MATERIAL_RULES))),
    ("shatarMateRule", |r, v| set(&mut r.special.shak_mate, boolean(v))),
    ("checkmateValue", |r, v| set(&mut r.checkmate, wdl(v))),
    ("stalemateValue", |r, v| set(&mut r.stalemate, wdl(v))),
    ("stalematePieceCount", |r, v| set(&mut r.stalemate_piece_count, boolean(v))),
    ("extinctionValue", |r, v| set(&mut r.extinction.value, values::wdl_or_none(v))),
    ("extinctionPieceTypes", RawVariant::set_extinction_types),
    ("extinctionPieceCount", |r, v| set(&mut r.extinction.count, number(v))),
    ("extinctionOpponentPieceCount", |r, v| set(&mut r.extinction.opponent_count, number(v))),
    ("extinctionClaim", |r, v| set(&mut r.extinction.claim, boolean(v))),
    ("extinctionPseudoRoyal", |r, v| set(&mut r.extinction.is_pseudo_royal, boolean(v))),
    ("dupleCheck", |r, v| set(&mut r.extinction.duple_check, boolean(v))),
    ("flagPieceCount", |r, v| set(&mut r.flag.count, number(v))),
    ("flagPieceBlockedWin", |r, v| set(&mut r.flag.blocked_wins, boolean(v))),
    ("flagPieceSafe", |r, v| set(&mut r.flag.must_be_safe, boolean(v))),
    ("flagMove", |r, v| set(&mut r.flag.allows_reply, boolean(v))),
    ("checkCounting", |r, v| set(&mut r.check_counting, boolean(v))),
    ("nMoveRule", |r, v| set(&mut r.n_move_rule, number(v))),
    ("nFoldRule", |r, v| set(&mut r.n_fold_rule, number(v))),
    ("nFoldValue", |r, v| set(&mut r.n_fold_value, wdl(v))),
    ("nFoldValueAbsolute", |r, v| set(&mut r.n_fold_value_absolute, boolean(v))),
    ("perpetualCheckIllegal", |r, v| set(&mut r.perpetual_check_illegal, boolean(v))),
    ("moveRepetitionIllegal", |r, v| set(&mut r.move_repetition_illegal, boolean(v))),
    ("chasingRule", |r, v| {
        set(&mut r.chasing, values::choice(v, &[("axf", true), ("none", false)]))
    }),
    ("xboardName", |r, v| match ini::name_error(v) {
        Some(cause) => Err(format!("{} {cause}", quoted(v))),
        None => set(&mut r.xboard_name, Ok(Some(v.into()))),
    }),
    ("xboardStartFen", |r, v| set(&mut r.xboard_fen, Ok(Some(v.into())))),
    ("pieceToCharTable", |r, v| set(&mut r.piece_table, Ok((v != "-").then(|| v.into())))),
    // These two keys affect only the display, so a template that we do not know is no error.
    ("variantTemplate", |r, v| set(&mut r.template, Ok(Template::named(v)))),
    ("pocketSize", |_, v| number(v).map(drop)),
];

/// The keys that set both sides, or one side if `White` or `Black` is appended.
pub const SIDE_KEYS: &[(&str, SideSetter)] = &[
    ("doubleStepRegion", |s, _, v| set(&mut s.double_step_region, Area::parse(v))),
    ("tripleStepRegion", |s, _, v| set(&mut s.triple_step_region, Area::parse(v))),
    ("enPassantRegion", |s, _, v| set(&mut s.en_passant_region, Area::parse(v))),
    ("enPassantTypes", |s, r, v| set(&mut s.en_passant_types, r.slots(v))),
    ("promotionRegion", |s, _, v| set(&mut s.promotion_region, Area::parse(v))),
    ("promotionPawnTypes", |s, r, v| set(&mut s.promoting_types, r.non_king_slots(v))),
    ("promotionPieceTypes", |s, r, v| {
        s.lists_promotion_pieces = true;
        set(&mut s.promotion_pieces, r.non_king_slots(v))
    }),
    ("nMoveRuleTypes", |s, r, v| set(&mut s.zeroing_types, r.slots(v))),
    ("castlingRookPiece", |s, r, v| set(&mut s.castling_partners, r.non_king_slots(v))),
    ("castlingRookPieces", |s, r, v| set(&mut s.castling_partners, r.non_king_slots(v))),
    ("castlingKingPiece", |s, r, v| set(&mut s.castling_king, r.slot(v))),
    ("castlingQueensideFile", |s, _, v| set(&mut s.castling_files[0], file(v))),
    ("castlingKingsideFile", |s, _, v| set(&mut s.castling_files[1], file(v))),
    ("pass", |s, _, v| set(&mut s.passes, boolean(v))),
    ("passOnStalemate", |s, _, v| set(&mut s.passes_on_stalemate, boolean(v))),
    ("flagPiece", |s, r, v| set(&mut s.flag_piece, r.slot_unless(v, "*"))),
    ("flagRegion", |s, _, v| set(&mut s.flag_region, Area::parse(v))),
    ("dropRegion", |s, _, v| set(&mut s.drop_region, Area::parse(v))),
];

pub const ZONE_KEY: &str = "mobilityRegion";

/// A recognised key, with its index in `KEYS` or `SIDE_KEYS`. Keys are applied in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Piece(Slot),
    Game(usize),
    BothSides(usize),
    OneSide(usize, usize),
    Zone(usize, Slot),
    Other,
}

impl Key {
    pub fn named(name: &str) -> Key {
        let is = |known: &str, name: &str| known.eq_ignore_ascii_case(name);
        let of_side = |name: &str| SIDE_KEYS.iter().position(|(known, _)| is(known, name));
        let name = name.to_ascii_lowercase();
        let coloured = |(colour, word): (usize, &str)| match name.split_once(word)? {
            (stem, "") => Some(Key::OneSide(colour, of_side(stem)?)),
            (stem, piece) if is(ZONE_KEY, stem) => Some(Key::Zone(colour, Slot::named(piece)?)),
            _ => None,
        };
        (Slot::named(&name).map(Key::Piece))
            .or_else(|| KEYS.iter().position(|(known, _)| is(known, &name)).map(Key::Game))
            .or_else(|| of_side(&name).map(Key::BothSides))
            .or_else(|| ["white", "black"].into_iter().enumerate().find_map(coloured))
            .unwrap_or(Key::Other)
    }
}

/// The names of all keys except those of pieces and their mobility regions.
pub fn names() -> impl Iterator<Item = &'static str> {
    KEYS.iter().map(|(name, _)| *name).chain(SIDE_KEYS.iter().map(|(name, _)| *name))
}

impl RawVariant {
    fn set_pawn_types(&mut self, letters: &str) -> Parsed<()> {
        let pawns = self.non_king_slots(letters)?;
        for side in &mut self.sides {
            side.promoting_types.clone_from(&pawns);
            side.en_passant_types.clone_from(&pawns);
            side.zeroing_types.clone_from(&pawns);
        }
        Ok(())
    }

    fn add_names(&mut self, pairs: &str) -> Parsed<()> {
        self.per_piece(pairs, |name| Ok(name.replace('_', " "))).map(|new| self.names.extend(new))
    }

    fn add_synonyms(&mut self, pairs: &str) -> Parsed<()> {
        let unused = |letter: &str| match self.slot(letter) {
            Ok(_) => Err(format!("'{letter}' is a piece's own letter")),
            Err(_) => values::letter(letter),
        };
        self.per_piece(pairs, unused).map(|new| self.synonyms.extend(new))
    }

    fn add_promoted_pieces(&mut self, pairs: &str) -> Parsed<()> {
        let new = self.per_piece(pairs, |letter| self.slot_unless(letter, "-"))?;
        for &(slot, promoted) in &new {
            if promoted == Some(slot) {
                return Err("a piece cannot promote to itself".into());
            }
            if promoted.is_some() && slot == Slot::KING {
                return Err("the king cannot promote: use a commoner".into());
            }
        }
        self.piece_promotion.promoted.extend(new);
        Ok(())
    }

    fn set_extinction_types(&mut self, letters: &str) -> Parsed<()> {
        self.extinction.types = self.slots(&letters.replace('*', ""))?;
        self.extinction.of_all_pieces = letters.contains('*');
        Ok(())
    }

    /// Sets a region of each side to some ranks, counted from its own edge.
    fn set_ranks(
        &mut self,
        first: usize,
        last: usize,
        region: fn(&mut SideKeys) -> &mut Area,
    ) -> Parsed<()> {
        let top = self.ranks - 1;
        if first.max(last) > top {
            return Err("that rank is off the board".into());
        }
        *region(&mut self.sides[Colour::White]) = Area::ranks(first..=last);
        *region(&mut self.sides[Colour::Black]) = Area::ranks(top - last..=top - first);
        Ok(())
    }

    fn set_first_double_step_rank(&mut self, value: &str) -> Parsed<()> {
        let last = self.sides[Colour::White].double_step_region.highest_rank().unwrap_or(1);
        self.set_ranks(rank(value)?, last, |side| &mut side.double_step_region)
    }
}
