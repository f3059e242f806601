//! Draws the monster that is compared with: solid and to one side, or in the same place as a ghost.

use glam::Vec3;
use menagerie_shell::link::{Arrangement, Overlay};
use monster_definition::Lod;
use monster_render::{DrawList, FlatVertex, Owner, Paint};
use monster_runtime::{Placement, contact_roots, volumes};
use monster_view::{Actor, blow, overlay, pose_at, root_matrix};

use crate::scene::{Before, Viewer};

const GHOST_COLOR: [u8; 3] = [110, 205, 255];
/// A ghost's opacity where it faces the eye, and where it turns away. So it is an outline, and hides little.
const GHOST_FACE: f32 = 0.1;
const GHOST_RIM: f32 = 0.75;

impl Viewer {
    /// `position` is where it stands before any lunge, and `ink` is the colour of a silhouette.
    pub(super) fn draw_before(&mut self, position: Vec3, ink: Option<[u8; 4]>, list: &mut DrawList) {
        let Some(moment) = self.moment_of_before() else { return };
        let placement = Placement { position, ..self.placement() };
        let root = placement.at(&moment);
        let Some(before) = &mut self.before else { return };
        pose_at(before.subject.rig(), &moment, &mut before.pose);
        let is_ghost = self.settings.compare == Arrangement::Ghost;
        if is_ghost {
            before.draw_ghost(root, self.lod.max(Lod::Mid), list);
        } else {
            let actor = Actor { placement: root, lod: self.lod, tint: ink.unwrap_or(Actor::pall(&moment)) };
            before.subject.adapter.add_posed(list, &before.pose, actor);
            before.subject.adapter.submit(list, Owner::default(), self.settings.shows(Overlay::Wireframe));
        }

        let monster = before.subject.definition();
        for volume in
            volumes(monster, &moment, placement).filter(|volume| self.settings.shows(Overlay::Layer(volume.layer)))
        {
            let color = if is_ghost { GHOST_COLOR } else { overlay::layer_color(volume.layer) };
            overlay::volume_in(list, volume.solid, volume.layer, color);
        }
        if is_ghost {
            return;
        }
        if self.settings.effects && ink.is_none() {
            blow::draw(list, monster, &moment, root, contact_roots(monster, &moment, placement));
        }
        if self.settings.shows(Overlay::Skeleton) {
            overlay::skeleton(list, before.subject.rig(), &before.pose, root_matrix(root));
        }
        if self.settings.shows(Overlay::Sockets) {
            overlay::sockets(list, before.subject.rig(), &before.pose, root_matrix(root));
        }
    }
}

impl Before {
    /// Draws the triangles that face the eye, through whatever is in front, so that a part inside the other shows too.
    fn draw_ghost(&mut self, root: Placement, lod: Lod, list: &mut DrawList) {
        let rig = self.subject.rig();
        let mesh = rig.mesh(lod);
        self.skin.clear();
        self.skin.extend(rig.skin(&self.pose));
        self.points.clear();
        let to_world = root_matrix(root);
        self.points.extend(mesh.vertices.iter().map(|vertex| to_world.transform_point3(rig.point(vertex, &self.skin))));
        let eye = list.camera.eye;
        let (triangles, _) = mesh.indices.as_chunks::<3>();
        for triangle in triangles {
            let [a, b, c] = triangle.map(|index| self.points[index as usize]);
            if (b - a).cross(c - a).dot(eye - a) <= 0.0 {
                continue;
            }
            list.fills.extend(triangle.map(|index| {
                let vertex = &mesh.vertices[index as usize];
                let position = self.points[index as usize];
                let normal = self.skin[usize::from(vertex.bindings[0])].transform_vector3(vertex.normal);
                let turned_away = 1.0 - normal.normalize_or_zero().dot((eye - position).normalize_or_zero()).abs();
                let opacity = GHOST_FACE + (GHOST_RIM - GHOST_FACE) * turned_away * turned_away;
                FlatVertex { position, paint: Paint::new(GHOST_COLOR, opacity).on_top() }
            }));
        }
    }
}
