// The box of buttons, which holds the Pi and the breadboard in both builds.

module by_the_box() translate(box_place) children();
module on_the_pi() translate(pi_corner) rotate(180) children();

module box_outline() translate((box_corners[0] + box_corners[1]) / 2)
    oblong(concat(box_corners[1] - box_corners[0], 6));

module box() by_the_box() {
    difference() {
        union() {
            slab(0, wall) box_outline();
            slab(0, box_height) difference() {
                box_outline();
                offset(-wall) box_outline();
            }
            slab(0, box_height) at(lid_screws) difference() {
                square(8, center = true);
                hole(2.7);
            }
        }
        on_the_pi() {
            block([1, -5, pi_board - 3], [62, 0, pi_board + 12]);  // power and HDMI
            block([84, 0.5, pi_board], [92, 55.5, pi_board + 20]); // USB and Ethernet
        }
        block([-5, -9, wall], [1, 9, wall + 5]);                   // the ribbon, to the stand
        block([-5, -9, box_height - 4], [1, 9, box_height + 1]);   // and to the arm
        for (bolt = side_bolts) bore(bolt);
        bore(wire_hole, 5);
    }
    on_the_pi() slab(wall - 0.1, pi_board) for (x = [3.5, 61.5], y = [3.5, 52.5]) translate([x, y]) post(6, 2.2);
}

module lid() by_the_box() difference() {
    slab(box_height, lid_top) difference() {
        box_outline();
        at(lid_screws) hole(3.6);
        for (button = buttons) translate(button[1]) hole(button[2] + play);
        translate(light_place) hole(light_diameter + play / 2);
        for (x = [-4, 0, 4]) translate([x - 17, light_place.y]) square([1.6, 12], center = true); // sound
        for (x = [-150:10:-110]) translate([x, -10]) square([3, 36], center = true);              // air
    }
    slab(lid_top - 0.6, lid_top + 1) for (button = buttons) translate(button[1] - [0, button[2] / 2 + 9.5])
        text(button[0], size = 5, font = "DejaVu Sans:style=Bold", halign = "center", $fn = 4);
}
