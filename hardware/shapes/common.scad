// The few ways in which shapes are made here.

module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module block(from, to) translate(from) cube(to - from);
module at(places) for (place = places) translate(place) children();
module hole(diameter) circle(d = diameter, $fn = diameter < 7 ? 8 : 32);
module turned(outline) rotate_extrude($fn = 72) polygon(outline);

// `size` is [width, length, radius of the corners].
module oblong(size, grown = 0) hull() for (x = [-1, 1], y = [-1, 1])
    translate([x * (size.x / 2 - size.z), y * (size.y / 2 - size.z)]) circle(size.z + grown, $fn = size.z > 20 ? 40 : 16);

module band(size, from, to) difference() {
    oblong(size, to);
    oblong(size, from);
}

// A hole along x, at [y, z]. It stands on a corner, so that it prints with no support.
module bore(place, width = 3.4) translate([0, place.x, place.y]) rotate([45, 0, 0]) cube([24, width, width], center = true);

// A screw cuts its own thread in it.
module post(across, screw) difference() {
    hole(across);
    hole(screw);
}
