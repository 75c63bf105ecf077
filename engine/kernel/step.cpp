/* STEP files, in memory. */
#include "engine/kernel/heal.hpp"
#include "engine/kernel/shape.hpp"

#include <APIHeaderSection_MakeHeader.hxx>
#include <BRep_Builder.hxx>
#include <Interface_Static.hxx>
#include <STEPControl_Reader.hxx>
#include <STEPControl_Writer.hxx>
#include <StepBasic_Product.hxx>
#include <StepData_Protocol.hxx>
#include <StepData_StepModel.hxx>
#include <StepData_StepWriter.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TCollection_HAsciiString.hxx>
#include <TopExp_Explorer.hxx>

#include <map>
#include <sstream>

namespace
{

/* OpenCASCADE would spoil a name's escapes and break it across lines, so it is given this. */
const char *const name_mark = "<name>";

/* Quotes too get Part 21's escape for any character: readers mistake a doubled one before a comma
 * for the string's end. */
std::string escape(const char *text)
{
    std::string escaped;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar c = g_utf8_get_char(text);
        bool plain = g_ascii_isprint(*text) && c != '\\' && c != '\'';
        g_autofree char *piece = plain        ? g_strndup(text, 1)
                                 : c > 0xFFFF ? g_strdup_printf("\\X4\\%08X\\X0\\", c)
                                              : g_strdup_printf("\\X2\\%04X\\X0\\", c);
        escaped += piece;
    }
    return escaped;
}

void name_model(const Handle(StepData_StepModel) & model)
{
    Handle(TCollection_HAsciiString) text = new TCollection_HAsciiString(name_mark);
    for (int i = 1; i <= model->NbEntities(); i++) {
        if (auto product = Handle(StepBasic_Product)::DownCast(model->Value(i))) {
            product->SetId(text);
            product->SetName(text);
        } else if (auto solid = Handle(StepShape_ManifoldSolidBrep)::DownCast(model->Value(i))) {
            solid->SetName(text);
        }
    }
    APIHeaderSection_MakeHeader header(model);
    header.SetName(text);
    header.SetDescriptionValue(1, text);
    header.SetAuthorValue(1, new TCollection_HAsciiString(""));
    header.SetOrganizationValue(1, new TCollection_HAsciiString(""));
    header.SetOriginatingSystem(new TCollection_HAsciiString("Planform"));
}

/* The writer bounds the whole of a face for each edge that it first meets there. */
void put_small_faces_first(const TopoDS_Shape &shape)
{
    for (TopExp_Explorer each(shape, TopAbs_SHELL); each.More(); each.Next()) {
        TopoDS_Shape shell = each.Current().Oriented(TopAbs_FORWARD);
        std::multimap<int, TopoDS_Shape> faces;
        for (TopoDS_Iterator face(shell); face.More(); face.Next())
            faces.emplace(list_shapes(face.Value(), TopAbs_EDGE).Extent(), face.Value());
        shell.Free(true);
        while (shell.NbChildren())
            BRep_Builder().Remove(shell, TopoDS_Iterator(shell).Value());
        for (const auto &[n_edges, face] : faces)
            BRep_Builder().Add(shell, face);
    }
}

} // namespace

GBytes *pf_shape_to_step(const PfShape *shape, const PfStepOptions *options, GError **error)
{
    return guard("the solid could not be written as STEP", error, [&] {
        STEPControl_Writer writer;
        /* These are process-wide, so they are set for every file. */
        Interface_Static::SetCVal("write.step.schema", options->ap242 ? "AP242DIS" : "AP214IS");
        Interface_Static::SetCVal("write.step.unit", options->inches ? "INCH" : "MM");
        Interface_Static::SetIVal("write.step.assembly", 0);
        Handle(StepData_StepModel) model = writer.Model(Standard_True);
        TopoDS_Shape solids = to_occt(shape).shape;
        put_small_faces_first(solids);
        if (writer.Transfer(solids, STEPControl_AsIs) != IFSelect_RetDone)
            throw Standard_Failure();
        name_model(model);

        StepData_StepWriter text(model);
        text.SendModel(Handle(StepData_Protocol)::DownCast(model->Protocol()));
        std::ostringstream stream;
        text.Print(stream);
        GString *file = g_string_new(stream.str().c_str());
        g_string_replace(file, name_mark, escape(options->name).c_str(), 0);
        return g_string_free_to_bytes(file);
    });
}

PfShape *pf_shape_from_step(GBytes *file, GError **error)
{
    return guard("this is not a STEP file with a shape in it", error, [&] {
        gsize size;
        const auto *data = static_cast<const char *>(g_bytes_get_data(file, &size));
        std::istringstream stream(std::string(data, size));
        STEPControl_Reader reader;
        heal_in_linear_time();
        if (reader.ReadStream("part", stream) != IFSelect_RetDone || !reader.TransferRoots())
            throw Standard_Failure();
        return from_occt(reader.OneShape());
    });
}
