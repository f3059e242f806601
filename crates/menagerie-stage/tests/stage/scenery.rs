//! Checks what a dungeon draws as the view changes.

use glam::Vec3;
use menagerie_game::{Layout, Look, Spot};
use menagerie_stage::scenery::Dungeon;
use menagerie_stage::{FreeArea, Orbit};
use monster_definition::{KeyPath, Library, load_data};
use monster_render::{Detail, DrawList, Instance};

use crate::bundled_looks;

struct View<'a> {
    eye: Vec3,
    middle: Vec3,
    subjects: &'a [Vec3],
}

/// Draws the dungeon, and gives the instances of its first batch, which are the courses of its walls.
fn courses(dungeon: &mut Dungeon, view: &View) -> Vec<Instance> {
    let mut list = DrawList::default();
    list.camera.eye = view.eye;
    list.lighting = dungeon.lighting(view.middle);
    dungeon.draw(view.subjects, &mut list);
    let range = &list.batches[0].instances;
    list.instances[range.start as usize..range.end as usize].to_vec()
}

#[test]
fn what_stands_does_not_depend_on_the_view_before() {
    let layout = Layout::of_stage(&["#.....#", "#..@..#", "#.....#", "#.....#", "#######"].map(String::from));
    let new_dungeon = || Dungeon::new(&layout, &Look::default());
    let eye = Vec3::new(0.0, 4.0, 9.0);
    let aside = Vec3::X * 2.0;
    // Each view differs from the one before in one thing, until the last goes back to the first.
    let views = [
        View { eye, middle: Vec3::ZERO, subjects: &[] },
        View { eye, middle: Vec3::ZERO, subjects: &[aside] },
        View { eye, middle: Vec3::ZERO, subjects: &[-aside] },
        View { eye: eye.with_x(9.0), middle: Vec3::ZERO, subjects: &[-aside] },
        View { eye: eye.with_x(9.0), middle: Vec3::NEG_Z * 14.0, subjects: &[-aside] },
        View { eye, middle: Vec3::ZERO, subjects: &[] },
    ];
    let mut kept = new_dungeon();
    let mut last = Vec::new();
    for view in &views {
        let fresh = courses(&mut new_dungeon(), view);
        assert_ne!(fresh, last);
        assert_eq!(courses(&mut kept, view), fresh);
        last = fresh;
    }
}

/// Draws a room with one pillar in the middle, and counts the triangles.
fn triangles(look: &Look, detail: Detail, orbit: Orbit) -> usize {
    let layout = Layout::of_stage(&["#######", "#.....#", "#..|..#", "#..@..#", "#######"].map(String::from));
    let mut dungeon = Dungeon::new(&layout, look);
    let mut list = DrawList::default();
    list.detail = detail;
    list.camera = FreeArea::WHOLE.camera(orbit, 1.0);
    list.lighting = dungeon.lighting(Vec3::ZERO);
    dungeon.draw(&[], &mut list);
    list.batches.iter().map(|batch| batch.mesh.indices.len() / 3 * batch.instances.len()).sum()
}

fn checked(text: &str) -> Result<Look, String> {
    let (look, origin) = load_data::<Look>("look.json", text.as_bytes()).map_err(|error| error.to_string())?;
    let library = Library(menagerie_assets::FILES);
    look.check_scenery(library, &KeyPath::default(), &origin).map_err(|error| error.to_string())?;
    Ok(look)
}

#[test]
fn an_authors_own_part_stands_where_the_look_puts_it() {
    let with_copies = |count: u32| {
        let shape =
            format!(r#"{{ "shape": "part", "part": "box", "repeat": {{ "count": {count}, "step": [0, 0.2, 0] }} }}"#);
        let text = format!(
            r#"{{ "format": 1, "parts": [{{ "id": "totem", "shapes": [{shape}] }}], "furniture": {{ "pillar": ["totem"] }} }}"#
        );
        triangles(&checked(&text).unwrap(), Detail::Plain, Orbit::ENCOUNTER)
    };
    assert!(with_copies(4) > with_copies(2));
}

#[test]
fn a_misspelt_part_is_refused_with_its_place_and_the_nearest_name() {
    let error = checked(r#"{ "format": 1, "furniture": { "pillar": ["pillar-brik"] } }"#).unwrap_err();
    assert!(error.contains("look.json: line 1") && error.contains("pillar-brick"), "{error}");
    let nested = r#"{ "format": 1, "parts": [{ "id": "totem", "shapes": [{ "shape": "part", "part": "skul" }] }] }"#;
    assert!(checked(nested).unwrap_err().contains("parts[0].shapes[0].part"));
    assert!(checked(r#"{ "format": 1, "moss": 150 }"#).unwrap_err().contains("0 to 100"));
}

#[test]
fn every_bundled_place_names_parts_that_exist_and_has_colours_of_its_own() {
    let looks = bundled_looks();
    for (index, look) in looks.iter().enumerate() {
        let kit = look.laid_over(Look::kit(Library(menagerie_assets::FILES)));
        for id in look.furniture.values().flatten().chain(look.landmarks.values()) {
            assert!(kit.body.parts.iter().any(|part| part.id == *id), "{id}");
        }
        assert!(!look.parts_for(Spot::Landmark).is_empty());
        assert!(looks[..index].iter().all(|other| other.mist != look.mist && other.floor != look.floor));
    }
}

#[test]
fn the_low_tier_and_a_camera_that_looks_away_draw_less() {
    let look = Look::default();
    let whole = triangles(&look, Detail::Fine, Orbit::ENCOUNTER);
    assert!(triangles(&look, Detail::Plain, Orbit::ENCOUNTER) < whole);
    assert!(triangles(&look, Detail::Fine, Orbit { pan: Vec3::X * 12.0, yaw: 0.0, ..Orbit::ENCOUNTER }) < whole);
}
