add_library(daub_library SHARED segmentation.cpp views.cpp)
add_library(Daub::daub ALIAS daub_library)
target_sources(daub_library PUBLIC FILE_SET HEADERS FILES daub/daub.h)
target_compile_features(daub_library INTERFACE cxx_std_17)
target_link_libraries(daub_library PRIVATE daub_backends daub_workspace daub_version)
set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
target_link_options(daub_library PRIVATE LINKER:--version-script=${exports} LINKER:--as-needed,--gc-sections)
set_target_properties(daub_library PROPERTIES
    OUTPUT_NAME daub
    EXPORT_NAME daub
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}
    CXX_VISIBILITY_PRESET hidden
    VISIBILITY_INLINES_HIDDEN ON
    LINK_DEPENDS ${exports})

include(CMakePackageConfigHelpers)
set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Daub)
write_basic_package_version_file(DaubConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS daub_library EXPORT Daub LIBRARY COMPONENT library FILE_SET HEADERS COMPONENT library)
install(EXPORT Daub NAMESPACE Daub:: FILE DaubConfig.cmake DESTINATION ${package_folder} COMPONENT library)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/DaubConfigVersion.cmake DESTINATION ${package_folder} COMPONENT library)
