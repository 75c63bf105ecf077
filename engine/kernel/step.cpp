/* STEP files, in memory. */
#include "engine/kernel/shape.hpp"

#include <APIHeaderSection_MakeHeader.hxx>
#include <Interface_Static.hxx>
#include <STEPControl_Reader.hxx>
#include <STEPControl_Writer.hxx>
#include <StepBasic_Product.hxx>
#include <StepData_Protocol.hxx>
#include <StepData_StepModel.hxx>
#include <StepData_StepWriter.hxx>
#include <StepShape_ManifoldSolidBrep.hxx>
#include <TCollection_HAsciiString.hxx>

#include <sstream>

namespace
{

/* OpenCASCADE doubles quotes and backslashes as it writes, which would also spoil Part 21's own
 * escapes, and breaks long strings across lines. So names are kept to short, plain ASCII. */
Handle(TCollection_HAsciiString) step_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *ascii = g_str_to_ascii(valid, "C");
    std::string plain = std::string(ascii).substr(0, 60);
    for (char &c : plain)
        if (!g_ascii_isprint(c) || c == '\\' || c == '\'')
            c = '_';
    return new TCollection_HAsciiString(plain.c_str());
}

void name_model(const Handle(StepData_StepModel) & model, const char *name)
{
    Handle(TCollection_HAsciiString) text = step_text(name);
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
    header.SetAuthorValue(1, step_text(""));
    header.SetOrganizationValue(1, step_text(""));
    header.SetOriginatingSystem(step_text("Planform"));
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
        if (writer.Transfer(shape->shape, STEPControl_AsIs) != IFSelect_RetDone)
            throw Standard_Failure();
        name_model(model, options->name);

        StepData_StepWriter text(model);
        text.SendModel(Handle(StepData_Protocol)::DownCast(model->Protocol()));
        std::ostringstream stream;
        text.Print(stream);
        std::string file = stream.str();
        return g_bytes_new(file.data(), file.size());
    });
}

PfShape *pf_shape_from_step(GBytes *file, GError **error)
{
    return guard("this is not a STEP file with a shape in it", error, [&] {
        gsize size;
        const auto *data = static_cast<const char *>(g_bytes_get_data(file, &size));
        std::istringstream stream(std::string(data, size));
        STEPControl_Reader reader;
        if (reader.ReadStream("part", stream) != IFSelect_RetDone || !reader.TransferRoots())
            throw Standard_Failure();
        return new PfShape(reader.OneShape());
    });
}
