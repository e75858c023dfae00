//! The special rules in plain words.

use super::words::{clause, for_each_side, join_words, names, region};
use crate::board::{Colour, Kind};
use crate::variant::{Explosions, Passing, PseudoRoyals, ShakMate, SpecialRules, Variant};

pub fn sentences(variant: &Variant) -> Vec<String> {
    let has_a_king = variant.has_king.contains(&true);
    let SpecialRules {
        must_capture,
        bans_check,
        explosions,
        mutually_immune,
        pseudo_royals,
        passing,
        immune_hoppers,
        bikjang,
        bans_flight,
        king_leap,
        shak_mate,
        opposite_castling,
        castling_wins,
        // These have sentences elsewhere.
        counting: _,
        hands: _,
        piece_promotion: _,
        standing_promotion: _,
        declaration: _,
    } = variant.special;
    let mut rules = Vec::new();
    for kind in variant.kinds() {
        rules.extend(for_each_side(|colour| first_move(variant, colour, kind)));
    }
    rules.extend(king_leap.map(|rule| {
        let rook = names(variant, rule.rooks);
        format!("A king cannot leap out of check, and loses its leap when an enemy {rook} moves to its rank or file.")
    }));
    let name = |kind| &variant.piece(kind).name;
    rules.extend(mutually_immune.map(|kind| format!("One {} cannot capture another.", name(kind))));
    rules.extend(
        immune_hoppers
            .map(|kind| format!("One {} can neither hop nor capture another.", name(kind))),
    );
    let fixed_rules = [
        (must_capture, "A player who can capture must do so."),
        (bans_check && has_a_king, "No move may give check."),
        (bans_flight && has_a_king, "A king in check may move only to capture the checker."),
        (
            bikjang,
            "When the kings face on an open line, the player to move must part them, or pass and so end the game.",
        ),
        (opposite_castling, "The two sides may not castle on the same wing."),
    ];
    rules.extend(fixed_rules.into_iter().filter(|rule| rule.0).map(|rule| rule.1.into()));
    rules.extend(explosions.map(|rule| explosion(variant, &rule)));
    rules.extend(pseudo_royals.iter().flat_map(|rule| royalty(variant, rule)));
    rules.extend(for_each_side(|colour| match passing[colour] {
        Passing::Never => None,
        Passing::OnStalemate => Some("turn is passed when it has no move".into()),
        Passing::Always => Some("turn may be passed, unless it is in check".into()),
    }));
    if !passing.contains(&Passing::Never) {
        rules.push("Two passes in a row are a draw.".into());
    }
    rules.extend(for_each_side(|colour| winning_castling(castling_wins[colour])));
    rules.extend(shak_mate.map(|ShakMate { shak, knights }| {
        let (shak, knight) = (names(variant, shak), names(variant, knights));
        format!("A mate by the {knight} alone loses. Any other is a draw, unless a {shak} gave one of the unbroken series of checks that led to it.")
    }));
    rules
}

fn first_move(variant: &Variant, colour: Colour, kind: Kind) -> Option<String> {
    let piece = variant.piece(kind);
    let squares = piece.first_moves.as_ref()?.from[colour];
    let (name, place) = (&piece.name, region(variant.geometry, squares));
    (squares != 0).then(|| format!("{name} on {place} has its initial moves until it first moves"))
}

fn explosion(variant: &Variant, Explosions { pawns, immune }: &Explosions) -> String {
    let spared = clause(!pawns.is_empty(), format!(" but a {}", names(variant, *pawns)));
    let immune =
        clause(!immune.is_empty(), format!(" A {} always survives.", names(variant, *immune)));
    format!(
        "A capture also removes the capturing piece, and every piece{spared} on the squares around it.{immune}"
    )
}

fn royalty(variant: &Variant, rule: &PseudoRoyals) -> Vec<String> {
    let groups = rule.kinds.map(|kind| variant.piece(kind).name.clone());
    let groups = join_words(groups.chain(rule.of_all_pieces.then(|| "piece".into())), "or");
    let mut rules = vec![match rule.max_count {
        1 => format!("A side's last {groups} may not be left attacked."),
        most if most as usize >= variant.geometry.area() => {
            format!("No {groups} may be left attacked.")
        }
        most => format!("No {groups} may be left attacked while its side has at most {most}."),
    }];
    if rule.has_duple_check {
        rules.push("While a side has more, it is in check when all of them are attacked.".into());
    }
    if variant.special.explosions.is_some() {
        rules.push("Such a piece may not be blown up by its own side, so it is safe beside one of the enemy's.".into());
    }
    rules
}

fn winning_castling([queenside, kingside]: [bool; 2]) -> Option<String> {
    let wing = match (queenside, kingside) {
        (false, false) => return None,
        (true, true) => "",
        (true, false) => " queenside",
        (false, true) => " kingside",
    };
    Some(format!("win comes with castling{wing}, and its loss with losing that right"))
}
