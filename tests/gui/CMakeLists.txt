find_package(Qt6 6.4 REQUIRED COMPONENTS DBus Test)

add_library(daub_window_fixture STATIC main.cpp window_fixture.cpp)
target_link_libraries(daub_window_fixture PUBLIC daub_gui daub_cpu daub_cuda Qt6::Test GTest::gmock)

add_executable(gui_tests
    accessibility_test.cpp
    areas_test.cpp
    canvas_test.cpp
    contrast_test.cpp
    display_path_test.cpp
    done_test.cpp
    doubt_test.cpp
    export_test.cpp
    files_test.cpp
    filter_fixture.cpp
    filter_panels_test.cpp
    filter_preview_test.cpp
    first_steps_test.cpp
    folder_fixture.cpp
    folder_test.cpp
    labels_test.cpp
    menus_test.cpp
    painting_test.cpp
    projects_test.cpp
    recovery_test.cpp
    settings_test.cpp
    shared_project_test.cpp
    solver_controls_test.cpp
    theme_test.cpp
    tools_test.cpp
    truth_test.cpp
    view_transform_test.cpp
)
target_link_libraries(gui_tests PRIVATE daub_window_fixture Qt6::DBus)
target_precompile_headers(gui_tests PRIVATE <QApplication> <QMainWindow> <QOpenGLWidget> <QTest> <gtest/gtest.h>)
target_compile_definitions(gui_tests PRIVATE DAUB_PROGRAM="$<TARGET_FILE:daub>")
add_dependencies(gui_tests daub)

set(on_own_display ${DAUB_ON_OWN_DISPLAY} $<TARGET_FILE:gui_tests>)
add_test(NAME window COMMAND ${on_own_display})
set_tests_properties(window PROPERTIES ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=1")
# Two xvfb-run started together can pick the same display number.
set_tests_properties(window PROPERTIES RESOURCE_LOCK xvfb TIMEOUT 600)
foreach(percent 125 150 200)
    add_test(NAME window_at_${percent}_percent COMMAND ${on_own_display} --gtest_filter=Canvas*)
    set_tests_properties(window_at_${percent}_percent PROPERTIES
        ENVIRONMENT "QT_QPA_PLATFORM=xcb;QT_SCALE_FACTOR=${percent}e-2" RESOURCE_LOCK xvfb TIMEOUT 600)
endforeach()
