// The full build. Open this file, or export one part:
//   openscad -D 'camera="3"' -D 'part="tower"' -o tower.stl stand.scad
include <parts.scad>

part = "all"; // or box, lid, tower, diffuser, deck, dish, bowl or tray

if (part == "all") whole();
else shape(part);
