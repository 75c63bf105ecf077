/* OpenCASCADE's own format, which another copy of it reads far faster than STEP. */
#include "engine/kernel/shape.hpp"

#include <BRepTools.hxx>

#include <sstream>

GBytes *pf_shape_to_brep(const PfShape *shape, GError **error)
{
    return guard("the solid could not be written", error, [&] {
        std::ostringstream stream;
        BRepTools::Write(to_occt(shape).shape, stream, false, false,
                         TopTools_FormatVersion_VERSION_1);
        std::string text = stream.str();
        return g_bytes_new(text.data(), text.size());
    });
}
