// The room that each bought part takes, for the pictures, the tests and the trials.

module glass() slab(glass_bottom, floor_top) square(glass, center = true);
module clear_wall() slab(floor_top + wall, floor_top + wall_height) band(floor, 1.3, 1.3 + wall_thickness);
module ring() slab(shelf_top, shelf_top + strip_width) band(inside, -strip_thickness, 0);

// From the back of its board, looking up, with its ribbon's socket towards -x.
module camera_module() {
    block([-9.5, -12.5, 0], [14.5, 12.5, 1]);
    block([-9.5, -10.5, -2.8], [-4, 10.5, 0.5]);
    block([-5.4, -5.4, 0.5], [5.4, 5.4, 5]); // the lens's housing
    slab(0.5, 1 + lens_height) hole(9);
}

module stand_camera() translate([0, 0, camera_board]) camera_module();
module arm_camera() by_the_box() on_the_head() translate([0, 0, -camera_posts]) rotate([180, 0, 0]) camera_module();

module breadboard() by_the_box() block([-91, -72, wall], [-7, -17, wall + 10]);

module arcade_buttons() by_the_box() for (button = buttons) translate(button[1]) {
    slab(lid_top - 35, lid_top + 1) circle(d = button[2] - 0.2, $fn = 16);
    slab(lid_top, lid_top + 4) circle(d = button[2] + 4, $fn = 16);
}

module light() by_the_box() slab(box_height, lid_top + 8) translate(light_place) hole(light_diameter);

module mast() by_the_box() slab(mast_top - mast_length, mast_top) mast_outline(0);

module arm_strip() by_the_box()
    block([hood[0], 3 - head_length / 2, arm_strip_top - strip_width], [hood[0] + strip_thickness, head_length / 2 - 3, arm_strip_top]);

// A large one, with its cameras at one corner.
module phone() by_the_box() on_the_head() {
    block([-61, -90, head_plate], [17, 73, head_plate + 9]);
    block([-24, 35, head_plate - 4], [14, 71, head_plate + 1]);
}

module dice_tray() by_the_box() translate([socket_side + 10 + dice_tray.x / 2, 0]) difference() {
    slab(0, 36) oblong(dice_tray, 10);
    slab(6, 37) oblong(dice_tray);
}
