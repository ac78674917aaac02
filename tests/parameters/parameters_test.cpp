#include "engine/parameters/parameters.h"

#include "engine/base/error.h"

#include <gmock/gmock.h>

#include <cmath>

namespace daub::test {
namespace {

using testing::StrEq;
using testing::ThrowsMessage;

TEST(Parameters, EachSpecMovesItsOwnValueOnly) {
    for (const ParameterSpec& spec : parameterSpecs()) {
        Parameters parameters;
        const double value = spec.get({}) == spec.maximum ? spec.minimum : spec.maximum;
        spec.set(parameters, value);
        for (const ParameterSpec& other : parameterSpecs()) {
            EXPECT_EQ(other.get(parameters), &other == &spec ? value : other.get({}))
                << spec.key << ", " << other.key;
        }
    }
}

TEST(Parameters, PresetsAreValid) {
    for (const Preset& preset : presets()) {
        EXPECT_NO_THROW(validate(preset.parameters));
    }
}

TEST(Parameters, BadValuesAreNamed) {
    EXPECT_THAT([] { parameterSpec("sigma").require(-1); },
                ThrowsMessage<Error>(StrEq("sigma is -1, but must be 0 or from 0.001 to 2")));
    EXPECT_THAT([] { parameterSpec("samples").require(9.5); },
                ThrowsMessage<Error>(StrEq("samples is 9.5, but must be a whole number from 8 to 4096")));
    EXPECT_FALSE(parameterSpec("tau").accepts(0));
    EXPECT_FALSE(parameterSpec("tau").accepts(std::nan("")));

    Parameters parameters;
    parameters.perLabel[4].beta = 0;
    EXPECT_THAT([&] { validate(parameters); },
                ThrowsMessage<Error>(StrEq("beta of label 4 is 0, but must be from 0.01 to 10")));
}

} // namespace
} // namespace daub::test
