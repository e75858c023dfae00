//! The ways in which a game ends, in plain words.

use super::words::{clause, counted, for_each_side, join_words, names, region};
use crate::board::{Colour, KindSet};
use crate::position::Setup;
use crate::variant::{Baring, Counting, Extinction, MaterialCounting, PiecesHonour, Variant, Wdl};

fn result_verb(wdl: Wdl) -> &'static str {
    match wdl {
        Wdl::Win => "wins",
        Wdl::Draw => "draws",
        Wdl::Loss => "loses",
    }
}

pub fn sentences(variant: &Variant, start: &Setup) -> Vec<String> {
    let endings = &variant.endings;
    let mut rules = vec![without_moves(variant)];
    rules.extend(endings.baring.map(|baring| {
        let condition = clause(baring != Baring::AtOnce, ", unless it can bare the other at once");
        format!("A king that has lost all its pieces loses{condition}.")
    }));
    rules.extend(endings.extinction.map(|rule| extinction(variant, &rule)));
    rules.extend(for_each_side(|colour| goal(variant, colour)));
    let checks = |colour: Colour| {
        format!("win comes with {}", counted(start.checks_left[colour].into(), "check"))
    };
    let counts_checks = |colour: Colour| endings.counts_checks && variant.has_king[!colour];
    rules.extend(for_each_side(|colour| counts_checks(colour).then(|| checks(colour))));
    rules.extend(endings.n_fold_rule.map(|times| match endings.n_fold_value.map(result_verb) {
        ["draws", _] => format!("A position that occurs {times} times is a draw."),
        [white, black] if white == black => {
            format!("When a position occurs {times} times, the player to move {white}.")
        }
        [white, _] => format!("When a position occurs {times} times, White {white}."),
    }));
    if endings.perpetual_check_loses {
        rules.push("A player who repeats by checking on every move loses.".into());
    }
    if endings.chasing_loses {
        rules.push("A player who repeats by chasing one piece loses.".into());
    }
    if endings.move_repetition_loses {
        rules.push("A player loses who moves one attacking piece to and fro until it comes to a square for the third time, unless it captured or answered a check.".into());
    }
    rules.extend(endings.n_move_rule.map(|moves| {
        let kinds: KindSet = endings.zeroing_kinds.into_iter().flatten().collect();
        let advance =
            clause(!kinds.is_empty(), format!(" or advance of a {}", names(variant, kinds)));
        format!("{moves} moves by each side with no capture{advance} are a draw.")
    }));
    rules.extend(variant.special.counting.iter().flat_map(|rule| counting(variant, rule)));
    rules.extend(endings.material_counting.map(|rule| points(variant, &rule)));
    rules
}

fn extinction(variant: &Variant, rule: &Extinction) -> String {
    let names = rule.kinds.map(|kind| variant.piece(kind).name.as_str());
    let group = |name| match rule.count {
        0 => format!("no {name}"),
        count => format!("no more than {}", counted(count, name)),
    };
    let groups = join_words(names.chain(rule.of_all_pieces.then_some("piece")).map(group), "or");
    let condition = match (rule.opponent_count, rule.allows_reply) {
        (0, false) => String::new(),
        (count, false) => format!(", if the other has {count} or more"),
        (count, true) => format!(", if the other still has {count} or more after its reply"),
    };
    format!("A side that has {groups} left {}{condition}.", result_verb(rule.result))
}

fn goal(variant: &Variant, colour: Colour) -> Option<String> {
    let goal = variant.endings.goal.map(|goals| goals[colour]).filter(|goal| goal.region != 0)?;
    let is_any = goal.kinds.count() == variant.kinds().count();
    let pieces = if is_any { "piece".into() } else { names(variant, goal.kinds) };
    let conditions = [
        clause(goal.count > 1, format!(", when {} stand there", goal.count)),
        clause(goal.is_met_when_full, " or every square is occupied"),
        clause(goal.must_be_safe, ", if it cannot be taken there"),
        clause(goal.allows_reply, ", after the other side's reply"),
    ];
    let (squares, conditions) = (region(variant.geometry, goal.region), conditions.concat());
    Some(format!("win comes with a {pieces} in the goal, which is {squares}{conditions}"))
}

fn without_moves(variant: &Variant) -> String {
    let endings = &variant.endings;
    let [mated, stalemated] = [endings.checkmate, endings.stalemate].map(result_verb);
    let by_pieces = clause(
        endings.stalemate_counts_pieces,
        " with fewer pieces than the other, has the opposite result with more, and else draws",
    );
    let has_royals = variant.has_king.contains(&true) || variant.special.pseudo_royals.is_some();
    match has_royals && !variant.special.bans_check {
        true => format!(
            "A player who is checkmated {mated}, and one who is stalemated {stalemated}{by_pieces}."
        ),
        false => format!("A player who has no move {stalemated}{by_pieces}."),
    }
}

fn counting(variant: &Variant, rule: &Counting) -> Vec<String> {
    let limit = |PiecesHonour { kinds, count, moves }| {
        format!("{moves} against {}", counted(count, &names(variant, kinds)))
    };
    let limits = rule.pieces_honour.into_iter().flatten().map(limit);
    let otherwise = rule.boards_honour.map(|moves| format!("{moves} against less"));
    let limits = join_words(limits.chain(otherwise), "and");
    let start = clause(rule.starts_from_pieces, ", from the number of pieces on the board");
    let bare = format!(
        "Once no pawn is left, a bare king counts its moves{start}, and draws when the count passes {limits}."
    );
    let others = rule.boards_honour.map(|moves| {
        let when = clause(!rule.allows_pawns, " when no pawn is left");
        let few = rule.max_pieces.map(|most| format!(" with at most {most} pieces"));
        let few = few.unwrap_or_default();
        format!("Any other side{few} counts{when}, and draws after {moves} moves.")
    });
    [bare].into_iter().chain(others).collect()
}

fn points(variant: &Variant, rule: &MaterialCounting) -> String {
    let stalemate = clause(variant.endings.stalemate == Wdl::Draw, "stalemate, ");
    let draws = format!("A draw by {stalemate}repetition, passes or a limit of moves");
    let favoured = rule.favoured();
    let valued = variant.kinds().filter(|&kind| rule.points[kind] > 0);
    let values = Vec::from_iter(
        valued.map(|kind| format!("{} {}", variant.piece(kind).name, rule.points[kind])),
    );
    if values.is_empty() {
        return format!("{draws} is a win for {favoured}.");
    }
    let komi = f64::from(rule.komi.abs()) / 2.0;
    let komi = clause(rule.komi != 0, format!(", with {komi} more for {favoured}"));
    format!("{draws} is decided on points: {}{komi}.", join_words(values, "and"))
}
