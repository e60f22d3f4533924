// The stand's printed parts, where they are assembled.

// The tower and the deck are longer than a printer's bed.
module half(side) intersection() {
    children();
    translate([-200, side == "front" ? -200 : 0, -1]) cube([400, 200, 400]);
}

// Keeps the floor at the camera's distance, and stray light out. The ring's strip stands on its shelf.
module tower() {
    rib = 12;
    difference() {
        union() {
            difference() {
                slab(0, tower_top) oblong(outside);
                hull() {
                    slab(thin, shelf_top - 2 * shelf) oblong(inside);
                    slab(thin, shelf_top - 0.8) oblong(inside, -shelf);
                }
                slab(thin, tower_top) oblong(inside, -shelf);
                slab(shelf_top, tower_top + 1) oblong(inside);
            }
            // The halves are bolted together through these.
            for (turn = [0, 180]) rotate([90, 0, turn]) translate([inside.x / 2, 0, -3]) linear_extrude(6) difference() {
                polygon([[1, 13], [-rib, 15 + rib], [-rib, shelf_top - 20], [1, shelf_top - 20]]);
                for (z = [35, shelf_top - 27]) translate([-rib / 2, z]) rotate(45) square(3.4, center = true);
            }
            slab(thin - 0.1, camera_board) at(camera_holes) post(4, 1.8);
        }
        by_the_box() {
            block([-1, -9, wall], [5, 9, wall + 5]);
            for (bolt = side_bolts) bore(bolt);
            bore(wire_hole, 5);
        }
    }
}

// Covers the camera's board and ribbon, which the glass would mirror.
module mask() {
    roof = camera_board + 4.5;
    difference() {
        block([play - inside.x / 2, -16, thin], [18, 16, roof + 1]);
        block([-inside.x, -14.5, 0], [16.5, 14.5, roof]);
        block([-6, -6, 0], [6, 6, roof + 2]);
    }
}

// Carries the glass and roofs the ring. Its skirt hangs in front of the strip.
module deck() {
    slab(tower_top, glass_bottom) difference() {
        oblong(outside);
        oblong([glass.x - 8, glass.y - 8, 12]);
        at(frame_screws) hole(3.6);
    }
    slab(skirt_bottom, tower_top + 0.1) band(skirt, 0, 1.2);
    slab(tower_top - 3, tower_top + 0.1) band(inside, -play - 1.2, -play);
}

// Holds the glass down and the deck's halves together. The clear wall stands in its groove.
module frame() {
    slab(floor_top, floor_top + wall) difference() {
        oblong([glass.x + 15, glass.y + 15, 10]);
        oblong(floor, 0.1);
        at(frame_screws) hole(3.6);
    }
    slab(floor_top, floor_top + groove_top) band(floor, 0, 1.2);
    slab(floor_top + 1, floor_top + groove_top) band(floor, 1.2 + wall_thickness + play, 4);
}
