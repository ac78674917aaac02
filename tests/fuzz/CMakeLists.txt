# Only so that lint reads the harness; ./run builds it with Clang and the sanitizers.
add_library(daub_fuzz_harness OBJECT EXCLUDE_FROM_ALL parsers.cpp)
target_link_libraries(daub_fuzz_harness PRIVATE daub_io)
