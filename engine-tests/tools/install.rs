//! The program as it reaches users: packaged, installed, and run without its source.

use std::path::Path;
use std::process::Command;

use crate::support::run;

/// A release with less optimisation, which builds in a fraction of the time.
const QUICK_RELEASE: [(&str, &str); 3] = [
    ("CARGO_PROFILE_RELEASE_OPT_LEVEL", "1"),
    ("CARGO_PROFILE_RELEASE_LTO", "off"),
    ("CARGO_PROFILE_RELEASE_CODEGEN_UNITS", "16"),
];

fn succeed(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The output of `bench` without the speed, which ends its last line.
fn counts(bench: &str) -> &str {
    bench.rsplit_once(" nodes ").unwrap().0
}

#[test]
#[ignore = "needs qemu-user, and builds the program again"]
fn the_packaged_program_plays_from_any_folder_and_the_same_on_an_old_cpu() {
    let [build_dir, home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let name = concat!("menagerie-", env!("CARGO_PKG_VERSION"));
    let cargo = |words: &str| {
        let mut command = Command::new(env!("CARGO"));
        command.args(words.split(' ')).env("CARGO_TARGET_DIR", build_dir.path());
        // The tests' own flags may ask for a newer CPU.
        command.env_remove("RUSTFLAGS").envs(QUICK_RELEASE);
        command
    };
    succeed(cargo("package --allow-dirty --no-verify").current_dir(env!("CARGO_MANIFEST_DIR")));
    let archive = format!("package/{name}.crate");
    succeed(Command::new("tar").args(["xzf", &archive]).current_dir(&build_dir));
    let source = build_dir.path().join(name);
    succeed(cargo("install --locked --path . --root").arg(home.path()).current_dir(source));
    build_dir.close().unwrap();

    let program = home.path().join("bin/menagerie");
    assert_eq!(home.path().join("bin").read_dir().unwrap().count(), 1);
    let installed =
        |words: &str| succeed(Command::new(&program).args(words.split(' ')).current_dir(&home));
    let game = installed("play --variant dragonxiangqi --watch --move-time 1");
    assert!(game.starts_with("Evaluation: network xiangqi\n"), "{game}");

    let bench = installed("bench");
    assert_eq!(counts(&bench), counts(&run(&["bench"], "").stdout));
    // A Core 2 has no AVX2, BMI or POPCNT.
    let emulated =
        succeed(Command::new("qemu-x86_64").args(["-cpu", "core2duo"]).arg(&program).arg("bench"));
    assert_eq!(counts(&emulated), counts(&bench));
}

/// `cargo install --git` searches every folder that is not hidden, and wants one package.
#[test]
fn an_install_from_git_finds_only_the_engine() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let (mut unread, mut manifests) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = unread.pop() {
        for entry in folder.read_dir().unwrap().map(Result::unwrap) {
            let (name, path) = (entry.file_name().into_string().unwrap(), entry.path());
            if name == "Cargo.toml" {
                manifests.push(path);
            } else if path.is_dir() && !name.starts_with('.') && name != "target" {
                unread.push(path);
            }
        }
    }
    assert_eq!(manifests, [root.join("Cargo.toml")]);
}
