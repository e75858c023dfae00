//! What each key of a variants file sets. Their order in a section does not matter.

use super::catalogue::Slot;
use super::draft::{Draft, SideKeys};
use super::fault::quoted;
use super::template::Template;
use super::values::{self, Area, Parsed, file, flag, number, rank, verdict};
use crate::board::Colour;

/// Reads a value into the draft.
pub type Setter = fn(&mut Draft, &str) -> Parsed<()>;
/// The same for one side. It is given the draft too, to look pieces up in.
pub type SideSetter = fn(&mut SideKeys, &Draft, &str) -> Parsed<()>;

fn set<T>(field: &mut T, value: Parsed<T>) -> Parsed<()> {
    *field = value?;
    Ok(())
}

/// The keys of the whole game, in the order in which they are applied: the board, then the keys
/// that others override, then the rest.
pub const KEYS: &[(&str, Setter)] = &[
    ("maxFile", |d, v| set(&mut d.files, file(v).map(|last| last + 1))),
    ("maxRank", |d, v| set(&mut d.ranks, rank(v).map(|last| last + 1))),
    ("pawnTypes", Draft::set_pawn_types),
    ("promotionRank", |d, v| d.set_ranks(rank(v)?, d.ranks - 1, |side| &mut side.promotion_region)),
    ("doubleStepRank", |d, v| d.set_ranks(1, rank(v)?, |side| &mut side.double_step_region)),
    ("doubleStepRankMin", Draft::set_first_double_step_rank),
    ("whiteFlag", |d, v| set(&mut d.sides[Colour::White].flag_region, Area::parse(v))),
    ("blackFlag", |d, v| set(&mut d.sides[Colour::Black].flag_region, Area::parse(v))),
    ("description", |d, v| set(&mut d.description, Ok(v.into()))),
    ("startFen", |d, v| set(&mut d.start_fen, Ok(v.into()))),
    ("pieceNames", |d, v| {
        d.per_piece(v, |name| Ok(name.replace('_', " "))).map(|new| d.names.extend(new))
    }),
    ("pieceSynonyms", Draft::add_synonyms),
    ("pieceValueMg", |d, v| d.per_piece(v, values::piece_value).map(|new| d.values[0].extend(new))),
    ("pieceValueEg", |d, v| d.per_piece(v, values::piece_value).map(|new| d.values[1].extend(new))),
    ("flyingGeneral", |d, v| set(&mut d.flying_general, flag(v))),
    ("soldierPromotionRank", |d, v| set(&mut d.soldier_promotion_rank, rank(v))),
    ("doubleStep", |d, v| set(&mut d.double_step, flag(v))),
    ("mandatoryPawnPromotion", |d, v| set(&mut d.mandatory_promotion, flag(v))),
    ("immobilityIllegal", |d, v| set(&mut d.immobility_illegal, flag(v))),
    ("promotionLimit", |d, v| d.per_piece(v, number).map(|new| d.promotion_limits.extend(new))),
    ("castling", |d, v| set(&mut d.castling, flag(v))),
    ("chess960", |d, v| set(&mut d.chess960, flag(v))),
    ("castlingRank", |d, v| set(&mut d.castling_rank, rank(v))),
    ("castlingRookQueensideFile", |d, v| set(&mut d.partner_files[0], file(v))),
    ("castlingRookKingsideFile", |d, v| set(&mut d.partner_files[1], file(v))),
    ("castlingQueensideFile", |d, v| set(&mut d.queenside_file, file(v))),
    ("castlingKingsideFile", |d, v| set(&mut d.kingside_file, file(v))),
    // It picks one of several kings, and there is only one.
    ("castlingKingFile", |_, v| file(v).map(drop)),
    ("checkmateValue", |d, v| set(&mut d.checkmate, verdict(v))),
    ("stalemateValue", |d, v| set(&mut d.stalemate, verdict(v))),
    ("extinctionValue", |d, v| set(&mut d.extinction.value, values::verdict_or_none(v))),
    ("extinctionPieceTypes", Draft::set_extinction_types),
    ("extinctionPieceCount", |d, v| set(&mut d.extinction.count, number(v))),
    ("extinctionOpponentPieceCount", |d, v| set(&mut d.extinction.opponent_count, number(v))),
    ("extinctionClaim", |d, v| set(&mut d.extinction.claim, flag(v))),
    ("flagPieceCount", |d, v| set(&mut d.flag.count, number(v))),
    ("flagPieceBlockedWin", |d, v| set(&mut d.flag.blocked_wins, flag(v))),
    ("flagPieceSafe", |d, v| set(&mut d.flag.must_be_safe, flag(v))),
    ("flagMove", |d, v| set(&mut d.flag.allows_reply, flag(v))),
    ("checkCounting", |d, v| set(&mut d.check_counting, flag(v))),
    ("nMoveRule", |d, v| set(&mut d.n_move_rule, number(v))),
    ("nFoldRule", |d, v| set(&mut d.repetitions, number(v))),
    ("nFoldValue", |d, v| set(&mut d.repetition, verdict(v))),
    ("nFoldValueAbsolute", |d, v| set(&mut d.repetition_is_absolute, flag(v))),
    ("perpetualCheckIllegal", |d, v| set(&mut d.perpetual_check_illegal, flag(v))),
    ("chasingRule", |d, v| {
        set(&mut d.chasing, values::choice(v, &[("axf", true), ("none", false)]))
    }),
    ("xboardName", |d, v| set(&mut d.xboard_name, Ok(Some(v.into())))),
    ("xboardStartFen", |d, v| set(&mut d.xboard_fen, Ok(Some(v.into())))),
    ("pieceToCharTable", |d, v| set(&mut d.piece_table, Ok((v != "-").then(|| v.into())))),
    // These two are only about looks, so a template that does not suit us is no fault.
    ("variantTemplate", |d, v| set(&mut d.template, Ok(Template::named(v)))),
    ("pocketSize", |_, v| number(v).map(drop)),
];

/// The keys that set both sides as they stand, and one side with `White` or `Black` appended.
pub const SIDE_KEYS: &[(&str, SideSetter)] = &[
    ("doubleStepRegion", |s, _, v| set(&mut s.double_step_region, Area::parse(v))),
    ("tripleStepRegion", |s, _, v| set(&mut s.triple_step_region, Area::parse(v))),
    ("enPassantRegion", |s, _, v| set(&mut s.en_passant_region, Area::parse(v))),
    ("enPassantTypes", |s, d, v| set(&mut s.en_passant_types, d.slots(v))),
    ("promotionRegion", |s, _, v| set(&mut s.promotion_region, Area::parse(v))),
    ("promotionPawnTypes", |s, d, v| set(&mut s.promoting_types, d.commoners(v))),
    ("promotionPieceTypes", |s, d, v| set(&mut s.promotion_pieces, d.commoners(v))),
    ("nMoveRuleTypes", |s, d, v| set(&mut s.progress_types, d.slots(v))),
    ("castlingRookPiece", |s, d, v| set(&mut s.castling_partners, d.commoners(v))),
    ("castlingRookPieces", |s, d, v| set(&mut s.castling_partners, d.commoners(v))),
    ("castlingKingPiece", |_, d, v| match d.slot(v)? {
        Slot::KING => Ok(()),
        _ => Err("only the king can castle".into()),
    }),
    ("flagPiece", |s, d, v| set(&mut s.flag_piece, (v != "*").then(|| d.slot(v)).transpose())),
    ("flagRegion", |s, _, v| set(&mut s.flag_region, Area::parse(v))),
];

pub const ZONE_KEY: &str = "mobilityRegion";

/// What a key's name stands for, in the order in which the sorts are applied.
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
            (stem, piece) => Slot::named(piece)
                .filter(|_| is(ZONE_KEY, stem))
                .map(|slot| Key::Zone(colour, slot)),
        };
        (Slot::named(&name).map(Key::Piece))
            .or_else(|| KEYS.iter().position(|(known, _)| is(known, &name)).map(Key::Game))
            .or_else(|| of_side(&name).map(Key::BothSides))
            .or_else(|| ["white", "black"].into_iter().enumerate().find_map(coloured))
            .unwrap_or(Key::Other)
    }
}

/// The names of the keys, but for those of pieces and their zones.
pub fn names() -> impl Iterator<Item = &'static str> {
    KEYS.iter().map(|(name, _)| *name).chain(SIDE_KEYS.iter().map(|(name, _)| *name))
}

impl Draft {
    fn set_pawn_types(&mut self, letters: &str) -> Parsed<()> {
        let pawns = self.commoners(letters)?;
        for side in &mut self.sides {
            side.promoting_types.clone_from(&pawns);
            side.en_passant_types.clone_from(&pawns);
            side.progress_types.clone_from(&pawns);
        }
        Ok(())
    }

    fn add_synonyms(&mut self, pairs: &str) -> Parsed<()> {
        let unused = |letter: &str| match self.slot(letter) {
            Ok(_) => Err(format!("'{letter}' is a piece's own letter")),
            Err(_) => values::letter(letter),
        };
        let synonyms = self.per_piece(pairs, unused)?;
        self.synonyms.extend(synonyms);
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

    fn slot(&self, letter: &str) -> Parsed<Slot> {
        let capital = values::letter(letter)?;
        let found = self.pieces.iter().find(|(_, piece)| piece.letter == capital);
        found.map(|(&slot, _)| slot).ok_or_else(|| format!("no piece has the letter '{letter}'"))
    }

    /// Reads a run of letters such as `qrbn`.
    fn slots(&self, letters: &str) -> Parsed<Vec<Slot>> {
        let mut slots = Vec::new();
        for letter in letters.chars().filter(|&c| c != '-' && !c.is_whitespace()) {
            let slot = self.slot(&letter.to_string())?;
            if !slots.contains(&slot) {
                slots.push(slot);
            }
        }
        Ok(slots)
    }

    /// The same, where the king has no place.
    fn commoners(&self, letters: &str) -> Parsed<Vec<Slot>> {
        let slots = Some(self.slots(letters)?).filter(|slots| !slots.contains(&Slot::KING));
        slots.ok_or_else(|| "the king cannot be one of these, since each side has just one".into())
    }

    /// Reads pairs such as `r:1 n:2`.
    fn per_piece<T>(
        &self,
        pairs: &str,
        read: impl Fn(&str) -> Parsed<T>,
    ) -> Parsed<Vec<(Slot, T)>> {
        let pair = |word: &str| {
            let (letter, value) = word
                .split_once(':')
                .ok_or_else(|| format!("{} is not letter:value", quoted(word)))?;
            Ok((self.slot(letter)?, read(value)?))
        };
        pairs.split_whitespace().filter(|&word| word != "-").map(pair).collect()
    }
}
