// The printed parts. Each stands where it is assembled, the same way up as it prints, and needs no support.

round_steps = 96;

module turned(outline) rotate_extrude($fn = round_steps) polygon(outline);
module slab(from, to) translate([0, 0, from]) linear_extrude(to - from) children();
module at(places) for (place = places) translate(place) children();
module hole(diameter) circle(d = diameter, $fn = diameter < 6 ? 12 : 40);
module rounded(size, radius) offset(radius, $fn = 24) square(size - 2 * [radius, radius], center = true);

module box_outline()
    translate((box_corners[0] + box_corners[1]) / 2) rounded(box_corners[1] - box_corners[0], 6);

// Holds the Pi and the breadboard. Its screw holes are narrow, so that the screws cut their own thread.
module box() {
    difference() {
        slab(0, box_height) box_outline();
        slab(wall, box_height + 1) difference() {
            offset(-wall) box_outline();
            at(lid_screws) square(9, center = true);
        }
        slab(box_height - 14, box_height + 1) at(lid_screws) hole(2.6);
        // The power plug and the HDMI sockets.
        slab(wall + 2, wall + 17) translate(pi_corner - [58, 0]) square([56, 10]);
        // Vents: out of sight of the camera, so the Pi's own lights do no harm.
        slab(12, box_height - 10) for (y = [8:8:40]) translate([0, y]) square([200, 3], center = true);
    }
    slab(wall - 0.1, wall + post_height) at(pi_holes) difference() {
        hole(6);
        hole(2.1);
    }
}

// The panel, and the camera's seat.
module lid() {
    label_depth = 0.6;
    difference() {
        slab(box_height, lid_top) difference() {
            box_outline();
            at(concat(lid_screws, foot_screws)) hole(3.4);
            for (button = buttons) translate(button[1]) hole(button[2] + play);
            translate(light_place) hole(light_diameter + play / 2);
            translate([0, 18]) square([19, 2.5], center = true); // the camera's ribbon
            translate([0, -22]) hole(5.5);                       // the ring's wires
            for (x = [-4, 0, 4]) translate([73 + x, -116]) square([1.6, 12], center = true); // sound
        }
        slab(lid_top - label_depth, lid_top + 1) for (button = buttons)
            translate(button[1] - [0, button[2] / 2 + 9.5])
                text(button[0], size = 5, font = "DejaVu Sans:style=Bold", halign = "center", $fn = 4);
    }
    slab(lid_top - 0.1, camera_board) at(camera_holes) difference() {
        hole(4);
        hole(1.7);
    }
}

// Keeps the floor at the camera's distance, and stray light out. The ring's strip sticks inside its rim.
module tower() {
    flange = lid_top + 3;
    seat = deck_radius + play;
    lip = diffuser_radius - play; // centres the diffuser
    difference() {
        turned([
            [26, lid_top], [foot_radius, lid_top], [seat + wall, ring_bottom - 4],
            [seat + wall, floor_top + 5], [seat, floor_top + 5], [seat, ring_top],
            [strip_radius, ring_top], [strip_radius, ring_bottom], [lip, ring_bottom],
            [lip, ring_bottom + 1], [lip - 1, ring_bottom + 1], [lip - 1, ring_bottom - 9],
            [foot_radius - wall, flange], [26, flange],
        ]);
        slab(lid_top - 1, flange + 1) at(foot_screws) hole(3.4);
    }
}

// White and thin, so that it glows evenly. The ring's wires pass through the notch.
module diffuser() difference() {
    slab(ring_bottom, ring_top - play) difference() {
        circle(diffuser_radius + 0.8, $fn = round_steps);
        circle(diffuser_radius, $fn = round_steps);
    }
    slab(ring_top - 3.5, ring_top) translate([0, -diffuser_radius]) square(6, center = true);
}

// Carries the glass, and roofs the ring.
module deck() turned([
    [diffuser_radius - 1, ring_top], [deck_radius, ring_top], [deck_radius, floor_top],
    [glass_radius + 0.7, floor_top], [glass_radius + 0.7, glass_bottom], [glass_radius - 4, glass_bottom],
    [glass_radius - 4, glass_bottom - 2],
]);

// The wall round the floor. It lifts out for cleaning.
module dish() {
    mouth = floor_radius + 16;
    turned([
        [floor_radius, floor_top], [deck_radius, floor_top], [deck_radius, floor_top + 3],
        [floor_radius + wall + 0.7, floor_top + 3], [mouth + wall, floor_top + dish_height],
        [mouth, floor_top + dish_height],
    ]);
}

// An archer's coins not yet shot. It is curved, so that a finger can slide one out.
module bowl() turned(concat(
    [[0, 0], [30, 0], [43, 14], [45, 32]],
    [for (angle = [0:10:90]) [17 + 26 * cos(angle), 32 - 30 * sin(angle)]],
    [[0, 2]]
));

// An archer's kept coins. It is flat and oblong, so that no hand takes it for the bowl.
module tray() difference() {
    slab(0, 12) rounded([110, 62], 12);
    hull() {
        slab(wall, wall + 1) rounded([92, 44], 4);
        slab(12, 13) rounded([106, 58], 10);
    }
}
