# ./run builds only the program, and everything that is installed must be there afterwards.
add_dependencies(daub daub_library)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS debian-packages.txt description.txt)
file(READ description.txt description)
string(STRIP "${description}" description)
configure_file(daub.metainfo.xml.in local.daub.Daub.metainfo.xml @ONLY)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME program)
set(share ${CMAKE_INSTALL_DATADIR})
install(TARGETS daub)
install(FILES daub.desktop DESTINATION ${share}/applications)
install(FILES ${PROJECT_SOURCE_DIR}/resources/icons/daub.svg DESTINATION ${share}/icons/hicolor/scalable/apps)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/local.daub.Daub.metainfo.xml DESTINATION ${share}/metainfo)
install(FILES daub.mime.xml DESTINATION ${share}/mime/packages RENAME daub.xml)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md ${PROJECT_SOURCE_DIR}/CONTRIBUTING.md TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs TYPE DOC)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/app/api/daub ${PROJECT_SOURCE_DIR}/app/api/example
    DESTINATION ${CMAKE_INSTALL_DOCDIR}/app/api PATTERN build EXCLUDE)
configure_file(install_generated.cmake.in install_generated.cmake @ONLY)
install(CODE "set(daub_program [[$<TARGET_FILE:daub>]])" SCRIPT ${CMAKE_CURRENT_BINARY_DIR}/install_generated.cmake)

include(cpack.cmake)
