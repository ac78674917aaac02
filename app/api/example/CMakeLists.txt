cmake_minimum_required(VERSION 3.16)
project(SegmentInMemory LANGUAGES CXX)

find_package(Daub 0.1 REQUIRED)

add_executable(segment_in_memory main.cpp)
target_link_libraries(segment_in_memory PRIVATE Daub::daub)
