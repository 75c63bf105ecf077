/* The table of operations. The parser, its error messages and the decoder's grammar read it. */
#include "engine/build/run.h"
#include "engine/sketch/shapes.h"

/* The program leaves geometry to its worker, so its copy of the table links none. */
#ifdef PF_WITHOUT_GEOMETRY
#define CODE(function) NULL
#else
#define CODE(function) function
#endif

/* clang-format off */
#define EDGE "(left | right | top | bottom | left_right | top_bottom)"
#define MODE " (new | join | cut | intersect)"
#define PLACING                                                                                    \
    " {at (<offset> <offset> | corners <offset> <offset> | spacing <size> <size>"                  \
    "      | polar <offset> <angle> | origin)"                                                     \
    "  | (from | gap) " EDGE " <offset> | (flush | beyond) " EDGE                                  \
    "  | pair (x | y) <size> | (row | column) <count> <size> | grid <count> <count> <size> <size>" \
    "  | spread (x | y) <count> <offset> | bolt_circle <count> [radius] <size> [starting <angle>]" \
    "  | around <count> | mirrored (x | y)}"
#define CLAUSES                                                                                    \
    " {rounded <size> | chamfered <size> | wall <size> [outward] | upright | flipped"              \
    "  | turned <angle>}" PLACING
#define SHAPE(name, sizes) {#name, PF_ROLE_SHAPE, FALSE, sizes CLAUSES, .draw = CODE(pf_draw_##name)}
#define DRAWING(name, role, signature) {#name, role, FALSE, signature, CODE(pf_run_##name)}
#define FEATURE(name, role, signature) {#name, role, TRUE, signature, CODE(pf_run_##name)}
#define FINISH(name, signature) {#name, PF_ROLE_MODIFY, FALSE, signature, CODE(pf_run_##name)}

const PfOperation pf_operations[] = {
    DRAWING(sketch, PF_ROLE_SKETCH,
            "(XY | XZ | YZ | <face>) [at <offset> <offset> <offset>] {tilted (x | y | z) <angle>}"
            " [offset <offset>]"),

    SHAPE(rectangle, "(<size> <size> | from <offset> <offset> to <offset> <offset>)"),
    SHAPE(circle, "[radius] <size>"),
    SHAPE(ellipse, "[radius] <size> <size>"),
    SHAPE(polygon, "<count> (flats | corners | radius | side) <size>"),
    SHAPE(slot, "[centres] <size> <size>"),
    SHAPE(tab, "<size> <size>"),
    SHAPE(link, "[radius] <size> <size> <size>"),
    SHAPE(semicircle, "[radius] <size>"),
    SHAPE(sector, "[radius] <size> <angle>"),
    SHAPE(arc_slot, "<size> <size> <angle> <angle>"),
    SHAPE(triangle, "<size> <size>"),
    SHAPE(right_triangle, "<size> <size>"),
    SHAPE(trapezoid, "<size> <size> <size>"),
    SHAPE(star, "<count> [radius] <size> <size>"),
    SHAPE(angle, "<size> <size> <size> [<size>]"),
    SHAPE(channel, "<size> <size> <size> [<size>]"),
    SHAPE(tee, "<size> <size> <size> [<size>]"),
    SHAPE(ibeam, "<size> <size> <size> [<size>]"),
    SHAPE(cross, "<size> <size> <size>"),

    DRAWING(start, PF_ROLE_PATH_START, "<offset> <offset>"),
    DRAWING(line, PF_ROLE_PATH_EDGE, "<offset> <offset> | (left | right | up | down) <offset>"),
    DRAWING(arc, PF_ROLE_PATH_EDGE,
            "<offset> <offset> (<size> [clockwise] [long] | ~through <offset> <offset>"
            "                   | ~about <offset> <offset> [clockwise])"),
    DRAWING(close, PF_ROLE_PATH_CLOSE, CLAUSES),
    DRAWING(section, PF_ROLE_SECTION, "<size>"),
    DRAWING(point, PF_ROLE_APEX, ""),

    FEATURE(extrude, PF_ROLE_SWEEP,
            "(<size> [reverse] | symmetric <size> | both <size> <size> | from <offset> to <offset>"
            " | through | through_wall | to <face> | overall <size> | leaving <size>)" MODE),
    FEATURE(revolve, PF_ROLE_SWEEP, "(x | y) [<angle>]" MODE),
    FEATURE(loft, PF_ROLE_LOFT, MODE),

    FEATURE(hole, PF_ROLE_TURNED,
            "<size> (<size> | through) [counterbore <size> <size> | countersink <size> <angle>]"
            PLACING),
    FEATURE(cone, PF_ROLE_TURNED, "[radius] <offset> <offset> <size>" MODE PLACING),
    FEATURE(sphere, PF_ROLE_TURNED, "[radius] <size>" MODE PLACING),
    FEATURE(dome, PF_ROLE_TURNED, "[radius] <size>" MODE PLACING),
    FEATURE(torus, PF_ROLE_TURNED, "[radius | inside | outside] <size> <size>" MODE PLACING),

    FEATURE(shell, PF_ROLE_MODIFY, "<size> [outward] [open <face> {<face>}]"),
    FEATURE(mirror, PF_ROLE_MODIFY, "<step> (XY | XZ | YZ)"),
    FEATURE(repeat, PF_ROLE_MODIFY,
            "<step> <count> (around (x | y | z) | along (x | y | z) <offset>)"),
    FINISH(fillet, "<size> <edges> {<edges>}"),
    FINISH(chamfer, "<size> <edges> {<edges>}"),
    FINISH(move, "<offset> <offset> <offset>"),
    FINISH(scale, "<factor>"),
    {NULL},
};
/* clang-format on */
