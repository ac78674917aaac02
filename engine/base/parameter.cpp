#include "engine/base/parameter.h"

#include "engine/base/error.h"

#include <cmath>
#include <sstream>

namespace daub {

bool ParameterDeclaration::accepts(double value) const {
    const bool whole = kind == ParameterKind::Real || value == std::floor(value);
    return whole && ((value >= minimum && value <= maximum) || (zeroTurnsOff && value == 0));
}

void ParameterDeclaration::require(double value) const {
    if (accepts(value)) {
        return;
    }
    std::ostringstream message;
    message << key << " is " << value << ", but must be " << (zeroTurnsOff ? "0 or " : "")
            << (kind == ParameterKind::Real ? "" : "a whole number ") << "from " << minimum << " to "
            << maximum;
    throw Error(message.str());
}

} // namespace daub
