// Every part by name, where it is assembled.
include <sizes.scad>
include <common.scad>
include <box.scad>
include <stand.scad>
include <arm.scad>
include <archer.scad>
include <bought.scad>
include <pis.scad>

module shape(name) {
    if (name == "box") box();
    else if (name == "lid") lid();
    else if (name == "tower") tower();
    else if (name == "tower_front") half("front") tower();
    else if (name == "tower_back") half("back") tower();
    else if (name == "mask") mask();
    else if (name == "deck") deck();
    else if (name == "deck_front") half("front") deck();
    else if (name == "deck_back") half("back") deck();
    else if (name == "frame") frame();
    else if (name == "foot") foot();
    else if (name == "head") head();
    else if (name == "bowl") bowl();
    else if (name == "tray") tray();
    else if (name == "glass") glass();
    else if (name == "wall") clear_wall();
    else if (name == "ring") ring();
    else if (name == "stand_camera") stand_camera();
    else if (name == "stand_ribbon") stand_ribbon();
    else if (name == "mast") mast();
    else if (name == "arm_strip") arm_strip();
    else if (name == "arm_camera") arm_camera();
    else if (name == "arm_ribbon") arm_ribbon();
    else if (name == "phone") phone();
    else if (name == "dice_tray") dice_tray();
    else if (name == "pi") pi_itself();
    else if (name == "plugs") plugs();
    else if (name == "breadboard") breadboard();
    else if (name == "buttons") arcade_buttons();
    else if (name == "light") light();
    else assert(false, str("There is no part called ", name));
}

// The way up in which it needs no support.
module to_print(name) {
    upside_down = name == "mask" || name == "deck_front" || name == "deck_back";
    rotate([0, name == "head" ? 180 + tilt : upside_down ? 180 : 0, 0]) shape(name);
}
