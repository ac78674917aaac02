find_package(Qt6 6.4 REQUIRED COMPONENTS Test)

add_library(daub_window_fixture STATIC main.cpp window_fixture.cpp)
set_target_properties(daub_window_fixture PROPERTIES UNITY_BUILD ON)
target_link_libraries(daub_window_fixture PUBLIC daub_gui daub_test_support Qt6::Test)

add_executable(gui_tests)
daub_sources(gui_tests *_test.cpp f*_fixture.cpp)
target_link_libraries(gui_tests PRIVATE daub_window_fixture Qt6::DBus)
target_compile_definitions(gui_tests PRIVATE DAUB_PROGRAM="$<TARGET_FILE:daub>")
add_dependencies(gui_tests daub)

# Several tests run at once, so Mesa gains nothing from threads of its own.
foreach(shard RANGE 3)
    daub_own_display(display)
    add_test(NAME window_${shard} COMMAND ${display} $<TARGET_FILE:gui_tests>)
    set_tests_properties(window_${shard} PROPERTIES TIMEOUT 600 COST 60
        ENVIRONMENT "QT_QPA_PLATFORM=xcb;LP_NUM_THREADS=0;QT_SCALE_FACTOR=1;GTEST_TOTAL_SHARDS=4;GTEST_SHARD_INDEX=${shard}")
endforeach()
foreach(percent 125 200)
    daub_own_display(display)
    add_test(NAME window_at_${percent}_percent COMMAND ${display} $<TARGET_FILE:gui_tests> --gtest_filter=Canvas*)
    set_tests_properties(window_at_${percent}_percent PROPERTIES TIMEOUT 600 COST 30
        ENVIRONMENT "QT_QPA_PLATFORM=xcb;LP_NUM_THREADS=0;QT_SCALE_FACTOR=${percent}e-2")
endforeach()
