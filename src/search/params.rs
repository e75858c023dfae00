//! The search's tunable parameters. Margins that go through `Worker::margin` are in centipawns as
//! for chess, and are scaled to each variant's piece values.

use super::tunable::tunables;

/// With this many pieces or fewer, a side gets no lazy evaluation, and is checked for stalemate
/// where that decides the game.
pub const FEW_PIECES: u32 = 4;
/// The most root noise either way, when a request asks for varied play.
pub const ROOT_NOISE: i32 = 12;

tunables! {
    /// The first depth that uses an aspiration window.
    aspiration_depth = 4 in 2..=8;
    /// Half the aspiration window's initial width.
    aspiration_window = 14 in 5..=60;
    /// The most plies that fail highs take off the root's depth, at one ply each.
    aspiration_reduction = 3 in 0..=5;

    /// The greatest depth for lazy evaluation.
    lazy_eval_depth = 3 in 0..=4;
    /// The error that a lazy evaluation is assumed to stay within.
    lazy_eval_margin = 60 in 20..=400;
    /// The value of having the move, which lazy evaluation hands to the other side at each ply.
    tempo = 15 in 0..=40;

    /// The greatest depth for reverse futility pruning.
    rfp_depth = 7 in 3..=12;
    /// The reverse futility margin for each ply of depth.
    rfp_margin = 66 in 30..=200;
    /// Taken off that margin when the static evaluation is improving.
    rfp_improving = 76 in 0..=160;
    /// The percentage of the static evaluation's correction that is added to that margin.
    rfp_correction_percent = 50 in 0..=200;
    /// The greatest depth for razoring.
    razoring_depth = 3 in 1..=6;
    /// The razoring margin at depth 0.
    razoring_base = 225 in 100..=600;
    /// The razoring margin's factor of depth squared.
    razoring_margin = 169 in 50..=400;
    /// The least reduction of the search after a null move, in plies.
    nmp_reduction = 3 in 2..=5;
    /// The depth that adds a ply to the null move reduction.
    nmp_depth_divisor = 3 in 2..=6;
    /// The lead over beta that adds a ply to the null move reduction, up to three.
    nmp_eval_divisor = 217 in 80..=400;

    /// The moves before late move pruning begins, at depth 0. It is half as many if not improving.
    lmp_base = 4 in 1..=10;
    /// The percentage of depth squared that is added to those moves.
    lmp_depth_percent = 101 in 40..=200;
    /// The greatest depth for futility pruning.
    futility_depth = 7 in 3..=12;
    /// The futility margin at depth 0.
    futility_base = 83 in 20..=250;
    /// The futility margin for each ply of depth.
    futility_margin = 87 in 30..=200;
    /// A quiet move is pruned if its history is below minus this, times the depth.
    history_pruning_margin = 3828 in 1000..=12000;
    /// SEE pruning lets a quiet move lose this much, times depth squared.
    see_quiet_margin = 24 in 5..=60;
    /// SEE pruning lets a capture or a check lose this much, times the depth.
    see_noisy_margin = 105 in 30..=200;

    /// What delta pruning allows a capture to gain besides its victim.
    delta_margin = 172 in 50..=400;
    /// What the quiescence search allows an even exchange to gain.
    exchange_margin = 120 in 20..=300;
    /// The captures that the quiescence search tries at a node, besides recaptures.
    qsearch_moves = 2 in 1..=8;
    /// The plies beyond the root depth from which the quiescence search tries only recaptures.
    qsearch_recapture_plies = 8 in 4..=20;

    /// The reduction of every late move. It and the other LMR terms are in hundredths of a ply.
    lmr_base = 83 in 0..=150;
    /// The reduction's factor of ln(depth) times ln(move count).
    lmr_log_factor = 41 in 20..=70;
    /// The history score that cancels one ply of reduction.
    lmr_history_divisor = 8424 in 3000..=20000;
    /// Added to the reduction at a cut node, where the cutoff should have come from an early move.
    lmr_cut_node = 136 in 0..=250;
    /// Added to the reduction when the static evaluation is not improving.
    lmr_not_improving = 47 in 0..=150;
    /// Taken off the reduction in a position that has been on the principal variation.
    lmr_tt_pv = 84 in 0..=200;
    /// Taken off the reduction of a check.
    lmr_check = 92 in 0..=200;
    /// Taken off the reduction of a capture or promotion.
    lmr_noisy = 114 in 0..=250;
    /// Added to the reduction when the TT move is a capture.
    lmr_tt_capture = 90 in 0..=200;
    /// Added to the reduction when the TT score does not beat alpha.
    lmr_tt_fails_low = 50 in 0..=150;
    /// Taken off the reduction when the TT entry is as deep as the node.
    lmr_tt_deep = 60 in 0..=150;
    /// Added to every reduction, to offset what the correction takes off.
    lmr_correction_offset = 20 in 0..=100;
    /// The most that the size of the static evaluation's correction takes off the reduction.
    lmr_max_correction = 120 in 0..=300;
    /// The lead over the best score with which a reduced move is searched again a ply deeper.
    lmr_deeper_margin = 57 in 20..=150;
    /// The lead below which it is searched again a ply shallower.
    lmr_shallower_margin = 8 in 0..=20;
    /// The greatest depth at which a move that raises alpha takes a ply off the later moves.
    alpha_reduction_depth = 12 in 4..=20;
    /// The least depth for internal iterative reduction.
    iir_depth = 4 in 2..=8;

    /// The least depth for singular extensions.
    singular_depth = 6 in 4..=10;
    /// How far the other moves must fall short of the TT score: tenths of a centipawn for each ply.
    singular_margin = 17 in 5..=40;
    /// How much further they must fall short for a double extension.
    double_extension_margin = 23 in 5..=80;

    /// What a check adds to a quiet move's ordering score.
    check_bonus = 8964 in 0..=30000;
    /// What it adds to leave the attack of a cheaper piece.
    threat_escape_bonus = 11715 in 0..=30000;
    /// What it takes off to move into one.
    threat_enter_malus = 12043 in 0..=40000;
    /// The correction history bonus, as a percentage of the evaluation's error times the depth.
    correction_rate = 33 in 5..=60;
    /// Turns the sum of the correction history entries into centipawns.
    correction_divisor = 19 in 8..=40;
    /// The history bonus for each ply of depth.
    history_bonus = 241 in 50..=600;
    /// The history malus for each ply of depth.
    history_malus = 178 in 50..=600;
    /// The largest history bonus or malus.
    max_history_bonus = 1510 in 500..=4000;
    /// A cutoff by more than this counts as one a ply deeper.
    large_cutoff_margin = 46 in 10..=200;
    /// The percentage of a history bonus that the move before a fail low gets, for each surprise.
    prior_move_percent = 76 in 0..=250;
    /// That move is a surprise if its place in the move order is later than this.
    prior_move_count = 6 in 1..=16;
    /// The fail low is a surprise if it is this far below the static evaluation.
    prior_move_margin = 92 in 10..=200;

    /// The most moves that the remaining time is divided among.
    move_horizon = 23 in 10..=50;
    /// The soft time limit, as a percentage of one move's share of the clock.
    soft_time_percent = 80 in 30..=120;
    /// The hard time limit, as a percentage of one move's share of the clock.
    hard_time_percent = 338 in 150..=600;
    /// The soft limit is scaled to this percentage when the best move has just changed.
    unstable_time_percent = 133 in 100..=250;
    /// That percentage falls by this for each iteration that the best move has stayed, up to six.
    stability_percent = 11 in 0..=15;
    /// The soft limit is scaled to this percentage, less the best move's percentage of the nodes.
    effort_percent = 161 in 120..=250;
    /// The fall in the score that adds half to the soft limit. A greater fall adds no more.
    falling_eval_margin = 55 in 20..=200;
}
