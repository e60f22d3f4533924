// Every size, in millimetres. The origin is on the camera's axis, at the table's top; the panel faces -y.

camera = "wide";      // "wide" or "3" for Camera Module 3, or "2"
floor_diameter = 110; // the clear part, inside the dish
glass_diameter = 150;
glass_thickness = 3;
dish_height = 66;     // keeps a coin in, and hides the ring from seated eyes
play = 0.3;           // between parts that fit together
wall = 2;

// [name, degrees across the picture's short side, height of the lens above its board]
cameras = [["wide", 67, 8.5], ["3", 41, 7.6], ["2", 48.8, 5.5]];
chosen = [for (entry = cameras) if (entry[0] == str(camera)) entry][0];
assert(chosen, "camera must be \"wide\", \"3\" or \"2\"");
assert(glass_diameter >= floor_diameter + 20, "The glass must be 20 mm wider than the floor");

floor_radius = floor_diameter / 2;
glass_radius = glass_diameter / 2;
view_margin = 1.1; // the picture is this much wider than the floor, in case the camera sits askew

// The ring is low, so that relief shines, and wide, so that its reflection misses the floor.
diffuser_radius = glass_radius + 8;
strip_radius = diffuser_radius + 7;
deck_radius = strip_radius + 1.5;
ring_depth = 14; // from the glass's underside to the top of the ring
ring_height = 12;

box_corners = [[-93, -153], [93, 62]];
box_height = 50;
lid_thickness = 3;
foot_radius = 40;
post_height = 5; // under the camera's board and the Pi's

lid_top = box_height + lid_thickness;
camera_board = lid_top + post_height;
lens = camera_board + 1 + chosen[2];
floor_top = lens + view_margin * floor_radius / tan(chosen[1] / 2);
glass_bottom = floor_top - glass_thickness;
ring_top = glass_bottom - ring_depth;
ring_bottom = ring_top - ring_height;

// Places, as [x, y].
camera_holes = [for (x = [-10.5, 10.5], y = [0, -12.5]) [x, y]]; // the lens is level with one pair
foot_screws = [for (angle = [30, 150, 270]) 33 * [cos(angle), sin(angle)]];
lid_screws = [for (x = [-87, 87], y = [-147, 56]) [x, y]];
pi_corner = [6, 58]; // the one beside the power socket
pi_holes = [for (x = [3.5, 61.5], y = [3.5, 52.5]) pi_corner - [x, y]];
light_place = [-73, -116];
light_diameter = 10;

// [label, place, hole diameter]
buttons = [
    ["HUNT", [-66, -70], 24], ["RECOVER", [-22, -70], 24], ["NEXT", [22, -70], 24], ["UNDO", [66, -70], 24],
    ["HEADS", [-44, -120], 24], ["SHOOT", [0, -120], 30], ["TAILS", [44, -120], 24],
];
