// The box on a stand of its own beside a board, to scale. Its panel shows one of the program's own screens.
include <parts.scad>

screen = "../../docs/screens/play.png";
screen_pixels = [256, 128];  // the picture is the panel at twice its size, inside a margin

// A usual board, as radii. Its playing surface is 26 inches across.
board_at = [-500, 330];
rail = 395;
ditch = 381;
surface = 330;
lines = [305, 203, 102];
hole = 17.5;
disc = 16;
surface_z = 24;

module ring(outer, inner, z0, z1) difference() {
    rod(2 * outer, z0, z1, $fn = 180);
    rod(2 * inner, z0 - 1, z1 + 1, $fn = 180);
}
module on_board(radius, degrees) rotate(degrees) translate([radius, 0, surface_z]) children();

module board() {
    color("#5b3a21") render() ring(rail, ditch, 0, 42);
    color("#8a6240") rod(2 * ditch + 1, 0, 10, $fn = 180);
    color("#fff0cf") render() ring(surface, hole, 10, surface_z);
    color("#3a2a1a") {
        for (radius = lines) render() ring(radius + 1, radius - 1, surface_z, surface_z + 0.2);
        for (degrees = [45:90:360]) on_board((lines[0] + lines[1]) / 2, degrees) block([lines[0] - lines[1], 2], 0, 0.2);
        for (degrees = [22.5:45:360]) on_board(lines[2], degrees) rod(10, 0, 22);
    }
    color("Crimson") for (at = [[lines[0], -20], [62, 250], [160, 110]]) on_board(at[0], at[1]) rod(2 * disc, 0, 10);
    color("RoyalBlue") for (at = [[150, 20], [55, 60], [250, -70]]) on_board(at[0], at[1]) rod(2 * disc, 0, 10);
}

// The picture is read as a relief, of which only the white stands clear of the glass.
module lit_pixels() scale([panel_lit.x / screen_pixels.x, panel_lit.y / screen_pixels.y, 0.004])
    translate([0, 0, -50]) surface(screen, center = true, convexity = 4);

module box() {
    color("BurlyWood") render(convexity = 6) shell();
    color("SlateGray") render() box_base();
    color("Crimson") on_face([-button_at.x, button_at.y]) button_room();
    color("RoyalBlue") on_face(button_at) button_room();
    color("DimGray") knob_room();
    color("Black") panel_room();
    color("White") on_face(panel_at) translate([0, 0, -wall - play]) lit_pixels();
}

translate(board_at) {
    board();
    color("#d9d9d9") rod(2 * rail + 30, -20, 0, $fn = 180);
}
rotate(12) {
    box();
    color("#d9d9d9") in_middle() slab([width + 40, depth + 40], 12, -20, 0);
    color("#999999") in_middle() rod(30, -600, -20);
}
