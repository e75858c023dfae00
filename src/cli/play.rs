//! `menagerie play`

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use fastrand::Rng;

use super::evaluation::EvaluationArgs;
use super::judge::{DECLARATION, declare, describe_outcome, describe_turn, read_typed_move};
use super::start::StartArgs;
use crate::board::Colour;
use crate::engine::{AnyGame, CompiledVariant};
use crate::eval::Score;
use crate::game::DeclarationRule;
use crate::notation::{Dialect, MoveNotation, diagram};
use crate::position::Move;
use crate::search::{Limits, Request, SearchResult, Searcher, Skill};
use crate::tablebase::{Tablebases, TbFolder};
use crate::variant::Library;

const HELP: &str = "\
Type a move as coordinates (e2e4, b7b8q) or in SAN (Nf3, exd5, O-O), or one of:
  moves   list the legal moves
  win     declare a win with an entering king, in shogi
  undo    take back your last move
  board   show the board again
  fen     show the position as a FEN
  help    show this text
  quit    leave the game
A drop is N@f3, promotion as in shogi is b2h8+, and gating is g1f3h.
In the xiangqi games a move may also be in WXF notation (C2=5), Chinese or ICCS (h2-e2).";

#[derive(Clone, Copy, ValueEnum)]
enum Side {
    White,
    Black,
}

#[derive(clap::Args)]
pub struct PlayArgs {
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
    /// How moves are shown. All but SAN are for the xiangqi games
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    notation: MoveNotation,
    /// Play endgames from the tables in this folder
    #[arg(long, value_name = "DIR")]
    tablebases: Option<PathBuf>,
    #[command(flatten)]
    evaluation: EvaluationArgs,
}

pub fn run(args: &PlayArgs, library: &Library, out: &mut impl Write) -> Result<()> {
    let compiled = args.evaluation.compiled(library, &args.start.variant)?;
    args.notation.ensure_suits(compiled.variant())?;
    let game = match args.start.fen {
        Some(_) => args.start.game_of(library, &compiled)?,
        None => compiled.random_start(&mut Rng::new()),
    };
    let tablebases = args.tablebases.as_deref().map(|folder| open_tables(&compiled, folder));
    let tablebases = tablebases.transpose()?.map(Arc::new);
    writeln!(out, "Evaluation: {}", compiled.evaluation_name())?;
    if let Some(tables) = &tablebases {
        writeln!(out, "Endgame tables: {}", tables.count())?;
    }
    let side = args.side.map_or(game.side_to_move(), |side| Colour::BOTH[side as usize]);
    let default_millis = if args.watch { 100 } else { 1000 };
    let move_time = Duration::from_millis(args.move_time.unwrap_or(default_millis));
    let declaration = Some(DeclarationRule::default());
    let mut terminal = TerminalGame {
        game,
        human: (!args.watch).then_some(side),
        notation: args.notation,
        searcher: Searcher::default(),
        request: Request {
            skill: Skill(args.skill),
            declaration,
            tablebases,
            solves_endgames: true,
            ..Limits::move_time(move_time).into()
        },
        out,
    };
    terminal.play(&mut io::stdin().lock())
}

/// The game's tables in `folder`, which must have some, and no damaged file.
fn open_tables(compiled: &CompiledVariant, folder: &Path) -> Result<Tablebases> {
    let rules = compiled.tb_rules()?;
    let (files, damaged) = TbFolder::open([folder.to_owned()])?;
    damaged.into_iter().try_for_each(Err)?;
    let (tables, foreign) = files.tables_for(&rules);
    for error in foreign {
        writeln!(io::stderr(), "Warning: {error}")?;
    }
    ensure!(tables.count() > 0, "{} has no table for {}", folder.display(), rules.variant.name);
    Ok(tables)
}

/// A game in the terminal.
struct TerminalGame<'a, W> {
    game: AnyGame,
    human: Option<Colour>,
    notation: MoveNotation,
    searcher: Searcher,
    request: Request,
    out: &'a mut W,
}

impl<W: Write> TerminalGame<'_, W> {
    fn play(&mut self, input: &mut impl BufRead) -> Result<()> {
        let variant = self.game.variant();
        let legend = diagram::legend(variant);
        writeln!(self.out, "{}\n{legend}. Capitals are White's.", variant.description)?;
        if self.human.is_some() {
            writeln!(self.out, "Type `help` for the commands.")?;
        }
        self.show_board()?;
        let mut has_declared = false;
        loop {
            let is_engines_turn = self.human != Some(self.game.side_to_move());
            let declared = declare(&self.game).ok().filter(|_| is_engines_turn || has_declared);
            if let Some(outcome) = self.game.outcome().or(declared) {
                return Ok(writeln!(self.out, "{}", describe_outcome(&self.game, &outcome))?);
            }
            if is_engines_turn {
                self.play_engine_move()?;
                continue;
            }
            write!(self.out, "{}> ", describe_turn(&self.game))?;
            self.out.flush()?;
            let mut line = Vec::new();
            if input.read_until(b'\n', &mut line)? == 0 {
                return Ok(writeln!(self.out)?);
            }
            match String::from_utf8_lossy(&line).trim() {
                "quit" | "exit" => return Ok(()),
                DECLARATION => match declare(&self.game) {
                    Ok(_) => has_declared = true,
                    Err(error) => writeln!(self.out, "{error}.")?,
                },
                command => self.execute(command)?,
            }
        }
    }

    fn execute(&mut self, command: &str) -> io::Result<()> {
        match command {
            "" => Ok(()),
            "help" => writeln!(self.out, "{HELP}"),
            "board" => self.show_board(),
            "fen" => writeln!(self.out, "{}", self.game.fen()),
            "moves" => {
                let write = |mv| self.game.write_move(self.notation, Dialect::default(), mv);
                let mut moves: Vec<_> = self.game.legal_moves().into_iter().map(write).collect();
                moves.sort();
                moves.chunks(12).try_for_each(|row| writeln!(self.out, "{}", row.join(" ")))
            }
            "undo" if self.game.plies() < 2 => writeln!(self.out, "You have no move to take back."),
            "undo" => {
                self.game.undo();
                self.game.undo();
                self.show_board()
            }
            text => match read_typed_move(&self.game, text) {
                Ok(mv) => self.play_move(mv, None),
                Err(error) => writeln!(self.out, "{error}. Type `moves` or `help`."),
            },
        }
    }

    fn play_engine_move(&mut self) -> io::Result<()> {
        let result = self.game.think(&mut self.searcher, self.request.clone());
        let mv = result.best_move().expect("a game that is not over has a move");
        self.play_move(mv, Some(&result))
    }

    /// Plays and shows a move, with the engine's score turned to White's point of view.
    fn play_move(&mut self, mv: Move, search: Option<&SearchResult>) -> io::Result<()> {
        let (side, dialect) = (self.game.side_to_move(), Dialect::default());
        let score = search.and_then(|search| search.score);
        let mut score = score.map(|score| format_score([score, -score][side])).unwrap_or_default();
        if let Some(search) = search.filter(|it| it.tbhits > 0 && self.request.tablebases.is_some())
        {
            score += &format!("  tbhits {}", search.tbhits);
        }
        let (number, dots) = (self.game.setup().fullmove_number, [".", "..."][side]);
        let text = match mv.is_pass() {
            true => "pass".into(),
            false => self.game.write_move(self.notation, dialect, mv),
        };
        let coordinates = self.game.coordinates(dialect, mv);
        writeln!(self.out, "{number}{dots} {text} ({coordinates}){score}")?;
        self.game.play(mv);
        self.show_board()
    }

    fn show_board(&mut self) -> io::Result<()> {
        let viewer = self.human.unwrap_or(Colour::White);
        writeln!(self.out, "\n{}\n", diagram::draw(self.game.variant(), &self.game.setup(), viewer))
    }
}

/// A score from White's point of view, as it follows a move.
fn format_score(score: Score) -> String {
    match score.moves_to_mate() {
        Some(moves) => {
            format!("  {} wins in {}", Colour::BOTH[usize::from(moves < 0)], moves.abs())
        }
        None => format!("  {:+.2}", f64::from(score.0) / 100.0),
    }
}
