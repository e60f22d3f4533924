// What each archer has in front of them.

// Their coins not yet shot. It is curved, so that a finger can slide one out.
module bowl() turned(concat(
    [[0, 0], [30, 0], [43, 14], [45, 32]],
    [for (angle = [0:10:90]) [17 + 26 * cos(angle), 32 - 30 * sin(angle)]],
    [[0, 2]]
));

// Their kept coins. It is flat and oblong, so that no hand takes it for the bowl.
module tray() difference() {
    slab(0, 12) oblong([110, 62, 12]);
    hull() {
        slab(wall, wall + 1) oblong([92, 44, 4]);
        slab(12, 13) oblong([106, 58, 10]);
    }
}
