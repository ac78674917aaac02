find_package(hwy REQUIRED)
find_package(TBB REQUIRED)

set(vector_sources
    convolve.cpp density.cpp features.cpp iterate.cpp jobs.cpp match.cpp measure.cpp network.cpp ridge.cpp)
add_library(daub_cpu STATIC cpu_backend.cpp distance.cpp host_memory.cpp parallel.cpp ${vector_sources})
target_link_libraries(daub_cpu PUBLIC daub_engine PRIVATE hwy::hwy TBB::tbb)
# The kernels keep vectors in arrays, which sizeless vectors forbid; SSSE3 would only add build time.
target_compile_definitions(daub_cpu PRIVATE
    "HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV)")
target_compile_options(daub_cpu PRIVATE -fno-math-errno -fno-trapping-math)
# Highway includes each of these once for every instruction set.
set_source_files_properties(${vector_sources} PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
