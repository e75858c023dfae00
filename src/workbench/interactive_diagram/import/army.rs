//! The pieces that take part in a game, each with its moves and its letter.

use super::array::{self, StartArray};
use super::default_moves::default_moves;
use super::promo_rule::{Deferral, PromoRule};
use crate::board::{Bitboard, Colour, Geometry, PerColour, Region};
use crate::variant::betza::{self, Path};
use crate::variant::castling_terms::{self, CastlingTerms};
use crate::variant::{UNPROMOTED_SOLDIER, named_pieces};
use crate::workbench::interactive_diagram::remarks::Remarks;
use crate::workbench::interactive_diagram::settings::{DiagramSettings, HoldingsType};

/// A piece that takes part.
pub struct ArmyPiece {
    /// Its index in the array, by which a [`PromoRule`] names it.
    pub index: usize,
    pub name: String,
    /// In lower case.
    pub letter: char,
    /// Our XBetza, without castling.
    pub betza: String,
    pub paths: Vec<Path>,
    pub castling: CastlingTerms,
    pub squares: PerColour<Region>,
    pub in_hand: PerColour<u32>,
    /// The squares that its `morph` allows, if it has one.
    pub zone: Option<PerColour<Region>>,
    pub is_royal: bool,
}

pub struct Army {
    pub geometry: Geometry,
    pub holes: Region,
    pub pieces: Vec<ArmyPiece>,
    pub promotion: PromoRule,
    /// The index of the piece that also moves sideways once it is in the promotion zone.
    pub soldier: Option<usize>,
}

impl Army {
    pub fn new(array: &StartArray, settings: &DiagramSettings, remarks: &mut Remarks) -> Army {
        let royals = royals(array, settings, remarks);
        let promotion = PromoRule::read(array, settings, &royals, remarks);
        let mut pieces = Vec::new();
        for (index, piece) in array.pieces.iter().enumerate() {
            let name = &piece.entry.name;
            let is_held = piece.in_hand != [0; 2];
            let is_dropped = is_held && settings.holdings.has_drops();
            let is_limited = promotion.choices.iter().any(|it| it.0 == index && it.1.is_some());
            let takes_part =
                piece.is_on_board() || is_dropped || promotion.targets().any(|it| it == index);
            if is_held && !is_dropped && !is_limited {
                remarks.note(format!(
                    "the {name} in hand is left out, since no key says how it enters"
                ));
            } else if !takes_part {
                remarks.note(format!("the {name} never comes into play, and is left out"));
            }
            if takes_part {
                let piece = read_piece(index, array, settings, royals.contains(&index));
                pieces.extend(remarks.or_refuse(piece.map_err(|it| format!("the {name} {it}"))));
            }
        }
        let StartArray { geometry, holes, .. } = *array;
        let mut army = Army { geometry, holes, pieces, promotion, soldier: None };
        if remarks.refusals.is_empty() {
            army.merge_soldier(settings);
            army.merge_promoted_forms(settings);
            army.choose_letters(array, remarks);
        }
        army
    }

    /// The piece with this index in the array.
    pub fn piece(&self, index: usize) -> &ArmyPiece {
        self.pieces.iter().find(|piece| piece.index == index).expect("the piece takes part")
    }

    /// Whether `piece` has just the moves of `betza`.
    pub fn moves_as(&self, piece: &ArmyPiece, betza: &str) -> bool {
        betza::compile(betza, self.geometry).is_ok_and(|paths| paths == piece.paths)
    }

    /// The ranks on which each side promotes.
    pub fn promotion_zone(&self) -> PerColour<Region> {
        Colour::BOTH.map(|side| self.geometry.last_ranks(side, self.promotion.depth))
    }

    /// A Diagram has xiangqi's soldier as two pieces, the first of which promotes at the river.
    fn merge_soldier(&mut self, settings: &DiagramSettings) {
        let rule = &self.promotion;
        let (&[first], &[(second, None)], Deferral::Nowhere) =
            (&rule.pawns[..], &rule.choices[..], rule.deferral)
        else {
            return;
        };
        let (before, after, zone) = (self.piece(first), self.piece(second), self.promotion_zone());
        let (_, soldier) = named_pieces().find(|entry| entry.0 == "soldier").unwrap_or_default();
        let is_soldier = self.moves_as(before, UNPROMOTED_SOLDIER)
            && self.moves_as(after, soldier)
            && before.zone == after.zone
            && !settings.holdings.has_drops()
            && (Colour::BOTH.into_iter()).all(|side| {
                before.squares[side] & zone[side] | after.squares[side] & !zone[side] == 0
            });
        if is_soldier {
            let promoted_squares = after.squares;
            self.pieces.retain(|piece| piece.index != second);
            for piece in self.pieces.iter_mut().filter(|piece| piece.index == first) {
                piece.squares = Colour::BOTH.map(|it| piece.squares[it] | promoted_squares[it]);
            }
            self.promotion = PromoRule { depth: self.promotion.depth, ..PromoRule::default() };
            self.soldier = Some(first);
        }
    }

    /// A Diagram lists a promoted form for each piece, although several may be the same piece.
    fn merge_promoted_forms(&mut self, settings: &DiagramSettings) {
        for flip in 0..self.promotion.flips.len() {
            let (flips, form) = (&self.promotion.flips, self.piece(self.promotion.flips[flip].1));
            let is_same = |piece: &&ArmyPiece| {
                (&piece.paths, piece.zone) == (&form.paths, form.zone)
                    && piece.index < form.index
                    && !piece.is_royal
                    && flips.iter().all(|flip| flip.0 != piece.index)
            };
            let is_only_promoted = form.squares == [0; 2]
                && form.in_hand == [0; 2]
                && settings.holdings != HoldingsType::CaptorPromoted;
            if let Some(same) = self.pieces.iter().find(is_same).filter(|_| is_only_promoted) {
                let (form, same) = (form.index, same.index);
                self.pieces.retain(|piece| piece.index != form);
                let flips = self.promotion.flips.iter_mut();
                flips.filter(|flip| flip.1 == form).for_each(|flip| flip.1 = same);
            }
        }
    }

    /// Each piece keeps its id if that is a letter which no royal or earlier piece has.
    fn choose_letters(&mut self, array: &StartArray, remarks: &mut Remarks) {
        let mut pieces = Vec::from_iter(&mut self.pieces);
        pieces.sort_by_key(|piece| !piece.is_royal);
        let (mut free, mut others) = (Vec::from_iter('a'..='z'), Vec::new());
        for piece in pieces {
            let id = &array.pieces[piece.index].entry.id;
            match free.iter().position(|letter| id.eq_ignore_ascii_case(&letter.to_string())) {
                Some(place) => piece.letter = free.remove(place),
                None => others.push((piece, id)),
            }
        }
        for (piece, id) in others {
            if free.is_empty() {
                return remarks.refuse("more than 26 kinds of piece");
            }
            let wished = id.to_lowercase() + &piece.name;
            let place = wished.chars().find_map(|wish| free.iter().position(|&it| it == wish));
            piece.letter = free.remove(place.unwrap_or_default());
            let (name, letter) = (&piece.name, piece.letter.to_ascii_uppercase());
            remarks.note(format!("the {name} has the letter {letter}, in place of the id {id}"));
        }
    }
}

/// The indices of the royal pieces.
fn royals(array: &StartArray, settings: &DiagramSettings, remarks: &mut Remarks) -> Vec<usize> {
    let mut royals = Vec::new();
    for word in &settings.royals {
        let named = array.named(word);
        remarks.refuse_if(named.is_empty(), format!("royal={word} is no piece's number or id"));
        royals.extend(named);
    }
    if settings.royals.is_empty() {
        royals.extend(array.pieces.len().checked_sub(1));
    }
    for side in Colour::BOTH {
        let has_royal = royals.iter().any(|&index| array.pieces[index].squares[side].any());
        let has_any = array.pieces.iter().any(|piece| piece.squares[side].any());
        let key =
            if has_any { "royal= names one, or else it is the last" } else { "see symmetry=" };
        let is_reported = royals.is_empty() && !settings.royals.is_empty();
        remarks.refuse_if(
            !has_royal && !is_reported,
            format!("{side} has no royal piece on the board: {key}"),
        );
    }
    for (index, piece) in array.pieces.iter().enumerate() {
        if piece.entry.name == "king" && !royals.contains(&index) {
            remarks
                .note(format!("the king is not royal. If it should be, add royal={}", index + 1));
        }
    }
    royals
}

fn read_piece(
    index: usize,
    array: &StartArray,
    settings: &DiagramSettings,
    is_royal: bool,
) -> Result<ArmyPiece, String> {
    let (piece, geometry) = (&array.pieces[index], array.geometry);
    let entry = piece.entry;
    let moves = match entry.moves.as_str() {
        "" => default_moves(&entry.name, geometry).ok_or(match entry.name.contains(' ') {
            true => "has no move, and its name gives none. Words of the page may have run into it",
            false => "has no move, and its name gives none",
        })?,
        moves => moves,
    };
    let is_free_castling = |term: &&str| term.contains('O') && !term.contains('i');
    if let Some(term) = betza::split_terms(moves).find(is_free_castling) {
        return Err(format!("may castle or pass after it has moved ('{term}' in {moves})"));
    }
    let (moves, castling) = castling_terms::split(moves)
        .map_err(|cause| format!("has a castling that is not supported: {cause}"))?;
    let betza = betza::from_diagram(&moves, geometry)?;
    let zone = entry.morph.as_ref().map(|it| array::read_morph(it, settings.symmetry, geometry));
    Ok(ArmyPiece {
        index,
        name: entry.name.clone(),
        letter: ' ',
        paths: betza::compile(&betza, geometry).map_err(|error| error.to_string())?,
        betza,
        castling,
        squares: piece.squares,
        in_hand: if settings.holdings.has_drops() { piece.in_hand } else { [0; 2] },
        zone: zone.transpose()?,
        is_royal,
    })
}
