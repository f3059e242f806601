//! The jargon, explained.

const TERMS: &[(&str, &str)] = &[
    ("startup", "The windup: the time that a player has to read the blow."),
    ("active", "The window in which the contact volume can land."),
    ("recovery", "After the blow: the opening for a counter."),
    ("frames", "The same time at 60 frames a second. Milliseconds are what the monster runs on."),
    ("Interruptible", "The phases in which broken posture staggers the monster and stops the move."),
    ("Range", "The distance to a target at which the attack is used."),
    ("Contact", "The volume that hurts, and the socket that is steered into it. The mesh itself never hits."),
    ("Lunge", "How far the attack carries the monster forward."),
    ("Parry, dodge", "How early or late the defender's press may be, around the moment of contact."),
    ("Facing locks", "The phase from which the monster can no longer turn to follow its target."),
    ("Cooldown", "The wait before the move can be used again."),
    ("Posture", "The posture damage that it takes to stagger."),
    ("Defense", "Subtracted from physical damage."),
    ("Resistance", "Subtracted from magic damage."),
    ("Affinities", "Damage multipliers: above 1 is a weakness, below 1 a resistance."),
    ("Brain", "The movesets that the monster chooses among."),
    ("Actions", "Moves with an attack's three phases and no contact, such as a roar."),
    ("Joints and sockets", "Joints carry the mesh. Sockets (◆) are named points for contacts, effects and sound."),
    ("Budget", "The most that the monster's file allows one of it to cost."),
    ("Triangles", "Drawn for one monster in the main pass. The mid level is held to the near level's budget."),
    ("Draw calls", "Commands to the GPU, shadow included. A crowd of one kind takes no more than one monster does."),
    ("Levels of detail", "Three meshes on the same joints, for near, middling and far sizes on screen."),
    ("Whole frame", "Everything submitted for the last frame: the stage, the hero, the crowd and overlays too."),
    ("Main thread", "All of the page's own work for the last frame."),
    ("Frame time", "From the start of the last frame to the browser's call for the next."),
    ("Pixel ratio", "Canvas pixels for each CSS pixel. It is capped at 2 unless the link sets dpr=."),
    ("skeleton", "Joints and bones. Blue ones trail behind as secondary motion."),
    ("sockets", "Named points for contacts, effects, sound and attachments."),
    ("solid", "Blocks other bodies."),
    ("navigation", "The clearance that path-finding keeps."),
    ("hurt", "Where blows land on the monster."),
    ("attack", "The volume that hurts. It is drawn only while it is active."),
    ("trigger", "Starts an encounter."),
    ("wireframe", "The mesh's triangles."),
    ("trail", "Where the striking socket has just been. Red is the active window."),
    ("silhouette", "The shape alone, to judge whether a windup reads."),
];

pub fn explain(word: &str) -> Option<&'static str> {
    TERMS.iter().find(|(term, _)| *term == word).map(|(_, tip)| *tip)
}
