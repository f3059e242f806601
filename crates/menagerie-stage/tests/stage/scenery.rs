//! Checks what a dungeon draws as the view changes.

use glam::Vec3;
use menagerie_game::{Layout, Look};
use menagerie_stage::scenery::Dungeon;
use monster_render::{DrawList, Instance};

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
    dungeon.draw(view.subjects, 0, &mut list);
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
