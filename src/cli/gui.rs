//! `menagerie gui`

use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use tempfile::TempDir;

use crate::engine::CompiledVariant;
use crate::notation::xboard_setup;
use crate::variant::pictures::ROOK_INDEX;
use crate::variant::{DEFAULT_VARIANT, Library, Template, Variant};

const MISSING: &str = "XBoard is not installed, or is not on the PATH. Get it with `sudo apt install xboard` \
    (Debian, Ubuntu), `brew install xboard` (macOS), or from https://www.gnu.org/software/xboard/";
/// A board with a river and two palaces. `~~` is XBoard's name for its data folder.
const RIVER_BOARD: &str = "~~/themes/textures/xqboard-9x10.png";

#[derive(clap::Args)]
pub struct GuiArgs {
    /// The game, as `menagerie variants` lists it
    #[arg(long, value_name = "NAME", default_value = DEFAULT_VARIANT)]
    variant: String,
    /// A PGN file of that game to look through
    #[arg(long, value_name = "FILE")]
    game: Option<PathBuf>,
    /// A file of FENs to start from, one for each game of a match
    #[arg(long, value_name = "FILE", conflicts_with = "game")]
    positions: Option<PathBuf>,
    /// More flags for XBoard
    #[arg(last = true, value_name = "XBOARD_FLAG")]
    flags: Vec<OsString>,
}

/// `file` is the variants file that the library came from, if any.
pub fn run(args: &GuiArgs, library: &Library, file: Option<&Path>) -> Result<()> {
    let variant = Arc::clone(CompiledVariant::named(library, &args.variant)?.variant());
    for file in args.game.iter().chain(&args.positions) {
        fs::metadata(file).with_context(|| format!("cannot read {}", file.display()))?;
    }
    let xboard = find_xboard().context(MISSING)?;
    let mut command = Command::new(&xboard);
    // XBoard would otherwise keep this game's board and pictures for every other game.
    command.args(["-saveSettingsOnExit", "false", "-repeatsToDraw", "3"]);

    let mut engine_flags = select_game(&mut command, &variant, args);
    if let Some(file) = file {
        engine_flags += &format!(" --variants \"{}\"", path::absolute(file)?.display());
    }
    let engine = format!("\"{}\"{engine_flags}", env::current_exe()?.display());
    command.args(["-fcp", &engine, "-scp", &engine]);

    if variant.xboard.template == Template::Xiangqi && !is_resized(&variant) {
        command.args(["-liteBackTextureFile", RIVER_BOARD, "-darkBackTextureFile", RIVER_BOARD]);
        command.args(["-overrideLineGap", "0"]);
    }
    if xboard_setup::needs_legality_test_off(&variant) {
        command.args(["-testLegality", "false"]);
    }
    let pictures = eagle_pictures(&xboard, &variant);
    if let Some(folder) = &pictures {
        command.arg("-pid").arg(folder.path());
    }
    let status = command.args(&args.flags).status();
    let status = status.with_context(|| format!("cannot start {}", xboard.display()))?;
    ensure!(status.success(), "XBoard ended with {status}");
    Ok(())
}

/// Whether the board's size differs from that of the XBoard variant that it is based on.
fn is_resized(variant: &Variant) -> bool {
    variant.xboard.template.size() != (variant.geometry.files(), variant.geometry.ranks())
}

/// Debian installs games in a folder that is often not on the PATH.
fn find_xboard() -> Option<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    let games = env::split_paths(&path).filter_map(|folder| Some(folder.parent()?.join("games")));
    let folders = env::split_paths(&path).chain(games);
    folders.map(|folder| folder.join("xboard")).find(|program| program.is_file())
}

/// Tells XBoard the game and its files, and returns the flags that the engine then needs.
///
/// XBoard reads those files before the engine has been asked to describe the game.
fn select_game(command: &mut Command, variant: &Variant, args: &GuiArgs) -> String {
    let mut name = xboard_setup::name(variant);
    let mut engine_flags = String::new();
    if let Some(file) = &args.game {
        command.arg("-lgf").arg(file);
        engine_flags = format!(" --variant {}", variant.name);
    }
    if let Some(file) = &args.positions {
        command.arg("-lpf").arg(file).args(["-loadPositionIndex", "-2"]);
        if let (None, Some(table)) = (&variant.xboard.native_name, &variant.xboard.piece_table) {
            name = variant.xboard.template.name();
            let [files, ranks] =
                [variant.geometry.files(), variant.geometry.ranks()].map(|count| count.to_string());
            command.args(["-pieceToCharTable", table, "-men", &xboard_setup::men(variant)]);
            command.args(["-boardWidth", &files, "-boardHeight", &ranks]);
            // XBoard puts the size before the name of a game whose board it has changed.
            let size =
                if is_resized(variant) { format!("{files}x{ranks}+0_") } else { String::new() };
            engine_flags = format!(" --variant {} --alias {size}{name}", variant.name);
        }
    }
    command.args(["-variant", name]);
    engine_flags
}

/// A folder of piece images that draws a griffin (the eagle) in the rook's place as a hawk.
fn eagle_pictures(xboard: &Path, variant: &Variant) -> Option<TempDir> {
    xboard_setup::piece_at_index(variant, ROOK_INDEX)
        .filter(|&kind| variant.piece(kind).catalogue_name == Some("griffin"))?;
    let copy = || -> Result<TempDir> {
        let data = Command::new(xboard).args(["--show-config", "Datadir"]).output()?.stdout;
        let theme = Path::new(str::from_utf8(&data)?.trim()).join("themes/default");
        let folder = tempfile::tempdir()?;
        for colour in ["White", "Black"] {
            let hawk = theme.join(format!("{colour}Hawk.svg"));
            fs::copy(hawk, folder.path().join(format!("{colour}Rook.svg")))?;
        }
        Ok(folder)
    };
    let warning = "the eagle is drawn as a rook, for want of XBoard's hawk";
    copy().inspect_err(|error| log::warn!("{warning}: {error}")).ok()
}
