// The room that each bought part takes, for the pictures and the clash tests.

module glass() slab(glass_bottom, floor_top) circle(glass_radius, $fn = round_steps);

module strip() turned([
    for (corner = [[2, 2], [0, 2], [0, 10], [2, 10]]) [strip_radius - corner[0], ring_bottom + corner[1]]
]);

module camera_module() {
    slab(camera_board, camera_board + 1) translate([-12.5, -14.5]) square([25, 24]);
    slab(camera_board - 2.8, camera_board + 0.5) translate([-10.5, 4]) square([21, 5.5]); // the ribbon's socket
    slab(camera_board + 0.5, lens) hole(10);
}

module pi() translate(pi_corner) rotate(180) {
    board = wall + post_height;
    slab(board, board + 1.6) square([85, 56]);
    slab(board + 1, board + 18) translate([66, 2]) square([21.5, 52]); // USB and Ethernet
    slab(board + 1, board + 32) translate([7, 50]) square([51, 5]);    // the header, with wires on it
    slab(board - 1, board + 8) translate([5, -25]) square([12.5, 26]); // the power plug
}

module breadboard() slab(wall, wall + 10) translate([22, -38]) square([55, 84]);

module arcade_buttons() for (button = buttons) translate(button[1]) {
    slab(lid_top - 35, lid_top + 1) hole(button[2] - 0.2);
    slab(lid_top, lid_top + 4) hole(button[2] + 4);
}

module light() slab(box_height, lid_top + 8) translate(light_place) hole(light_diameter);
