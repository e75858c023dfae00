//! Reads which pieces promote, and to what.

use super::array::StartArray;
use crate::board::{Bitboard, Colour};
use crate::variant::quoted;
use crate::workbench::interactive_diagram::remarks::{PROMOTING_CHOICE, Remarks};
use crate::workbench::interactive_diagram::settings::{DiagramSettings, HoldingsType};

const DEFAULT_CHOICE: &str = "QNRB";

/// Pieces are named by their indices in the array.
#[derive(Default)]
pub struct PromoRule {
    /// The ranks of the zone.
    pub depth: usize,
    /// The pieces that promote as pawns do.
    pub pawns: Vec<usize>,
    /// What they may become, each with the number that a side must have fewer of.
    pub choices: Vec<(usize, Option<u32>)>,
    pub deferral: Deferral,
    /// The pieces that promote as in shogi, each with what it becomes.
    pub flips: Vec<(usize, usize)>,
}

/// Where a pawn may enter the zone and stay a pawn.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Deferral {
    #[default]
    Nowhere,
    BeforeLastRank,
    Anywhere,
}

/// One piece of `promoChoice`, with its marks.
struct PromoChoice {
    piece: usize,
    needs_captured: bool,
    avoids_last_rank: bool,
    depth: usize,
}

impl PromoRule {
    pub fn read(
        array: &StartArray,
        settings: &DiagramSettings,
        royals: &[usize],
        remarks: &mut Remarks,
    ) -> PromoRule {
        let is_in_game = |&index: &usize| {
            let piece = &array.pieces[index];
            piece.is_on_board() || settings.holdings.has_drops() && piece.in_hand != [0; 2]
        };
        let promoters = 0..settings.max_promote.min(array.pieces.len());
        let promoters = Vec::from_iter(promoters.filter(is_in_game));
        let depth = settings.promo_zone.min(array.geometry.ranks());
        let rule = match settings.promo_offset {
            _ if promoters.is_empty() || depth == 0 => return PromoRule::default(),
            0 => {
                let choices = read_choices(array, settings, royals, remarks);
                by_choice(promoters, &choices, array, settings, remarks)
            }
            _ => PromoRule { depth, ..by_offset(&promoters, array, settings, royals, remarks) },
        };
        for royal in rule.promoters().chain(rule.targets()).filter(|index| royals.contains(index)) {
            let name = &array.pieces[royal].entry.name;
            remarks.refuse(format!("promotion of or to the royal {name}"));
        }
        rule
    }

    fn promoters(&self) -> impl Iterator<Item = usize> {
        self.pawns.iter().copied().chain(self.flips.iter().map(|flip| flip.0))
    }

    /// The pieces that a promotion can bring into the game.
    pub fn targets(&self) -> impl Iterator<Item = usize> {
        self.choices.iter().map(|choice| choice.0).chain(self.flips.iter().map(|flip| flip.1))
    }
}

fn by_offset(
    promoters: &[usize],
    array: &StartArray,
    settings: &DiagramSettings,
    royals: &[usize],
    remarks: &mut Remarks,
) -> PromoRule {
    let (offset, count) = (settings.promo_offset, array.pieces.len());
    if offset >= count || offset < settings.max_promote {
        remarks.refuse(format!("promoOffset={offset} leads to no piece, or to one that promotes"));
        return PromoRule::default();
    }
    for (index, piece) in array.pieces.iter().enumerate().skip(offset) {
        remarks.refuse_if(
            settings.holdings == HoldingsType::Captor
                && piece.is_on_board()
                && !royals.contains(&index),
            format!("the {} starts as a promoted piece", piece.entry.name),
        );
    }
    // Those whose number is past the end become the first of the promoted pieces.
    let flip =
        |&index: &usize| (index, if index + offset < count { index + offset } else { offset });
    PromoRule { flips: promoters.iter().map(flip).collect(), ..PromoRule::default() }
}

/// Reads a list such as `!P*NQ1`. If it is empty, any piece but the first and the royal ones is in it.
fn read_choices(
    array: &StartArray,
    settings: &DiagramSettings,
    royals: &[usize],
    remarks: &mut Remarks,
) -> Vec<PromoChoice> {
    let plain = |piece| PromoChoice {
        piece,
        needs_captured: false,
        avoids_last_rank: false,
        depth: settings.promo_zone,
    };
    let mut rest = settings.promo_choice.as_deref().unwrap_or(DEFAULT_CHOICE);
    if rest.is_empty() {
        return (1..array.pieces.len()).filter(|it| !royals.contains(it)).map(plain).collect();
    }
    let mut choices: Vec<PromoChoice> = Vec::new();
    while let Some(first) = rest.trim_start_matches(['*', '!', ',']).chars().next() {
        let (marks, text) = rest.split_at(rest.find(first).unwrap_or_default());
        let ids = array.pieces.iter().map(|piece| piece.entry.id.as_str());
        let id = ids.filter(|id| text.starts_with(id)).max_by_key(|id| id.len());
        let (id, after) = text.split_at(id.map_or(0, str::len).max(first.len_utf8()));
        rest = after.trim_start_matches(|digit: char| digit.is_ascii_digit());
        let depth = after[..after.len() - rest.len()].parse().ok().filter(|&depth| depth > 0);
        let pieces = (0..array.pieces.len()).filter(|&index| array.pieces[index].entry.id == id);
        if pieces.clone().next().is_none() {
            let default =
                if settings.promo_choice.is_none() { ", which is QNRB by default," } else { "" };
            remarks
                .note(format!("promoChoice{default} has {}, but no piece has that id", quoted(id)));
        }
        for piece in pieces {
            choices.retain(|choice| choice.piece != piece);
            choices.push(PromoChoice {
                needs_captured: marks.contains('*'),
                avoids_last_rank: marks.contains('!'),
                depth: depth.unwrap_or(settings.promo_zone),
                ..plain(piece)
            });
        }
    }
    choices
}

fn by_choice(
    pawns: Vec<usize>,
    choices: &[PromoChoice],
    array: &StartArray,
    settings: &DiagramSettings,
    remarks: &mut Remarks,
) -> PromoRule {
    let (own, others): (Vec<_>, Vec<_>) =
        choices.iter().partition(|choice| choice.piece < settings.max_promote);
    let Some(depth) = others.first().map(|choice| choice.depth) else {
        let name = &array.pieces[pawns[0]].entry.name;
        let cause = format!("promoChoice gives the {name} nothing to become");
        remarks.refuse_if(own.is_empty(), cause + ": if no piece promotes, write promoZone=0");
        remarks.refuse_if(!own.is_empty() && settings.max_promote > 1, PROMOTING_CHOICE);
        return PromoRule::default();
    };
    let deferral = match own[..] {
        [] => Deferral::Nowhere,
        [stay] if pawns == [stay.piece] && !stay.needs_captured => match stay.avoids_last_rank {
            true => Deferral::BeforeLastRank,
            false => Deferral::Anywhere,
        },
        _ => {
            remarks.refuse(PROMOTING_CHOICE);
            Deferral::Anywhere
        }
    };
    let is_uniform = others.iter().all(|choice| choice.depth == depth && !choice.avoids_last_rank)
        && own.iter().all(|stay| stay.depth == settings.promo_zone)
        && (depth == settings.promo_zone || depth < settings.promo_zone && !own.is_empty());
    remarks.refuse_if(!is_uniform, "choices of promotion that differ from rank to rank");

    let mut limited = |choice: &&PromoChoice| {
        let limit = choice.needs_captured.then(|| stock(choice.piece, array, settings));
        let limit = remarks.or_refuse(limit.transpose())?;
        (limit != Some(0)).then_some((choice.piece, limit))
    };
    let choices = others.iter().filter_map(&mut limited).collect();
    let depth = depth.min(array.geometry.ranks());
    PromoRule { depth, pawns, choices, deferral, flips: Vec::new() }
}

/// How many of a piece each side has, on the board and in hand. Promotion only to a captured piece
/// is the same as promotion while the side has fewer than that on the board.
fn stock(index: usize, array: &StartArray, settings: &DiagramSettings) -> Result<u32, String> {
    let piece = &array.pieces[index];
    let [white, black] = Colour::BOTH.map(|side| piece.squares[side].count() + piece.in_hand[side]);
    let name = &piece.entry.name;
    match settings.holdings {
        _ if white != black => Err(format!(
            "promotion only to a captured {name}, of which the sides have different numbers"
        )),
        HoldingsType::Owner => Ok(white),
        HoldingsType::None if piece.in_hand == [0; 2] => Ok(white),
        _ => Err(format!("promotion that uses up a {name} from the hand")),
    }
}
