/* Takes a shape from OpenCASCADE, and checks each of its faces. */
#include "engine/brep/chart.h"
#include "engine/brep/sound.h"
#include "engine/kernel/foreign.hpp"
#include "engine/kernel/shape.hpp"

#include <BRepAdaptor_Surface.hxx>
#include <BRepTools_WireExplorer.hxx>
#include <BRep_Tool.hxx>
#include <Precision.hxx>
#include <TopExp.hxx>
#include <TopExp_Explorer.hxx>

#include <algorithm>

namespace
{

template <typename Value>
using ByShape = NCollection_DataMap<TopoDS_Shape, Value, TopTools_ShapeMapHasher>;

PfTrack conic(PfTrackKind kind, const gp_Ax2 &axes, double major, double minor)
{
    return {kind, from_xyz(axes.Location().XYZ()), from_xyz(axes.XDirection().XYZ() * major),
            from_xyz(axes.YDirection().XYZ() * minor)};
}

PfTrack read_track(PfForeign *foreign)
{
    const GeomAdaptor_Curve &curve = *foreign->curve;
    switch (curve.GetType()) {
    case GeomAbs_Line:
        return {PF_TRACK_LINE, from_xyz(curve.Line().Location().XYZ()),
                from_xyz(curve.Line().Direction().XYZ())};
    case GeomAbs_Circle:
        return conic(PF_TRACK_CIRCLE, curve.Circle().Position(), curve.Circle().Radius(),
                     curve.Circle().Radius());
    case GeomAbs_Ellipse:
        return conic(PF_TRACK_ELLIPSE, curve.Ellipse().Position(), curve.Ellipse().MajorRadius(),
                     curve.Ellipse().MinorRadius());
    default:
        return {PF_TRACK_FREE, {}, {}, {}, 0, 0, foreign};
    }
}

PfSurface placed(PfSurfaceKind kind, const gp_Ax3 &axes, bool reversed, double radius = 0,
                 double minor = 0, double slope = 0)
{
    PfVec x = from_xyz(axes.XDirection().XYZ()), z = from_xyz(axes.Direction().XYZ());
    return {kind,   {from_xyz(axes.Location().XYZ()), x, pf_vec_cross(z, x), z},
            radius, minor,
            slope,  reversed == axes.Direct()};
}

PfSurface read_surface(const GeomAdaptor_Surface &s, bool reversed)
{
    switch (s.GetType()) {
    case GeomAbs_Plane:
        return placed(PF_SURFACE_PLANE, s.Plane().Position(), reversed);
    case GeomAbs_Cylinder:
        return placed(PF_SURFACE_CYLINDER, s.Cylinder().Position(), reversed,
                      s.Cylinder().Radius());
    case GeomAbs_Cone:
        return placed(PF_SURFACE_CONE, s.Cone().Position(), reversed, s.Cone().RefRadius(), 0,
                      s.Cone().SemiAngle());
    case GeomAbs_Sphere:
        return placed(PF_SURFACE_SPHERE, s.Sphere().Position(), reversed, 0, s.Sphere().Radius());
    case GeomAbs_Torus:
        return placed(PF_SURFACE_TORUS, s.Torus().Position(), reversed, s.Torus().MajorRadius(),
                      s.Torus().MinorRadius());
    default:
        return {PF_SURFACE_FREE};
    }
}

double tolerance_of(double tolerance)
{
    return tolerance > Precision::Confusion() ? tolerance : 0;
}

class Converter
{
  public:
    explicit Converter(TopoDS_Shape given) : whole(std::move(given))
    {
    }

    PfFace *convert(const TopoDS_Face &given, GArray *origins)
    {
        face = TopoDS::Face(given.Oriented(TopAbs_FORWARD));
        Foreign foreign(new PfForeign);
        foreign->surface = new GeomAdaptor_Surface(BRep_Tool::Surface(face));
        foreign->reversed = given.Orientation() == TopAbs_REVERSED;
        PfSurface surface = read_surface(*foreign->surface, foreign->reversed);
        PfLoop *grazes = read_grazes();
        PfFace *made = surface.kind == PF_SURFACE_FREE || grazes
                           ? nullptr
                           : native_face(surface, foreign->reversed, origins);
        if (!(made && pf_face_is_sound(made)) && !is_valid(face))
            throw Standard_Failure();
        if (!made)
            made = foreign_face(surface, foreign.get(), origins);
        pf_face_set_grazes(made, grazes);
        return made;
    }

  private:
    std::unique_ptr<PfArena, void (*)(PfArena *)> arena{pf_arena_new(), pf_arena_free};
    ByShape<PfVertex *> vertices;
    ByShape<PfEdge *> edges;
    TopoDS_Shape whole;
    TopTools_IndexedDataMapOfShapeListOfShape owners; /* listed when first needed */
    TopoDS_Face face;

    PfVertex *find_vertex(const TopoDS_Vertex &vertex)
    {
        if (PfVertex *const *known = vertices.Seek(vertex))
            return *known;
        PfVertex *made = pf_vertex_new(arena.get(), from_xyz(BRep_Tool::Pnt(vertex).XYZ()));
        made->tolerance = tolerance_of(BRep_Tool::Tolerance(vertex));
        return *vertices.Bound(vertex, made);
    }

    PfEdge *find_edge(const TopoDS_Edge &edge)
    {
        if (PfEdge *const *known = edges.Seek(edge))
            return *known;
        PfVertex *first = find_vertex(TopExp::FirstVertex(edge));
        PfTrack track = {PF_TRACK_POINT, first->point};
        Foreign foreign(new PfForeign);
        double from, to;
        if (BRep_Tool::Degenerated(edge)) {
            BRep_Tool::Range(edge, face, from, to);
        } else {
            foreign->curve = new GeomAdaptor_Curve(BRep_Tool::Curve(edge, from, to));
            track = read_track(foreign.get());
        }
        track.from = from;
        track.to = to;
        PfEdge *made =
            pf_edge_new(arena.get(), &track, first, find_vertex(TopExp::LastVertex(edge)));
        made->tolerance = tolerance_of(BRep_Tool::Tolerance(edge));
        return *edges.Bound(edge, made);
    }

    /* In order, if they can be put in order. */
    std::vector<TopoDS_Edge> list_edges(const TopoDS_Wire &wire)
    {
        std::vector<TopoDS_Edge> listed, ordered;
        for (TopExp_Explorer edge(wire, TopAbs_EDGE); edge.More(); edge.Next()) {
            if (edge.Current().Orientation() <= TopAbs_REVERSED)
                listed.push_back(TopoDS::Edge(edge.Current()));
        }
        if (listed.size() > 2)
            for (BRepTools_WireExplorer edge(wire, face); edge.More(); edge.Next())
                ordered.push_back(edge.Current());
        return ordered.size() == listed.size() ? ordered : listed;
    }

    Foreign read_trace(const TopoDS_Edge &edge)
    {
        double from, to;
        Foreign trace(new PfForeign);
        trace->trace = new Geom2dAdaptor_Curve(BRep_Tool::CurveOnSurface(edge, face, from, to));
        return trace;
    }

    /* The edges within the face that belong to another face too. */
    PfLoop *read_grazes()
    {
        std::vector<PfUse> uses;
        std::vector<Foreign> traces;
        for (TopExp_Explorer each(face, TopAbs_EDGE); each.More(); each.Next()) {
            const TopoDS_Edge &edge = TopoDS::Edge(each.Current());
            if (edge.Orientation() <= TopAbs_REVERSED)
                continue;
            if (owners.IsEmpty())
                owners = list_edges_with_faces(whole);
            if (owners.FindFromKey(edge).Extent() < 2)
                continue;
            traces.push_back(read_trace(edge));
            uses.push_back({find_edge(TopoDS::Edge(edge.Oriented(TopAbs_FORWARD))), FALSE,
                            traces.back().get()});
        }
        return uses.empty() ? nullptr : pf_loop_new(arena.get(), uses.data(), uses.size());
    }

    std::vector<PfLoop *> read_loops(bool reversed, bool traced)
    {
        std::vector<PfLoop *> loops;
        for (TopExp_Explorer wire(face, TopAbs_WIRE); wire.More(); wire.Next()) {
            std::vector<PfUse> uses;
            std::vector<Foreign> traces;
            for (const TopoDS_Edge &edge : list_edges(TopoDS::Wire(wire.Current()))) {
                traces.push_back(traced ? read_trace(edge) : nullptr);
                if (traced || !BRep_Tool::Degenerated(edge))
                    uses.push_back({find_edge(edge),
                                    (edge.Orientation() == TopAbs_REVERSED) != reversed,
                                    traces.back().get()});
            }
            if (reversed)
                std::reverse(uses.begin(), uses.end());
            if (!uses.empty())
                loops.push_back(pf_loop_new(arena.get(), uses.data(), uses.size()));
        }
        return loops;
    }

    PfFace *native_face(const PfSurface &surface, bool reversed, GArray *origins)
    {
        std::vector<PfLoop *> loops = read_loops(reversed, false);
        std::stable_partition(loops.begin(), loops.end(), [&](const PfLoop *loop) {
            return pf_loop_charted_area(&surface, loop) > 0;
        });
        PfFace *made = pf_face_new(arena.get(), &surface, loops.data(), loops.size(), origins);
        return pf_face_is_charted(made) ? made : nullptr;
    }

    PfFace *foreign_face(const PfSurface &surface, PfForeign *foreign, GArray *origins)
    {
        std::vector<PfLoop *> loops = read_loops(foreign->reversed, true);
        if (loops.empty())
            throw Standard_Failure();
        return pf_face_new_foreign(arena.get(), &surface, foreign, loops.data(), loops.size(),
                                   origins);
    }
};

} // namespace

PfShape *from_occt(const TopoDS_Shape &shape, const Origins &origins, int step)
{
    Converter converter(shape);
    bool solid = TopExp_Explorer(shape, TopAbs_SOLID).More();
    g_autoptr(PfShape) made = pf_shape_new(solid);
    for (TopExp_Explorer face(shape, TopAbs_FACE); face.More(); face.Next()) {
        const std::set<int> *known = origins.Seek(face.Current());
        g_autoptr(GArray) steps = g_array_new(FALSE, FALSE, sizeof(int));
        for (int origin : known ? *known : std::set<int>{step})
            if (origin >= 0)
                g_array_append_val(steps, origin);
        if (face.Current().Orientation() > TopAbs_REVERSED)
            throw Standard_Failure();
        pf_shape_add(made, converter.convert(TopoDS::Face(face.Current()), steps));
    }
    return pf_shape_ref(made);
}
