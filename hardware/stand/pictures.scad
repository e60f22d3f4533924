// The build guide's pictures of the stand.
include <parts.scad>

picture = "whole"; // "whole", "apart" or "cut"

$vpr = picture == "whole" ? [58, 0, 18] : picture == "apart" ? [66, 0, 25] : [90, 0, 0];
$vpt = picture == "whole" ? [55, -40, 108] : picture == "apart" ? [50, -10, 310] : [45, 0, 112];
$vpd = picture == "whole" ? 960 : picture == "apart" ? 1850 : 640;

module caption(words, place, align = "left")
    color("Black") translate(place) rotate($vpr) linear_extrude(0.1)
        text(words, size = 3 + $vpd / 240, font = "DejaVu Sans", valign = "center", halign = align);

module apart() {
    for (item = stack) translate([0, 0, item[2]]) color(item[1]) render() shape(item[0]);
    beside = [cos($vpr[2]), sin($vpr[2]), 0] * 120;
    captions = [
        ["box", 25], ["lid", 170], ["camera", 220], ["tower", 180 + ring_bottom],
        ["LED strip", 255 + ring_bottom], ["diffuser", 300 + ring_bottom], ["deck", 330 + glass_bottom],
        ["glass", 375 + floor_top], ["dish", 450 + floor_top],
    ];
    for (entry = captions) caption(entry[0], beside + [0, 0, entry[1]]);
}

// Seen from the front, cut through the camera's axis.
module cut() {
    module upright() rotate([90, 0, 0]) linear_extrude(1) children();
    for (item = stack) if (item[0] != "buttons" && item[0] != "light" && item[0] != "pi")
        color(item[0] == "diffuser" ? "Orange" : item[0] == "breadboard" ? "Silver" : item[1])
            upright() projection(cut = true) rotate([-90, 0, 0]) shape(item[0]);
    color("Khaki", 0.5) translate([0, 2, 0])
        upright() polygon([[0, lens], [floor_radius, floor_top], [-floor_radius, floor_top]]);
    color("Goldenrod") upright() translate([-30, floor_top]) square([24, 2]);
    caption("coin", [-18, -2, floor_top + 9], "center");
    caption("view", [0, -2, floor_top - 35], "center");
    captions = [
        ["dish", floor_top + 35], ["glass, on the deck", floor_top - 3], ["diffuser and strip", ring_top - 7],
        ["tower", (lens + ring_bottom) / 2], ["camera, on the lid", lid_top + 4], ["box", 20],
    ];
    for (entry = captions) caption(entry[0], [102, 0, entry[1]]);
}

if (picture == "whole") whole();
if (picture == "apart") apart();
if (picture == "cut") cut();
