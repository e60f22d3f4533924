// Every size, in millimetres. The origin is on the table, under the middle of the stand's floor.
// The box is to the left, with its buttons towards -y.

camera = "wide"; // "wide" or "3" for Camera Module 3, or "2"
pi = "4";        // "3", "4", "5" or "zero". It changes no printed part
play = 0.3;      // between parts that fit together
wall = 2;
thin = 1.6;

// [name, height of the lens above its board, and for its tower: lens to floor, the strip's drop below the skirt, shelf]
cameras = [["wide", 8.5, 102, 0.7, 7], ["3", 7.6, 168, 0.45, 5], ["2", 5.5, 154, 0.35, 5]];
chosen = [for (entry = cameras) if (entry[0] == str(camera)) entry][0];
assert(chosen, "camera must be \"wide\", \"3\" or \"2\"");
lens_height = chosen[1];
camera_posts = 4.4;
camera_holes = [for (x = [0, 12.5], y = [-10.5, 10.5]) [x, y]]; // the lens is level with one pair
ribbon_width = 16;

// The stand. An oblong is [width, length, radius of its corners].
floor = [114, 162, 45];
glass = [152, 203];
glass_thickness = 3;
wall_height = 120;   // chosen by `make trial-throws`
wall_thickness = 0.75;
groove_top = 7;      // above the floor. Any more would hide too much of it

// The ring is low, so that relief shines, and far out, so that the glass does not mirror it. The skirt shades each
// coin from the part of the ring that is nearest, and hides it all from seated eyes. `make trial-light` checks a change.
inside = [214, 288, 59];
skirt = [167, 234, 57];
strip_width = 8;
strip_thickness = 2;
shelf = chosen[4]; // a wider one keeps more light off the tower's bottom, which the middle coins mirror

outside = inside + [2 * thin, 2 * thin, thin];
camera_board = thin + camera_posts;
lens = camera_board + 1 + lens_height;
floor_top = lens + chosen[2];
glass_bottom = floor_top - glass_thickness;
tower_top = glass_bottom - wall;
skirt_bottom = floor_top - 11.1;
shelf_top = skirt_bottom - chosen[3] - strip_width;
frame_screws = concat(
    [for (x = [-1, 1], y = [-60, 60]) [x * (glass.x / 2 + 2), y]],
    [for (y = [-1, 1]) [0, y * (glass.y / 2 + 2)]]
);

// The box. Its places are measured from where the ribbon leaves its right side.
box_place = [-outside.x / 2, 0];
box_corners = [[-180, -174], [0, 22]];
box_height = 50;
lid_top = box_height + 3;
lid_screws = [[-174, -168], [-6, -168], [-6, 16], [-174, -50]];
side_bolts = [[-38, 20], [-38, 42]]; // [y, z]: they hold the tower, or the arm's foot
wire_hole = [-56, 30];
pi_corner = [-92.5, 19.5];           // the one between the memory card and the sockets
pi_board = wall + 5;
light_place = [-163, -138];
light_diameter = 10;

// [label, place, hole diameter]
buttons = [
    ["HUNT", [-156, -92], 24], ["RECOVER", [-112, -92], 24], ["NEXT", [-68, -92], 24], ["UNDO", [-24, -92], 24],
    ["HEADS", [-134, -140], 24], ["SHOOT", [-90, -140], 30], ["TAILS", [-46, -140], 24],
];

// The arm, in the box's places. Its camera stands over the tray's near edge and tilts, to be clear of a flip.
mast_side = 15;
mast_length = 260;
socket_side = mast_side + 6;
mast_place = [socket_side / 2, -9 - socket_side / 2];
mast_top = 3 + mast_length;
tilt = 17;
head_place = [mast_place.x + 27, 0, mast_top + 12]; // on the plate's underside, over the camera
dice_tray = [180, 250, 10];                         // the floor of the one that is drawn and tested
