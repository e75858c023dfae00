//! A definition's keys for promotion, holdings, royalty and the endings.

use super::castling;
use super::pieces::{EntryRole, ExportEntry, unpromoted_region};
use crate::board::{Bitboard, Colour, Geometry, KindSet, PerColour, Region};
use crate::position::Setup;
use crate::variant::{Baring, Promotion, Variant, Wdl};
use crate::workbench::interactive_diagram::remarks::{PROMOTING_CHOICE, Remarks};
use crate::workbench::interactive_diagram::settings::HoldingsType;

/// The `key=value` lines. A limit on promotion puts pieces in the hands of `entries`.
pub fn write(
    variant: &Variant,
    start: &Setup,
    entries: &mut [ExportEntry],
    remarks: &mut Remarks,
) -> Vec<String> {
    let mut lines = remarks.or_refuse(promotion(variant, entries)).unwrap_or_default();
    let holdings = match variant.special.hands {
        Some(hands) if hands.keeps_promotions => HoldingsType::CaptorPromoted,
        Some(_) => HoldingsType::Captor,
        None if lines.iter().any(|line| line.contains('*')) => HoldingsType::Owner,
        None => HoldingsType::None,
    };
    if holdings != HoldingsType::None {
        lines.push(format!("holdingsType={}", holdings as i32));
    }
    let royals = || (1..).zip(&*entries).filter(|(_, entry)| entry.role == EntryRole::Royal);
    lines.extend(royals().map(|(number, _)| format!("royal={number}")));
    if let Some(rule) = variant.special.pseudo_royals {
        let counts = Colour::BOTH.map(|side| {
            let counts = royals().map(|(_, entry)| entry.squares[side].count());
            Vec::from_iter(counts.filter(|&count| count > 0))
        });
        // Either a side must keep all its royal pieces, or they are of one kind and it must keep one.
        if counts.iter().flatten().all(|&count| count == rule.max_count) {
            lines.push("extinction=0".into());
        } else {
            let needs_one = rule.max_count == 1 && counts.iter().all(|side| side.len() == 1);
            remarks.refuse_if(!needs_one, "pieces that are royal only below a certain number");
            lines.push("extinction=3".into());
        }
    }
    let needs_flip =
        |entry: &ExportEntry| castling::terms(variant, start, entry.kind).is_ok_and(|it| it.1);
    let flags = [
        (entries.iter().any(needs_flip), "castleFlip=1"),
        (variant.endings.stalemate == Wdl::Loss, "stalemate=win"),
        (variant.endings.baring.is_some(), "baring=0"),
        (variant.endings.baring == Some(Baring::AtOnce), "baringAtOnce=1"),
    ];
    lines.extend(flags.into_iter().filter(|flag| flag.0).map(|flag| flag.1.into()));
    lines
}

fn promotion(variant: &Variant, entries: &mut [ExportEntry]) -> Result<Vec<String>, String> {
    let (geometry, [white, black]) = (variant.geometry, &variant.promotion);
    let promoters = entries.iter().filter(|entry| entry.role == EntryRole::Promoter);
    let promoters = KindSet::from_iter(promoters.map(|entry| entry.kind));
    let Some(first) = { promoters }.next() else { return Ok(vec!["promoZone=0".into()]) };
    let first_form = entries.iter().position(|entry| entry.role == EntryRole::Promoted);
    let river = promoters.filter_map(|kind| unpromoted_region(variant.piece(kind))).next();
    let flips = promoters.filter(|&kind| variant.special.promoted(kind).is_some()).count();

    let mut zone = [white.region, black.region];
    let choice = match (river, first_form) {
        (Some(near_side), Some(form)) if promoters.count() == 1 && flips == 0 => {
            zone = near_side.map(|region| geometry.everywhere() & !region);
            format!("promoChoice={}", entries[form].id)
        }
        (None, Some(form)) if flips == promoters.count() => format!("promoOffset={form}"),
        (None, None) => {
            let stays = match [white.forced, black.forced] {
                forced if forced == zone => String::new(),
                _ if promoters.count() > 1 => {
                    return Err("optional promotion of several kinds".into());
                }
                [0, 0] => variant.piece(first).letter.into(),
                forced if depth(geometry, forced) == Ok(1) => {
                    format!("!{}", variant.piece(first).letter)
                }
                _ => return Err("promotion that is forced on more than the last rank".into()),
            };
            format!("promoChoice={stays}{}", choices(variant, promoters, entries)?)
        }
        _ => return Err("two different ways to promote".into()),
    };
    let depth = depth(geometry, zone)?;
    Ok(vec![format!("promoZone={depth}"), format!("maxPromote={}", promoters.count()), choice])
}

/// The ranks of a zone that is each side's last ranks.
fn depth(geometry: Geometry, zone: PerColour<Region>) -> Result<usize, &'static str> {
    let depth = zone[0].count() as usize / geometry.files();
    let is_last_ranks = zone == Colour::BOTH.map(|side| geometry.last_ranks(side, depth));
    is_last_ranks.then_some(depth).ok_or("a promotion zone that is not each side's last ranks")
}

/// The ids of what pawns become. A limited piece is one that must be taken from the hand, where it
/// goes when it is captured.
fn choices(
    variant: &Variant,
    pawns: KindSet,
    entries: &mut [ExportEntry],
) -> Result<String, String> {
    let [white, black] = &variant.promotion;
    let sorted = |side: &Promotion| {
        let mut choices = side.choices.clone();
        choices.sort_unstable();
        choices
    };
    let has_drops = variant.special.hands.is_some();
    let promotes_as_written = |entry: &ExportEntry| {
        let is_pawn = |side: Colour| variant.promotion[side].pawns.contains(entry.kind);
        let has_it = |side: Colour| has_drops || entry.squares[side] != 0;
        !pawns.contains(entry.kind)
            || Colour::BOTH.into_iter().all(|side| is_pawn(side) || !has_it(side))
    };
    if sorted(white) != sorted(black) || !entries.iter().all(promotes_as_written) {
        return Err("promotion that differs between the sides".into());
    }
    let mut text = String::new();
    for &(kind, limit) in &white.choices {
        let entry = entries.iter_mut().find(|entry| entry.kind == kind);
        let entry = entry.expect("each choice of promotion has an entry");
        if pawns.contains(kind) {
            return Err(PROMOTING_CHOICE.into());
        }
        if limit != u32::MAX {
            let spare = entry.squares.map(|squares| limit.checked_sub(squares.count()));
            let ([Some(white), Some(black)], false) = (spare, has_drops) else {
                return Err(format!("the limit on promotion to the {}", variant.piece(kind).name));
            };
            entry.in_hand = [white as usize, black as usize];
            text.push('*');
        }
        text += &entry.id;
    }
    Some(text).filter(|text| !text.is_empty()).ok_or("pawns with nothing to become".into())
}
