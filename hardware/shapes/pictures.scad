// The build guide's pictures.
include <parts.scad>

picture = "stand-whole";

// [name, turn, target, distance]
views = [
    ["stand-whole", [60, 0, 20], [-45, -30, 80], 1020], ["stand-apart", [64, 0, 22], [-50, -20, 265], 1750],
    ["stand-cut", [90, 0, 0], [60, 0, 120], 660], ["arm", [68, 0, 18], [-75, -20, 125], 1060],
];
view = [for (entry = views) if (entry[0] == picture) entry][0];
$vpr = view[1];
$vpt = view[2];
$vpd = view[3];

// [part, colour, lift when drawn apart]
box_parts = [
    ["box", "SlateGray", 0], ["pi", "ForestGreen", 0], ["breadboard", "Ivory", 0],
    ["lid", "Tan", 150], ["buttons", "Firebrick", 150], ["light", "Lime", 150],
];
stand_parts = [
    ["tower", "SlateGray", 0], ["stand_ribbon", "Silver", 0], ["stand_camera", "ForestGreen", 150],
    ["mask", "DimGray", 185], ["ring", "Gold", 135], ["deck", "DarkSlateGray", 200],
    ["glass", [0.55, 0.8, 1, 0.45], 255], ["frame", "SlateGray", 310], ["wall", [0.6, 0.85, 1, 0.3], 345],
];
arm_parts = [
    ["foot", "SteelBlue"], ["mast", "BurlyWood"], ["head", "SteelBlue"], ["arm_camera", "ForestGreen"],
    ["arm_strip", "Gold"], ["arm_ribbon", "White"], ["dice_tray", "DarkSeaGreen"],
];

module drawn(parts, apart = false) for (item = parts)
    translate([0, 0, apart ? item[2] : 0]) color(item[1]) render() shape(item[0]);

module caption(words, place, align = "left")
    color("Black") translate(place) rotate($vpr) linear_extrude(0.1)
        text(words, size = 3 + $vpd / 260, font = "DejaVu Sans", valign = "center", halign = align);

module coins(places, level) color("Goldenrod") slab(level, level + 2) at(places) circle(12);

module whole() {
    coins([[15, 30], [-20, -25]], floor_top);
    translate([175, 10]) color("SteelBlue") bowl();
    translate([180, -95]) color("SteelBlue") render() tray();
    drawn(concat(box_parts, stand_parts));
}

module apart() {
    drawn(concat(box_parts, stand_parts), apart = true);
    beside = [cos($vpr.z), sin($vpr.z), 0] * 160;
    captions = [
        ["tower", 60], ["camera", 158], ["mask", 195], ["ring", 240], ["deck", 312], ["glass", 372], ["frame", 430],
        ["wall", 510],
    ];
    for (entry = captions) caption(entry[0], beside + [0, 0, entry[1]]);
}

// Seen from the front, cut just before the camera's axis.
module cut() {
    module upright() rotate([90, 0, 0]) linear_extrude(1) children();
    for (item = stand_parts) color(item[0] == "ring" ? "Orange" : is_list(item[1]) ? "DeepSkyBlue" : item[1])
        upright() projection(cut = true) rotate([-90, 0, 0]) translate([0, 3.5]) shape(item[0]);
    color("Khaki") translate([0, 2, 0])
        upright() polygon([[0, lens], [floor.x / 2, glass_bottom], [-floor.x / 2, glass_bottom]]);
    color("Goldenrod") upright() translate([-30, floor_top]) square([24, 2]);
    caption("coin", [-18, -2, floor_top + 9], "center");
    caption("view", [0, -2, floor_top - 35], "center");
    caption("skirt", [skirt.x / 2 - 6, -2, skirt_bottom - 7], "center");
    captions = [
        ["clear wall", floor_top + 55], ["frame, glass and deck", floor_top], ["ring, on its shelf", shelf_top + 3],
        ["tower", 55], ["camera, under its mask", 8],
    ];
    for (entry = captions) caption(entry[0], [116, 0, entry[1]]);
}

module arm() {
    drawn(concat(box_parts, arm_parts));
    coins([[30, 50], [55, -10]], 6);
    for (entry = [["head", 275], ["mast", 170]]) caption(entry[0], [-35, 20, entry[1]]);
}

if (picture == "stand-whole") whole();
if (picture == "stand-apart") apart();
if (picture == "stand-cut") cut();
if (picture == "arm") arm();
