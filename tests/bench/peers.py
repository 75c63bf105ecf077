"""The benchmark's parts in CadQuery, each a function of the parameter that the table changes."""

import cadquery as cq


def block(length, width, height):
    return cq.Workplane().box(length, width, height, centered=(True, True, False))


def top(part):
    return part.faces(">Z").workplane(origin=(0, 0, 0))


def plate(thickness):
    part = block(100, 60, thickness).edges("|Z").fillet(5)
    return top(part).rarray(80, 40, 2, 2).hole(5.5)


def flange(thickness):
    part = top(cq.Workplane().circle(60).extrude(thickness)).circle(30).extrude(25)
    part = top(top(part).hole(40)).polarArray(47, 0, 360, 8).hole(9)
    return part.faces(">Z").edges().chamfer(1)


def enclosure(height):
    part = block(120, 80, height).edges("|Z").fillet(8).faces(">Z").shell(-2.5)
    part = part.union(cq.Workplane(origin=(0, 0, 2.5)).rarray(100, 60, 2, 2).circle(4).extrude(10))
    part = part.cut(cq.Workplane(origin=(0, 0, 12.5)).rarray(100, 60, 2, 2).circle(1.25).extrude(-8))
    vents = cq.Workplane("XZ", origin=(0, -35, 22)).rarray(6, 1, 12, 1).slot2D(16, 3, 90)
    return part.cut(vents.extrude(10))


def heat_sink(thickness):
    return top(block(120, 80, thickness)).rarray(8, 8, 14, 9).rect(3, 3).extrude(20)


def perforated(thickness):
    return top(block(310, 310, thickness)).rarray(10, 10, 30, 30).hole(5)


def bracket(thickness):
    inner = thickness - 25
    outline = [(-25, -25), (25, -25), (25, inner), (inner, inner), (inner, 25), (-25, 25)]
    part = cq.Workplane("XZ").polyline(outline).close().extrude(20, both=True)
    part = part.edges(cq.NearestToPointSelector((inner, 0, inner))).fillet(4)
    foot = part.faces("<Z").workplane(origin=(0, 0, 0)).pushPoints([(8, -10), (8, 10)])
    slots = cq.Workplane("YZ").pushPoints([(-10, 8), (10, 8)]).slot2D(18, 5.5, 90)
    return foot.cskHole(5.5, 9, 90).cut(slots.extrude(-30))


def pillow(thickness):
    part = top(block(80, 60, thickness).edges().fillet(2)).hole(22)
    return top(part).rarray(60, 40, 2, 2).cboreHole(4.5, 8, 4)


def shaft(diameter):
    part = top(cq.Workplane().circle(diameter / 2).extrude(80)).circle(6).extrude(25)
    part = part.cut(cq.Workplane("XZ").center(0, 15).circle(2.5).extrude(20, both=True))
    return part.faces(">Z or <Z").edges().chamfer(1)


def nut(thickness):
    part = cq.Workplane().polygon(6, 17, circumscribed=True).extrude(thickness)
    return top(part.intersect(cq.Solid.makeCone(8 + thickness, 8, thickness))).hole(8.5)


def duct(height):
    return top(cq.Workplane().rect(60, 60).workplane(height).circle(20).loft(ruled=True)).hole(30)
