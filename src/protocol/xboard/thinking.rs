//! Thinking output: its lines, and when they are shown.

use std::sync::{Arc, Mutex, MutexGuard};

use crate::engine::AnyGame;
use crate::notation::Dialect;
use crate::protocol::output::Output;
use crate::search::{Bound, SearchInfo};

/// In thinking output, mate in N moves is this score plus N.
pub const XBOARD_MATE: i32 = 100_000;

/// Clones share their state, so that commands reach a search that is running.
#[derive(Clone)]
pub struct ThinkingOutput {
    out: Output,
    state: Arc<Mutex<ThinkingState>>,
}

#[derive(Default)]
struct ThinkingState {
    /// Whether to show the thinking on the engine's own moves.
    post: bool,
    /// While the engine ponders, the lines of the last iteration. A ponder hit shows them, since
    /// the search may have no more to say.
    held: Option<Vec<Vec<String>>>,
}

impl ThinkingOutput {
    pub fn new(out: Output) -> ThinkingOutput {
        ThinkingOutput { out, state: Arc::default() }
    }

    fn state(&self) -> MutexGuard<'_, ThinkingState> {
        self.state.lock().expect("no search has panicked")
    }

    pub fn set_post(&self, post: bool) {
        self.state().post = post;
    }

    /// The reporter for a search that is about to start.
    pub fn reporter(
        &self,
        is_analysis: bool,
        ponders: bool,
    ) -> impl FnMut(&AnyGame, &SearchInfo) + use<> {
        self.state().held = ponders.then(Vec::new);
        let output = self.clone();
        move |game, info| match &mut *output.state() {
            ThinkingState { held: Some(held), .. } => {
                held.truncate(info.multipv - 1);
                held.push(fields(game, info));
            }
            state if state.post || is_analysis => output.out.tabbed_line(&fields(game, info)),
            _ => {}
        }
    }

    pub fn on_ponder_hit(&self) {
        let mut state = self.state();
        let held = state.held.take().filter(|_| state.post).unwrap_or_default();
        held.iter().for_each(|fields| self.out.tabbed_line(fields));
    }
}

/// One line, in two fields if it has the protocol's optional figures, which end with a tab.
fn fields(game: &AnyGame, info: &SearchInfo) -> Vec<String> {
    let mate = info.score.moves_to_mate().map(|moves| moves + XBOARD_MATE * moves.signum());
    let score = mate.unwrap_or(info.score.0);
    let pv = game.line(Dialect::XBOARD, &info.pv).join(" ");
    // The mark stands apart, since some GUIs would take it for a part of the last move.
    let mark = match info.bound {
        Bound::Exact => "",
        Bound::Lower => " !",
        Bound::Upper => " ?",
    };
    let SearchInfo { depth, seldepth, nodes, tbhits, .. } = info;
    let figures = format!("{depth} {score} {} {nodes}", info.elapsed.as_millis() / 10);
    match tbhits {
        0 => vec![format!("{figures} {pv}{mark}")],
        _ => vec![format!("{figures} {seldepth} {} {tbhits}", info.nodes_per_second()), pv + mark],
    }
}
