find_package(PkgConfig REQUIRED)
pkg_check_modules(lcms REQUIRED IMPORTED_TARGET GLOBAL lcms2)

add_library(daub_gui STATIC)
daub_sources(daub_gui *.cpp *.h)
set_target_properties(daub_gui PROPERTIES AUTOMOC ON)
target_link_libraries(daub_gui
    PUBLIC daub_workspace Qt6::Widgets Qt6::OpenGL Qt6::OpenGLWidgets PRIVATE daub_version PkgConfig::lcms Qt6::DBus Qt6::Svg)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resources}/icons/*.svg ${resources}/samples/*.png ${resources}/samples/*.jpg
    ${resources}/shaders/*)
qt_add_resources(daub_gui daub PREFIX / BASE ${resources} FILES ${resource_files})
