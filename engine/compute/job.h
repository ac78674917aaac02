#pragma once

namespace daub {

/// The place of a job in job_list.h. One that is not listed there fails to link.
template <typename Step>
int jobNumber();

/// Refers to a step that is written once for both back ends, as a function of (x, y, plane) whose calls do
/// not depend on each other. Steps that deserve hand-written vector code are kernels instead.
struct Job {
    template <typename Step>
    Job(const Step& referred) : number(jobNumber<Step>()), step(&referred) {}

    int number;
    const void* step;
};

} // namespace daub
