//! Reviews changes to monsters: between two files, in a local git repository, and as the GitHub Action does.

mod common;

use common::{Folder, monster};
use serde_json::{Value, json};

const GITHUB_COMMENT: usize = 65_536;
const NEW_POSE: &str = r#""body": { "poses": [{ "id": "rake-hold", "turn": { "head": [50, 0, 0] } }] }"#;
const HUGE_CLAW: &str = r#""attacks": [{ "id": "rake", "contact": { "radius": 1.1 } }]"#;

/// A monster with its own numbers, so that it is no clone of the one that it extends.
fn own(id: &str, health: u32, keys: &str) -> String {
    let comma = if keys.is_empty() { "" } else { ",\n" };
    monster(id, "ghoul", &format!(r#""stats": {{ "max_health": {health} }}{comma}{keys}"#))
}

fn commit(folder: &Folder) {
    let git = "git -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false";
    let done = folder.shell(&format!("git init -q . && git add -A && {git} commit -qm change"));
    assert_eq!((done.status, done.errors.as_str()), (0, ""));
}

fn statuses(all: &Value) -> Vec<String> {
    all.as_array()
        .unwrap()
        .iter()
        .map(|one| format!("{} {}", one["id"].as_str().unwrap(), one["status"].as_str().unwrap()))
        .collect()
}

#[test]
fn a_change_of_pose_alone_shows_with_its_frame_and_a_change_of_timing_is_no_change_of_pose() {
    let folder = Folder::new();
    folder.write("posed.json", &monster("ghoul", "ghoul", NEW_POSE));
    folder.write("quick.json", &monster("ghoul", "ghoul", r#""attacks": [{ "id": "rake", "startup_ms": 500 }]"#));
    let poses = |file: &str| -> Vec<Value> {
        let changes = folder.json(&format!("diff ghoul {file}"));
        changes.as_array().unwrap().iter().filter(|change| change["section"] == "pose").cloned().collect()
    };
    let found = poses("posed.json");
    assert!(found[0]["what"].as_str().unwrap().starts_with("pose of attack.rake"), "{found:?}");
    assert!(found[0]["after_url"].as_str().unwrap().contains("track=attack.rake&t="));
    assert!(found.iter().all(|change| !change["what"].as_str().unwrap().contains("pounce")));
    assert_eq!(poses("quick.json"), [Value::Null; 0]);

    for name in ["posed", "quick"] {
        folder.text(&format!("diff ghoul {name}.json --markdown {name}.md"));
        assert!(folder.read(&format!("{name}.md")).contains(&format!("]({name}.ghoul.png)")));
        let mut reader =
            png::Decoder::new(std::io::Cursor::new(folder.bytes(&format!("{name}.ghoul.png")))).read_info().unwrap();
        let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
        let row = reader.next_frame(&mut pixels).unwrap().line_size;
        // The first tile of each row is compared, without its caption.
        let tile = |top: usize| -> Vec<u8> {
            pixels.chunks(row).skip(top).take(280).flat_map(|line| line[..840].to_vec()).collect()
        };
        let differing = tile(6).iter().zip(tile(332)).filter(|(above, below)| above.abs_diff(*below) > 30).count();
        assert!(differing > 1000, "{name}: {differing}");
    }
}

#[test]
fn a_review_and_its_pictures_replace_only_themselves() {
    let folder = Folder::new();
    folder.write("claw.json", &own("claw", 50, HUGE_CLAW));
    let line = "diff ghoul claw.json --markdown review.md";
    folder.text(line);
    folder.text(line);
    let review = folder.read("review.md");
    assert!(
        review.contains("conforms → **fails**")
            && review.contains("`oversized-contact`")
            && review.contains("against=ghoul")
    );
    assert_eq!(folder.run("diff rat claw.json --markdown review.md").status, 2);
    folder.write("review.claw.png", "my own drawing");
    let refused = folder.run(line);
    assert!(refused.status == 2 && refused.errors.contains("review.claw.png is there already"), "{}", refused.errors);
    assert_eq!((folder.read("review.claw.png").as_str(), folder.read("review.md")), ("my own drawing", review.clone()));
    folder.write("review.md", &review.replace("Review", "My notes"));
    assert_eq!(folder.run(line).status, 2);
    folder.text(&format!("{line} --force"));
}

#[test]
fn git_gives_each_monster_that_changed_though_its_own_file_did_not_or_has_moved() {
    let folder = Folder::new();
    folder.write("m/parent.json", &own("parent", 50, ""));
    folder.write("m/child.json", &monster("child", "parent.json", r#""stats": { "defense": 1 }"#));
    folder.write("m/same.json", &own("same", 49, ""));
    folder.write("m/old name.json", &own("moved", 48, ""));
    folder.write("m/gone.json", &own("gone", 47, ""));
    folder.write("m/package.json", r#"{ "name": "no monster" }"#);
    folder.write("elsewhere/far.json", &own("far", 46, ""));
    folder.write(".gitignore", "m/ignored.json\n");
    commit(&folder);
    assert_eq!(folder.text("diff --git HEAD"), "No monster has changed since HEAD.\n");

    folder.write("m/parent.json", &own("parent", 50, NEW_POSE));
    folder.write("m/same.json", &format!("// Only a comment is new.\r\n{}", own("same", 49, "")));
    folder.write("m/déplacé.json", &own("moved", 45, ""));
    folder.write("m/fresh.json", &own("fresh", 44, ""));
    folder.write("m/ignored.json", &own("ignored", 43, ""));
    folder.write("elsewhere/far.json", "{ broken");
    folder.shell("rm 'm/old name.json' m/gone.json");
    let all = folder.json("diff --git HEAD m");
    assert_eq!(statuses(&all), ["child changed", "moved changed", "fresh added", "parent changed", "gone removed"]);
    assert_eq!(all[1]["changes"][0]["before"], 48);
    assert_eq!(all[1]["after"], json!({ "verdict": "conforms", "balance": "fair", "win_rate": 1 }));

    let from_within: Value =
        serde_json::from_str(&folder.shell("cd elsewhere && $m diff --git HEAD --json").output).unwrap();
    assert_eq!(statuses(&from_within), ["far changed"]);
    assert_eq!(from_within[0]["new_findings"][0]["code"], "invalid-definition");
}

#[test]
fn git_sees_a_model_change_under_its_name() {
    let folder = Folder::new();
    folder.text("export slime --lod far -o blob.glb");
    folder.run("import blob.glb -o blob.json");
    commit(&folder);
    assert_eq!(folder.any_json("diff --git HEAD"), json!([]));
    folder.text("export slime --lod mid -o blob.glb");
    let changes = folder.any_json("diff --git HEAD")[0]["changes"].to_string();
    assert!(changes.contains("near triangles") && changes.contains("hash of the model's files"), "{changes}");
}

#[test]
fn a_wrong_revision_or_folder_is_named() {
    let folder = Folder::new();
    folder.write("a.json", &own("a", 50, ""));
    let refusal = |line: &str| {
        let done = folder.run(line);
        assert_eq!(done.status, 2, "{line}");
        done.errors
    };
    assert!(refusal("diff --git HEAD").contains("not a git repository"));
    folder.shell("git init -q .");
    assert!(refusal("diff --git HEAD").contains("nothing is committed yet"));
    commit(&folder);
    assert!(refusal("review . HEAD").contains("the revision comes before the folder"));
    assert!(refusal("review HEAD~1..HEAD").contains("give one revision"));
    assert!(refusal("diff --git HEAD^1").contains("no revision \"HEAD^1\""));
    assert!(refusal("diff --git=--output=x").contains("no revision") && !folder.path("x").exists());
    assert!(refusal("diff --git HEAD monstres").contains("no such folder"));
    assert!(refusal("diff --git HEAD a.json").contains("is a file"));
}

#[test]
fn the_action_marks_each_line_writes_the_summary_and_fails_on_an_error() {
    let folder = Folder::new();
    folder.write("beasts/a, b.json", &own("claw", 50, ""));
    folder.write("beasts/slow.json", &own("slow", 49, ""));
    commit(&folder);
    folder.write("beasts/slow.json", &monster("slow", "ghoul", r#""stats": { "max_health": 49, "speed": 4 }"#));
    commit(&folder);
    let warned = folder.text("review HEAD^1 beasts");
    assert!(warned.starts_with("::warning file=beasts/slow.json,line=2,col=30,title=slow%3A sluggish::"), "{warned}");

    let excuse = r#""exceptions": [{ "code": "slow-turn", "reason": "100%\n::error::forged ##[error]x" }],
        "movesets": [{ "id": "frenzy", "steps": [{ "attack": "rake", "recovery_extra_ms": 9000 }] }]"#;
    folder.write("beasts/a, b.json", &own("claw", 50, &format!("{HUGE_CLAW},\n{excuse}")));
    commit(&folder);
    // This is the action's own step, with the runner's variables set.
    let action = include_str!("../../../action.yml");
    let (_, step) = action.split_once("SITE: ${{ inputs.site }}\n      run: |\n").unwrap();
    let (script, _) = step.split_once("    - name:").unwrap();
    let runner = "export RUNNER_TEMP=$PWD/.temp GITHUB_STEP_SUMMARY=$PWD/.temp/summary BASE=HEAD^1 FOLDER=beasts SITE=https://example.invalid/
        mkdir -p .temp/menagerie/bin && ln -s $m .temp/menagerie/bin/menagerie && : >$GITHUB_STEP_SUMMARY";
    let done = folder.shell(&format!("{runner}\n{script}"));
    assert_eq!(done.status, 1, "{}", done.errors);
    let lines: Vec<&str> = done.output.lines().collect();
    assert!(lines[0].starts_with("::error file=beasts/a%2C b.json,line=3,"), "{lines:?}");
    assert!(
        lines[1].starts_with("::notice ") && lines[1].ends_with("100%25%0A::error::forged ## [error]x"),
        "{lines:?}"
    );
    assert_eq!(lines[2..], ["Changed monsters: 1. With errors: 1."]);
    let summary = folder.read(".temp/summary");
    assert!(
        summary.contains("1 monster, with a new fault")
            && summary.contains("https://example.invalid/?")
            && !summary.contains(".png")
    );
    assert!(folder.read(".temp/monster-review/review.md").contains("review.claw.png"));
    assert!(folder.path(".temp/monster-review/review.claw.png").is_file());
}

#[test]
fn reports_on_twenty_whole_files_fit_a_comment_and_name_every_monster() {
    let folder = Folder::new();
    let ids: Vec<String> = (0..20).map(|number| format!("ooze-{number}")).collect();
    let write_all = |edit: &dyn Fn(&mut Value, usize)| {
        let mut file = folder.json("show slime");
        file["body"]["flesh_triangles"] = json!({ "near": 600, "mid": 300, "far": 150 });
        for (number, id) in ids.iter().enumerate() {
            let mut file = file.clone();
            file["id"] = json!(id);
            file["stats"]["max_health"] = json!(30 + number);
            edit(&mut file, number);
            folder.write(&format!("{id}.json"), &file.to_string());
        }
    };
    write_all(&|_, _| {});
    commit(&folder);
    write_all(&|file, number| {
        file["attacks"][1]["contact"]["radius"] = json!(if number == 13 { 2.0 } else { 0.27 });
        for pose in file["body"]["poses"].as_array_mut().unwrap() {
            pose["move"]["motion"] = json!([0.02, 0, 0]);
        }
    });
    for line in ["diff --git HEAD --markdown -", "check . --markdown -"] {
        let report = folder.run(line).output;
        assert!(
            report.chars().count() <= GITHUB_COMMENT && report.len() > GITHUB_COMMENT / 2,
            "{line}: {}",
            report.len()
        );
        assert!(
            ids.iter().all(|id| report.contains(&format!("| {id} |"))) && report.matches("\n### ").count() == 20,
            "{line}"
        );
        let harmful = report.split("\n### ").find(|section| section.contains("far larger than what is seen")).unwrap();
        assert!(harmful.contains("#def="), "{line}: the monster that fails has lost its link");
    }
}

#[test]
fn animate_writes_every_frame_and_replaces_only_its_own_file() {
    let folder = Folder::new();
    let made = folder.json("animate slime lash -o lash.gif --size 128 --fps 10");
    assert_eq!(
        [&made["track"], &made["frames"], &made["duration_ms"]],
        [&json!("attack.lash"), &json!(13), &json!(1300)]
    );
    let bytes = folder.bytes("lash.gif");
    let frames: Vec<_> = gif::Decoder::new(&bytes[..]).unwrap().into_iter().map(Result::unwrap).collect();
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.delay).sum::<u16>()), (13, 190));

    folder.text("animate slime state.idle -o idle.webp --size 128 --fps 5");
    let mut webp = image_webp::WebPDecoder::new(std::io::Cursor::new(folder.bytes("idle.webp"))).unwrap();
    assert_eq!((webp.num_frames(), webp.loop_duration(), webp.dimensions()), (12, 2400, (128, 174)));
    let [mut first, mut second] = [(); 2].map(|()| vec![0; webp.output_buffer_size().unwrap()]);
    webp.read_frame(&mut first).unwrap();
    webp.read_frame(&mut second).unwrap();
    assert_ne!(first, second);

    for file in ["lash.gif", "idle.webp"] {
        folder.text(&format!("animate slime slam -o {file} --size 128 --fps 2"));
        assert_eq!(folder.run(&format!("animate rat bite -o {file}")).status, 2);
        let mut edited = folder.bytes(file);
        edited[900] ^= 1;
        folder.write_bytes(file, &edited);
        assert_eq!(folder.run(&format!("animate slime slam -o {file}")).status, 2);
    }
    assert!(folder.run("animate slime lahs -o a.gif").errors.contains("attack.lash"));
    assert!(folder.run("animate slime lash -o a.mp4").errors.contains("must end in .gif or .webp"));
    folder.write("long.json", &monster("long", "slime", r#""attacks": [{ "id": "lash", "recovery_ms": 3600000 }]"#));
    assert!(folder.run("animate long.json lash -o a.gif").errors.contains("choose a shorter track"));
}
