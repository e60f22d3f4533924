// Each Pi, with its plugs and its ribbon. Places on a Pi are from the corner between its memory card and its sockets.

// [width, height] of a plug's body.
usb_c = [13, 8];
micro_usb = [11, 8.5];
usb_a = [16, 8];
ethernet = [15, 15];

// [name, board, camera's socket, plugs along the side as [x, body], plugs at the end as [y, height, body]]
function usb_pairs(places) = [for (y = places, z = [4, 12.5]) [y, z, usb_a]];
pis = [
    ["3", [85, 56], [45, 11.5], [[10.6, micro_usb], [32, [21, 11]]], concat([[10.25, 7.5, ethernet]], usb_pairs([29, 47]))],
    ["4", [85, 56], [46.5, 11.5], [[11.2, usb_c], [26, [12, 8]]], concat([[45.75, 7.5, ethernet]], usb_pairs([9, 27]))],
    ["5", [85, 56], [54.9, 8.5], [[11.2, usb_c], [25.8, [12, 8]]], concat([[10.2, 7.5, ethernet]], usb_pairs([29.1, 47]))],
    ["zero", [65, 30], [67, 15], [[54, micro_usb], [41.4, micro_usb], [12.4, [19, 10]]], []],
];
model = [for (entry = pis) if (entry[0] == str(pi)) entry][0];
assert(model, "pi must be \"3\", \"4\", \"5\" or \"zero\"");
pi_top = pi_board + 1.6;

module pi_itself() by_the_box() on_the_pi() {
    board = model[1];
    slab(pi_board, pi_top) translate(board / 2) oblong(concat(board, 3));
    block([7, board.y - 6, pi_top - 1], [58, board.y - 1, pi_top + 30]); // the header, with wires on it
    if (model[4]) block([66, 2, pi_top - 1], [87.5, 54, pi_top + 16]);   // USB and Ethernet
}

// Pointing along -y: its body, and as much cable as cannot bend.
module plug(body) {
    block([-body.x / 2, -27, -body.y / 2], [body.x / 2, 0, body.y / 2]);
    block([-3, -60, -3], [3, -26, 3]);
}

// With the room to draw out the memory card.
module plugs() by_the_box() on_the_pi() {
    for (socket = model[3]) translate([socket[0], -1.2, pi_top + 1.8]) plug(socket[1]);
    for (socket = model[4]) translate([88, socket[0], pi_top + socket[1]]) rotate(90) plug(socket[2]);
    card = model[4] ? 28 : 16.9;
    block([-18, card - 6, pi_board - 2], [-0.1, card + 6, pi_top + 2]);
}

// From the Pi's socket, through these places of the box's, to a camera.
module ribbon(onward) by_the_box() {
    socket = concat(pi_corner - model[2], pi_top + 1);
    start = [socket, socket + [-6, 0, 18], [pi_corner.x + 5, socket.y, 32]];
    way = concat(start, onward);
    for (n = [1:len(way) - 1]) hull() at([way[n - 1], way[n]]) cube([0.3, ribbon_width, 0.3], center = true);
}

module stand_ribbon() ribbon([[-20, 0, wall + 2.5], [-box_place.x - 10, 0, wall + 2.5]]);

module arm_ribbon() ribbon([
    [-20, 0, box_height - 2], [4, 0, box_height - 2], [mast_place.x, 0, box_height + 20],
    [mast_place.x, 0, mast_top - 3], head_place + [-9.5, 0, -6.5],
]);
