/* Builds a shape afresh in OpenCASCADE's form. */
#include "engine/brep/chart.h"
#include "engine/brep/joints.h"
#include "engine/kernel/foreign.hpp"
#include "engine/kernel/geometry.hpp"

#include <BRep_Builder.hxx>
#include <BRep_Tool.hxx>
#include <Geom2d_Line.hxx>

#include <Precision.hxx>
#include <TopoDS_Compound.hxx>
#include <TopoDS_Shell.hxx>

#include <array>
#include <map>

namespace
{

const BRep_Builder builder;

double tolerance_of(double tolerance)
{
    return std::max(tolerance, Precision::Confusion());
}

class Converter
{
  public:
    Occt made;

    TopoDS_Face add_face(PfFace *face)
    {
        reversed = face->foreign ? face->foreign->reversed : face->surface.reversed;
        traces.clear();

        builder.MakeFace(current, make_surface(face), Precision::Confusion());
        const PfVec *places =
            face->foreign || face->surface.kind == PF_SURFACE_PLANE ? nullptr : pf_face_chart(face);
        /* OpenCASCADE prefers angles that begin in the first turn. */
        PfVec least = places ? face->cache.range.min : PfVec{};
        shift = pf_vec(
            floor(least.x / PF_TURN + PF_CLEAR_ANGLE),
            face->surface.kind == PF_SURFACE_TORUS ? floor(least.y / PF_TURN + PF_CLEAR_ANGLE) : 0,
            0);
        for (guint i = 0; i < face->loops->len; i++) {
            add_loop(face, pf_face_loop(face, i), places);
            if (places)
                places += 2 * size_t(pf_face_loop(face, i)->n_uses);
        }
        if (face->grazes)
            add_grazes(face->grazes);
        for (const auto &[edge, pair] : traces) {
            if (pair[0] && pair[1])
                builder.UpdateEdge(made.edges[edge], pair[0], pair[1], current, 0);
            else
                builder.UpdateEdge(made.edges[edge], pair[0] ? pair[0] : pair[1], current, 0);
            builder.Range(made.edges[edge], current, edge->track.from, edge->track.to);
        }
        return TopoDS::Face(current.Oriented(reversed ? TopAbs_REVERSED : TopAbs_FORWARD));
    }

  private:
    std::unordered_map<const PfVertex *, TopoDS_Vertex> vertices;
    TopoDS_Face current;
    bool reversed = false;
    PfVec shift = {}; /* in whole turns */
    std::map<const PfEdge *, std::array<Handle(Geom2d_Curve), 2>> traces;

    TopoDS_Edge make_edge(const Handle(Geom_Curve) & curve, PfVertex *const ends[2],
                          double tolerance)
    {
        TopoDS_Edge edge;
        if (curve)
            builder.MakeEdge(edge, curve, tolerance_of(tolerance));
        else
            builder.MakeEdge(edge);
        builder.Degenerated(edge, !curve);
        for (int end = 0; end < 2; end++) {
            TopoDS_Vertex &vertex = vertices[ends[end]];
            if (vertex.IsNull())
                builder.MakeVertex(vertex, to_point(ends[end]->point),
                                   tolerance_of(ends[end]->tolerance));
            builder.UpdateVertex(vertex, tolerance);
            builder.Add(edge, vertex.Oriented(end ? TopAbs_REVERSED : TopAbs_FORWARD));
        }
        return edge;
    }

    const TopoDS_Edge &find_edge(const PfEdge *edge)
    {
        TopoDS_Edge &found = made.edges[edge];
        if (found.IsNull()) {
            const PfTrack &track = edge->track;
            found = make_edge(track.kind == PF_TRACK_POINT ? nullptr : make_curve(track),
                              edge->ends, edge->tolerance);
            builder.Range(found, track.from, track.to);
        }
        return found;
    }

    /* OpenCASCADE wants an edge of no length where a loop crosses a pole. */
    void add_pole(TopoDS_Wire &wire, PfVertex *pole, PfVec from, PfVec to)
    {
        if (fabs(to.x - from.x) < PF_CLEAR_ANGLE)
            return;
        PfVertex *const ends[2] = {pole, pole};
        TopoDS_Edge edge = make_edge(nullptr, ends, 0);
        from = pf_vec_along(from, shift, -PF_TURN);
        to = pf_vec_along(to, shift, -PF_TURN);
        builder.UpdateEdge(edge, new Geom2d_Line(gp_Pnt2d(0, from.y), gp_Dir2d(1, 0)), current, 0);
        builder.Range(edge, fmin(from.x, to.x), fmax(from.x, to.x));
        builder.Add(wire,
                    edge.Oriented((to.x < from.x) != reversed ? TopAbs_REVERSED : TopAbs_FORWARD));
    }

    Handle(Geom2d_Curve) make_trace(const PfFace *face, const PfUse *use, const PfVec *places)
    {
        PfVec ends[2] = {pf_vec_along(places[0], shift, -PF_TURN),
                         pf_vec_along(places[1], shift, -PF_TURN)};
        const PfTrack &track = use->edge->track;
        if (pf_track_is_simple(&track))
            return straight_trace(&face->surface, track, ends[use->reversed], ends[!use->reversed]);
        double error;
        Handle(Geom2d_Curve) trace = curved_trace(face, use, ends, error);
        builder.UpdateEdge(made.edges[use->edge], 2 * error);
        for (const PfVertex *vertex : use->edge->ends)
            builder.UpdateVertex(vertices[vertex], 2 * error);
        return trace;
    }

    void add_grazes(const PfLoop *grazes)
    {
        for (const PfUse *use = grazes->uses; use < grazes->uses + grazes->n_uses; use++) {
            TopoDS_Wire wire;
            builder.MakeWire(wire);
            builder.Add(wire, find_edge(use->edge).Oriented(TopAbs_INTERNAL));
            builder.Add(current, wire);
            traces[use->edge][0] = copy_of(use->trace->trace->Curve());
        }
    }

    void add_loop(const PfFace *face, const PfLoop *loop, const PfVec *places)
    {
        TopoDS_Wire wire;
        builder.MakeWire(wire);
        for (size_t n = loop->n_uses, step = 0; step < n; step++) {
            size_t i = reversed ? n - 1 - step : step;
            const PfUse *use = &loop->uses[i];
            bool backward = bool(use->reversed) != reversed;
            builder.Add(wire,
                        find_edge(use->edge).Oriented(backward ? TopAbs_REVERSED : TopAbs_FORWARD));
            if (face->foreign)
                traces[use->edge][backward] = copy_of(use->trace->trace->Curve());
            if (!places)
                continue;
            traces[use->edge][backward] = make_trace(face, use, places + 2 * i);
            size_t before = reversed ? (i + n - 1) % n : i;
            PfVertex *vertex = pf_use_vertex(&loop->uses[before], 1);
            if (pf_surface_at_pole(&face->surface, vertex->point))
                add_pole(wire, vertex, places[2 * before + 1], places[2 * ((before + 1) % n)]);
        }
        wire.Closed(Standard_True);
        builder.Add(current, wire);
    }
};

TopoDS_Solid make_solid(const PfShape *piece,
                        const std::unordered_map<const PfFace *, TopoDS_Face> &faces)
{
    TopoDS_Solid solid;
    builder.MakeSolid(solid);
    g_autoptr(GPtrArray) shells = pf_shape_shells(piece);
    for (guint i = 0; i < shells->len; i++) {
        TopoDS_Shell shell;
        builder.MakeShell(shell);
        for (guint j = 0; j < shape_at(shells, i)->faces->len; j++)
            builder.Add(shell, faces.at(pf_shape_face_at(shape_at(shells, i), j)));
        shell.Closed(Standard_True);
        builder.Add(solid, shell);
    }
    return solid;
}

std::set<int> origins_of(const PfFace *face)
{
    std::set<int> steps;
    for (guint i = 0; face->origins && i < face->origins->len; i++)
        steps.insert(g_array_index(face->origins, int, i));
    return steps;
}

} // namespace

Occt to_occt(const PfShape *shape)
{
    Converter converter;
    Occt &made = converter.made;
    std::unordered_map<const PfFace *, TopoDS_Face> faces;
    for (guint i = 0; i < shape->faces->len; i++) {
        PfFace *face = pf_shape_face_at(shape, i);
        made.faces.push_back(faces[face] = converter.add_face(face));
        if (std::set<int> steps = origins_of(face); !steps.empty())
            made.origins.Bind(made.faces.back(), steps);
    }
    g_autoptr(GPtrArray) solids = pf_shape_solids(shape, nullptr);
    if (!solids)
        throw Standard_Failure();
    std::vector<TopoDS_Shape> pieces;
    if (!shape->solid)
        pieces.assign(made.faces.begin(), made.faces.end());
    for (guint i = 0; i < solids->len; i++)
        pieces.push_back(make_solid(shape_at(solids, i), faces));
    TopoDS_Compound group;
    builder.MakeCompound(group);
    for (const TopoDS_Shape &piece : pieces)
        builder.Add(group, piece);
    made.shape = pieces.size() == 1 ? pieces[0] : group;
    return std::move(made);
}
