//! A variant's rules in plain words.

use crate::board::{Bitboard, Colour, Geometry, Kind, KindSet, Piece, Region};
use crate::position::Setup;
use crate::variant::{Baring, Extinction, Mode, Variant, Wdl};

/// One sentence for each rule, the moves of the pieces aside. `array` is the opening position.
pub fn rules(variant: &Variant, array: &Setup) -> Vec<String> {
    let mut rules = vec![format!("{} moves first.", array.side)];
    for kind in variant.kinds() {
        rules.extend(for_each_side(|colour| confinement(variant, Piece::new(colour, kind))));
    }
    rules.extend(
        variant
            .kings_may_not_face
            .then(|| "The kings may not face each other on an open line.".into()),
    );
    rules.extend(for_each_side(|colour| promotion(variant, colour)));
    rules.extend(for_each_side(|colour| en_passant(variant, colour)));
    rules.extend(for_each_side(|colour| castling(variant, array, colour)));
    rules.extend(endings(variant, array));
    rules
}

/// A rule that is the same for both sides is told once.
fn for_each_side(rule: impl Fn(Colour) -> Option<String>) -> Vec<String> {
    match Colour::BOTH.map(rule) {
        [Some(white), Some(black)] if white == black => vec![format!("Each side's {white}.")],
        both => Colour::BOTH
            .into_iter()
            .zip(both)
            .filter_map(|(side, rule)| Some(format!("{side}'s {}.", rule?)))
            .collect(),
    }
}

fn listed(words: impl IntoIterator<Item = String>, conjunction: &str) -> String {
    match &words.into_iter().collect::<Vec<_>>()[..] {
        [] => "none".into(),
        [only] => only.clone(),
        [others @ .., last] => format!("{} {conjunction} {last}", others.join(", ")),
    }
}

fn names(variant: &Variant, kinds: KindSet) -> String {
    listed(kinds.map(|kind| variant.piece(kind).name.clone()), "or")
}

/// Whole ranks by their numbers, and else square by square.
pub fn region(geometry: Geometry, region: Region) -> String {
    let whole =
        |&rank: &usize| (0..geometry.files()).all(|file| region.contains(geometry.at(file, rank)));
    let ranks: Vec<usize> = (0..geometry.ranks()).filter(whole).collect();
    match ranks[..] {
        _ if ranks.len() * geometry.files() != region.count() as usize || region == 0 => {
            listed(region.squares().map(|square| geometry.name(square)), "and")
        }
        [only] => format!("rank {}", only + 1),
        [first, .., last] if last - first + 1 == ranks.len() => {
            format!("ranks {} to {}", first + 1, last + 1)
        }
        _ => format!("ranks {}", listed(ranks.iter().map(|rank| (rank + 1).to_string()), "and")),
    }
}

fn confinement(variant: &Variant, piece: Piece) -> Option<String> {
    let (zone, name) = (variant.zone(piece), &variant.piece(piece.kind()).name);
    (zone != variant.geometry.everywhere())
        .then(|| format!("{name} must stay on {}", region(variant.geometry, zone)))
}

fn promotion(variant: &Variant, colour: Colour) -> Option<String> {
    let (promotion, geometry) = (&variant.promotion[colour], variant.geometry);
    let choice = |&(kind, limit): &(Kind, u32)| match limit {
        u32::MAX => variant.piece(kind).name.clone(),
        _ => format!("{} (while it has fewer than {limit})", variant.piece(kind).name),
    };
    let last_rank = geometry.last_rank(colour);
    let place = if promotion.region == last_rank {
        "the last rank".into()
    } else {
        region(geometry, promotion.region)
    };
    let (verb, proviso) = match promotion.forced {
        forced if forced == promotion.region => ("promotes", String::new()),
        0 => ("may promote", String::new()),
        forced => ("may promote", format!(", and must on {}", region(geometry, forced))),
    };
    let (pawns, choices) =
        (names(variant, promotion.pawns), listed(promotion.choices.iter().map(choice), "or"));
    (!promotion.pawns.is_empty() && promotion.region != 0)
        .then(|| format!("{pawns} {verb} on {place}{proviso}, to {choices}"))
}

fn en_passant(variant: &Variant, colour: Colour) -> Option<String> {
    let paths = |colour: Colour, kind| {
        let move_rules = variant
            .piece(kind)
            .move_rules
            .iter()
            .filter(move |move_rule| move_rule.from[colour] != 0);
        move_rules.flat_map(|move_rule| move_rule.paths.iter())
    };
    let can_be_taken = variant
        .kinds()
        .any(|kind| paths(!colour, kind).any(|path| path.initial && !path.via.is_empty()));
    let captures =
        |&kind: &Kind| paths(colour, kind).any(|path| path.mode.allows(Mode::EN_PASSANT));
    let (captors, squares) =
        (variant.kinds().filter(captures).collect::<KindSet>(), variant.en_passant_region[colour]);
    let is_anywhere = squares == variant.geometry.everywhere();
    let place = if is_anywhere {
        String::new()
    } else {
        format!(" on {}", region(variant.geometry, squares))
    };
    (can_be_taken && !captors.is_empty() && squares != 0)
        .then(|| format!("{} may capture en passant{place}", names(variant, captors)))
}

fn castling(variant: &Variant, array: &Setup, colour: Colour) -> Option<String> {
    let castling = variant.castling.as_ref()?;
    array.pieces.iter().find(|(piece, square)| {
        piece.colour() == colour && array.castling_partners.contains(*square)
    })?;
    let [left, right] =
        [castling.queenside_file, castling.kingside_file].map(Geometry::file_letter);
    let (king, partners) =
        (&variant.piece(Kind::KING).name, names(variant, castling.partners[colour]));
    Some(format!(
        "{king} may castle with its {partners}, and lands on the {left}-file or the {right}-file"
    ))
}

fn outcome(verdict: Wdl) -> &'static str {
    match verdict {
        Wdl::Win => "wins",
        Wdl::Draw => "draws",
        Wdl::Loss => "loses",
    }
}

fn endings(variant: &Variant, array: &Setup) -> Vec<String> {
    let endings = &variant.endings;
    let (mated, stalemated) = (outcome(endings.checkmate), outcome(endings.stalemate));
    let mut rules = vec![format!(
        "A player who is checkmated {mated}, and one who is stalemated {stalemated}."
    )];
    rules.extend(endings.baring.map(|baring| {
        let proviso =
            if baring == Baring::AtOnce { "" } else { ", unless it can bare the other at once" };
        format!("A king that has lost all its pieces loses{proviso}.")
    }));
    rules.extend(endings.extinction.map(|rule| extinction(variant, &rule)));
    rules.extend(for_each_side(|colour| goal(variant, colour)));
    let checks = |colour: Colour| format!("win comes with {} checks", array.checks_left[colour]);
    rules.extend(for_each_side(|colour| endings.counts_checks.then(|| checks(colour))));
    rules.extend(endings.n_fold_rule.map(|times| match endings.n_fold_value.map(outcome) {
        ["draws", _] => format!("A position that occurs {times} times is a draw."),
        [white, black] if white == black => {
            format!("When a position occurs {times} times, the player to move {white}.")
        }
        [white, _] => format!("When a position occurs {times} times, White {white}."),
    }));
    rules.extend(
        endings
            .perpetual_check_loses
            .then(|| "A player who repeats by checking on every move loses.".into()),
    );
    rules.extend(
        endings.chasing_loses.then(|| "A player who repeats by chasing one piece loses.".into()),
    );
    rules.extend(endings.n_move_rule.map(|moves| {
        let kinds: KindSet = endings.zeroing_kinds.into_iter().flatten().collect();
        let advance = if kinds.is_empty() {
            String::new()
        } else {
            format!(" or advance of a {}", names(variant, kinds))
        };
        format!("{moves} moves by each side with no capture{advance} are a draw.")
    }));
    rules
}

fn extinction(variant: &Variant, rule: &Extinction) -> String {
    let names = rule.kinds.map(|kind| variant.piece(kind).name.clone());
    let count = if rule.count == 0 { "no".into() } else { format!("no more than {}", rule.count) };
    let groups = names.chain(rule.of_all_pieces.then(|| "of all its pieces".into()));
    let groups = listed(groups.map(|group| format!("{count} {group}")), "or");
    let proviso = match (rule.opponent_count, rule.allows_reply) {
        (0, false) => String::new(),
        (count, false) => format!(", if the other has {count} or more"),
        (count, true) => format!(", if the other still has {count} or more after its reply"),
    };
    format!("A side that has {groups} left {}{proviso}.", outcome(rule.result))
}

fn goal(variant: &Variant, colour: Colour) -> Option<String> {
    let goal = variant.endings.goal.map(|goals| goals[colour]).filter(|goal| goal.region != 0)?;
    let is_any = goal.kinds.count() == variant.pieces.len();
    let runner = if is_any { "piece".into() } else { names(variant, goal.kinds) };
    let provisos = [
        (goal.count > 1).then(|| format!(", when {} stand there", goal.count)),
        goal.is_met_when_full.then(|| " or every square is occupied".into()),
        goal.must_be_safe.then(|| ", if it cannot be taken there".into()),
        goal.allows_reply.then(|| ", after the other side's reply".into()),
    ];
    let provisos: String = provisos.into_iter().flatten().collect();
    Some(format!(
        "win comes with a {runner} in the goal, which is {}{provisos}",
        region(variant.geometry, goal.region)
    ))
}
