// The arm's printed parts, where they are assembled.

module mast_outline(grown) translate(mast_place) square(mast_side + grown, center = true);
module on_the_head() translate(head_place) rotate([0, -tilt, 0]) children();

head_plate = 3;
head_length = 196;
hood = [head_place.x - 58, head_place.x - 39]; // the inner faces of its walls
arm_strip_top = head_place.z - 20;

// Bolts to the box, and holds the mast.
module foot() by_the_box() difference() {
    slab(0, box_height) {
        mast_outline(socket_side - mast_side);
        translate([0, side_bolts[0].x - 7]) square([4, 20]);
    }
    slab(mast_top - mast_length, box_height + 1) mast_outline(play);
    for (bolt = side_bolts) bore(bolt);
}

// The camera hangs under its plate, or a phone lies on top and looks through a notch. The hood hides the strip.
module head() by_the_box() {
    on_the_head() {
        slab(0, head_plate) difference() {
            translate([-64, -head_length / 2]) square([81, head_length]);
            for (y = [-76, 32]) translate([-28, y]) square([50, 44]);
        }
        slab(-camera_posts, 0.1) at(camera_holes) post(4, 1.8);
    }
    difference() {
        union() {
            slab(mast_top - 25, head_place.z) mast_outline(socket_side - mast_side);
            slab(arm_strip_top - 14, head_place.z) difference() {
                translate([hood[0] - wall, -head_length / 2]) square([hood[1] - hood[0] + 2 * wall, head_length]);
                translate([hood[0], wall - head_length / 2]) square([hood[1] - hood[0], head_length - 2 * wall]);
            }
        }
        slab(0, mast_top) mast_outline(play);
        on_the_head() slab(1, 60) square(400, center = true);
    }
}
