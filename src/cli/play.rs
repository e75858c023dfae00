//! `menagerie play`

use std::io::{self, BufRead, Write};
use std::time::Duration;

use anyhow::Result;
use clap::ValueEnum;

use super::evaluation::EvaluationArgs;
use super::start::StartArgs;
use crate::board::Colour;
use crate::engine::AnyGame;
use crate::eval::Score;
use crate::notation::{Dialect, diagram};
use crate::position::Move;
use crate::search::{Limits, Request, Searcher, Skill};
use crate::variant::Library;

const HELP: &str = "\
Type a move as coordinates (e2e4, b7b8q) or in SAN (Nf3, exd5, O-O), or one of:
  moves   list the legal moves
  undo    take back your last move
  board   show the board again
  fen     show the position as a FEN
  help    show this text
  quit    leave the game";

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    start: StartArgs,
    /// Let the engine play both sides to the end
    #[arg(long)]
    watch: bool,
    /// The side that you play [default: the one to move]
    #[arg(long, conflicts_with = "watch")]
    side: Option<Side>,
    /// The engine's time for each move [default: 1000, or 100 with --watch]
    #[arg(long, value_name = "MS")]
    move_time: Option<u64>,
    /// How well the engine plays, from 0 for a beginner to 20
    #[arg(long, value_name = "LEVEL", default_value_t = Skill::FULL.0)]
    #[arg(value_parser = clap::value_parser!(u8).range(..=i64::from(Skill::FULL.0)))]
    skill: u8,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

pub fn run(arguments: &Arguments, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = arguments.evaluation.compiled(library, &arguments.start.variant)?;
    let game = arguments.start.game_of(&compiled)?;
    writeln!(out, "Evaluation: {}", compiled.evaluation())?;
    let side = arguments.side.map_or(game.side_to_move(), |side| Colour::BOTH[side as usize]);
    let move_time = Duration::from_millis(arguments.move_time.unwrap_or(if arguments.watch {
        100
    } else {
        1000
    }));
    let limits = Limits { move_time: Some(move_time), ..Limits::default() };
    let mut terminal = TerminalGame {
        game,
        human: (!arguments.watch).then_some(side),
        searcher: Searcher::default(),
        request: Request { skill: Skill(arguments.skill), ..limits.into() },
        out,
    };
    terminal.play(&mut io::stdin().lock())
}

/// A game in the terminal.
struct TerminalGame<'a, W> {
    game: AnyGame,
    human: Option<Colour>,
    searcher: Searcher,
    request: Request,
    out: &'a mut W,
}

impl<W: Write> TerminalGame<'_, W> {
    fn play(&mut self, input: &mut impl BufRead) -> Result<()> {
        let variant = self.game.variant();
        writeln!(
            self.out,
            "{}\n{}. Capitals are White's.",
            variant.description,
            diagram::legend(variant)
        )?;
        if self.human.is_some() {
            writeln!(self.out, "Type `help` for the commands.")?;
        }
        self.show_board()?;
        loop {
            if let Some(outcome) = self.game.outcome() {
                writeln!(
                    self.out,
                    "{} {}",
                    outcome.result(),
                    outcome.describe(self.game.variant(), Dialect::default())
                )?;
                return Ok(());
            }
            if self.human != Some(self.game.side_to_move()) {
                self.engine_moves()?;
                continue;
            }
            write!(
                self.out,
                "{} to move{}> ",
                self.game.side_to_move(),
                if self.game.in_check() { ", in check" } else { "" }
            )?;
            self.out.flush()?;
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line)? == 0 {
                return Ok(writeln!(self.out)?);
            }
            match String::from_utf8_lossy(&line).trim() {
                "quit" | "exit" => return Ok(()),
                command => self.obey(command)?,
            }
        }
    }

    fn obey(&mut self, command: &str) -> io::Result<()> {
        match command {
            "" => Ok(()),
            "help" => writeln!(self.out, "{HELP}"),
            "board" => self.show_board(),
            "fen" => writeln!(self.out, "{}", self.game.fen()),
            "moves" => {
                let mut moves: Vec<_> = self
                    .game
                    .legal_moves()
                    .iter()
                    .map(|&mv| self.game.san(Dialect::default(), mv))
                    .collect();
                moves.sort();
                moves.chunks(12).try_for_each(|row| writeln!(self.out, "{}", row.join(" ")))
            }
            "undo" if self.game.plies() < 2 => writeln!(self.out, "You have no move to take back."),
            "undo" => {
                self.game.undo();
                self.game.undo();
                self.show_board()
            }
            text => match self.game.read_move(Dialect::default(), text) {
                Ok(mv) => self.make(mv, None),
                Err(error) => writeln!(self.out, "{error}. Type `moves` or `help`."),
            },
        }
    }

    fn engine_moves(&mut self) -> io::Result<()> {
        let conclusion = self.game.think(&mut self.searcher, self.request.clone());
        self.make(
            conclusion.best_move().expect("a game that is not over has a move"),
            conclusion.score,
        )
    }

    /// Plays and shows a move, with the mover's score turned to White's point of view.
    fn make(&mut self, mv: Move, score: Option<Score>) -> io::Result<()> {
        let (side, dialect) = (self.game.side_to_move(), Dialect::default());
        let opinion =
            score.map(|score| [score, -score][side]).map_or_else(String::new, |score| match score
                .moves_to_mate()
            {
                Some(moves) => {
                    format!("  {} wins in {}", Colour::BOTH[usize::from(moves < 0)], moves.abs())
                }
                None => format!("  {:+.2}", f64::from(score.0) / 100.0),
            });
        let (number, dots) = (self.game.setup().fullmove_number, [".", "..."][side]);
        writeln!(
            self.out,
            "{number}{dots} {} ({}){opinion}",
            self.game.san(dialect, mv),
            self.game.coordinates(dialect, mv)
        )?;
        self.game.play(mv);
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        let viewer = self.human.unwrap_or(Colour::White);
        writeln!(self.out, "\n{}\n", diagram::draw(self.game.variant(), &self.game.setup(), viewer))
    }
}
