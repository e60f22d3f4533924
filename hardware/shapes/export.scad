// One part, the way up in which it prints. Set `part` here, or run:
//   openscad -D 'camera="3"' -D 'part="tower_front"' -o tower_front.stl export.scad
include <parts.scad>

// box or lid; tower_front, tower_back, mask, deck_front, deck_back or frame; foot or head; bowl or tray
part = "box";
assembled = false; // true leaves it where it stands in the build

if (assembled) shape(part);
else to_print(part);
