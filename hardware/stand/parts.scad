// Every part by name, and how they stack.
include <sizes.scad>
include <printed.scad>
include <bought.scad>

module shape(name) {
    if (name == "box") box();
    else if (name == "lid") lid();
    else if (name == "tower") tower();
    else if (name == "diffuser") diffuser();
    else if (name == "deck") deck();
    else if (name == "dish") dish();
    else if (name == "bowl") bowl();
    else if (name == "tray") tray();
    else if (name == "glass") glass();
    else if (name == "strip") strip();
    else if (name == "camera") camera_module();
    else if (name == "pi") pi();
    else if (name == "breadboard") breadboard();
    else if (name == "buttons") arcade_buttons();
    else if (name == "light") light();
    else assert(false, str("There is no part called ", name));
}

// [name, colour in the pictures, lift when drawn apart]
stack = [
    ["box", "SlateGray", 0], ["pi", "ForestGreen", 0], ["breadboard", "Ivory", 0],
    ["lid", "Tan", 130], ["buttons", "Firebrick", 130], ["light", "Lime", 130], ["camera", "ForestGreen", 155],
    ["tower", "SlateGray", 190], ["strip", "Gold", 250], ["diffuser", "White", 295],
    ["deck", "DarkSlateGray", 335], ["glass", "LightSkyBlue", 375], ["dish", "SlateGray", 425],
];

module whole() {
    for (item = stack) color(item[1]) render() shape(item[0]);
    translate([160, -20]) color("SteelBlue") bowl();
    translate([170, -115]) color("SteelBlue") render() tray();
}
