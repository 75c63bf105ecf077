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
#define SIDE "(left | right | top | bottom)"
#define EDGE "(left | right | top | bottom | left_right | top_bottom | <face>)"
#define WAY "(left | right | front | back | up | down)"
#define MODE " (new | join | cut | intersect)"
#define SPAN "(<size> | ~full | ~within <offset>)"
#define PITCH "(<size> | ~over <size>)"
#define CIRCUIT " [(over | every) <angle>]"
#define SNAP "((~centre | ~middle | ~end) <edges> | ~between <edges> <edges>) [" SIDE " [" SIDE "]]"
#define POINT "(<offset> <offset> | " SNAP ")"
#define FLAT "(<size> | across <size>)"
#define BENDING "(straight <size> | bend " WAY " <size> [<angle>])"
#define LEG "(" WAY " <size> | to <offset> <offset> <offset>)"
#define STEPS "<step> {~and <step>}"
#define ALONG "along (x | y | z) (<offset> | ~over <offset>)"
#define CUT(floor)                                                                                 \
    " (<size> ((<size> | " floor ") [round [centre] | vee [<angle>]] | round | vee <angle>)"       \
    "  | deep <size> vee <angle>)"
/* The clauses that move a shape along one direction at a time. */
#define SLIDING                                                                                    \
    "(from | ~past | gap) " EDGE " <offset> | flush " EDGE " | beyond " EDGE                        \
    "  | ~align " SIDE " <offset> | pair (x | y) <size> | (row | column) <count> " PITCH            \
    "  | ~toward " SIDE " <count> " PITCH " | spread (x | y) <count> <offset> | mirrored (x | y)"
#define AROUND "around <count>" CIRCUIT
#define PLACING                                                                                    \
    " {at (" POINT " | corners <offset> <offset> | spacing <size> <size>"                          \
    "      | polar <offset> <angle> | origin) | " SLIDING " | " AROUND                             \
    "  | grid <count> <count> <size> <size> | ~border <count> [<count>] <offset>"                   \
    "  | bolt_circle <count> [radius] <size> [starting <angle>]" CIRCUIT "}"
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

    SHAPE(rectangle, "(" SPAN " " SPAN " | from <offset> <offset> to <offset> <offset>)"),
    SHAPE(circle, "(radius <size> | " SPAN ") [flat " FLAT " | flats <size>]"),
    SHAPE(ellipse, "[radius] <size> <size>"),
    SHAPE(polygon, "<count> (flats | corners | radius | side | apothem) <size>"),
    SHAPE(slot, "[centres] " SPAN " <size>"),
    SHAPE(tab, "[~straight] <size> <size>"),
    SHAPE(link, "[radius] <size> <size> <size>"),
    SHAPE(semicircle, "[radius] <size>"),
    SHAPE(sector, "[radius] <size> <angle>"),
    SHAPE(arc_slot, "<size> <size> <angle> <angle>"),
    SHAPE(triangle, "<size> <size>"),
    SHAPE(right_triangle, "<size> (<size> | <angle>)"),
    SHAPE(trapezoid, "<size> (<size> | <angle>) <size>"),
    SHAPE(parallelogram, "<size> <size> (<offset> | <angle>)"),
    SHAPE(stairs, "<count> [overall] <size> <size>"),
    SHAPE(star, "<count> [radius] <size> <size>"),
    SHAPE(angle, "<size> <size> <size> [<size>]"),
    SHAPE(channel, "<size> <size> <size> [<size>]"),
    SHAPE(tee, "<size> <size> <size> [<size>]"),
    SHAPE(ibeam, "<size> <size> <size> [<size>]"),
    SHAPE(zed, "<size> <size> <size> <size> [<size>]"),
    SHAPE(cross, "<size> <size> <size>"),
    SHAPE(gear, "<count> (((module | pitch) <size> | diametral <factor>) [outside <size>]"
                "         | outside <size>) [pressure <angle>]"),
    {"notch", PF_ROLE_SHAPE, FALSE, SIDE CUT("to <offset>") " {" SLIDING " | " AROUND "}",
     .draw = CODE(pf_draw_notch)},

    DRAWING(start, PF_ROLE_PATH_START, POINT),
    DRAWING(line, PF_ROLE_PATH_EDGE,
            POINT " | (left | right | up | down) <offset> | ~polar <offset> <angle>"),
    DRAWING(arc, PF_ROLE_PATH_EDGE,
            POINT " (<size> [clockwise] [long] | ~through <offset> <offset>"
            "        | ~about <offset> <offset> [clockwise])"),
    DRAWING(close, PF_ROLE_PATH_CLOSE, CLAUSES),
    DRAWING(section, PF_ROLE_SECTION, "<size>"),
    DRAWING(point, PF_ROLE_APEX, ""),

    FEATURE(extrude, PF_ROLE_SWEEP,
            "(<size> [reverse] | symmetric <size> | both <size> <size> | from <offset> to <offset>"
            " | through | through_wall | to <face> | overall <size> | leaving <size>)"
            " [taper <angle>]" MODE),
    FEATURE(revolve, PF_ROLE_SWEEP, "(x | y) [<angle>]" MODE),
    FEATURE(sweep, PF_ROLE_SWEEP,
            "(" BENDING " {" BENDING "} | " LEG " {" LEG "} [rounded <size>])" MODE),
    FEATURE(loft, PF_ROLE_LOFT, MODE),

    FEATURE(hole, PF_ROLE_TURNED,
            "<size> (<size> [pointed [<angle>]] | through | ~through_wall)"
            " [counterbore <size> <size> | countersink <size> <angle>]" PLACING),
    FEATURE(cone, PF_ROLE_TURNED, "[radius] <offset> <offset> (<size> | <angle>)" MODE PLACING),
    FEATURE(sphere, PF_ROLE_TURNED, "[radius] <size>" MODE PLACING),
    FEATURE(dome, PF_ROLE_TURNED, "[radius] <size>" MODE PLACING),
    FEATURE(capsule, PF_ROLE_TURNED, "[radius] <size> [straight] <size>" MODE PLACING),
    FEATURE(torus, PF_ROLE_TURNED, "[radius | inside | outside] <size> <size>" MODE PLACING),

    FEATURE(groove, PF_ROLE_TURNED, CUT("root <size>") " {" SLIDING "}"),
    FEATURE(keyway, PF_ROLE_TURNED,
            "(standard | <size> " FLAT ") [<size> [round]] {" SLIDING "}"),
    FEATURE(flat, PF_ROLE_TURNED, FLAT " [<size>] {" SLIDING "}"),
    FEATURE(flats, PF_ROLE_TURNED, "<size> [<size>] {" SLIDING "}"),

    FEATURE(shell, PF_ROLE_MODIFY, "<size> [outward] [open <face> {<face>}]"),
    FEATURE(mirror, PF_ROLE_MODIFY, STEPS " ((XY | XZ | YZ) [at <offset> | middle] | <face>)"),
    FEATURE(repeat, PF_ROLE_MODIFY,
            STEPS " <count> (around ((x | y | z) [at <offset> <offset> <offset>] | <step>)" CIRCUIT
            "                | " ALONG " [<count> " ALONG "])"),
    FINISH(fillet, "<size> <edges> {<edges>}"),
    FINISH(chamfer, "<size> <edges> {<edges>}"),
    FINISH(move, "<offset> <offset> <offset>"),
    FINISH(scale, "<factor>"),
    {NULL},
};
/* clang-format on */
