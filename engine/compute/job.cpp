#include "engine/compute/job.h"

#include "engine/compute/job_list.h"

#include <algorithm>
#include <array>
#include <type_traits>

namespace daub {

template <typename Step>
int jobNumber() {
#define DAUB_IS_STEP(Listed) std::is_same_v<Step, Listed>,
    constexpr std::array isStep{DAUB_FOR_EACH_JOB(DAUB_IS_STEP)};
    return static_cast<int>(std::ranges::find(isStep, true) - isStep.begin());
}

#define DAUB_NUMBER_JOB(Step) template int jobNumber<Step>();
DAUB_FOR_EACH_JOB(DAUB_NUMBER_JOB)

} // namespace daub
