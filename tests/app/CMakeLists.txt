foreach(topic folder_runs help image_meaning label_meaning manual)
    add_test(NAME command_line.${topic} COMMAND ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/${topic}_test.py)
    list(APPEND scripts command_line.${topic})
endforeach()
add_test(NAME command_line.start_up
    COMMAND ${DAUB_ON_OWN_DISPLAY} ${DAUB_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/start_up_test.py)
set_tests_properties(command_line.start_up PROPERTIES RESOURCE_LOCK xvfb)
set_tests_properties(${scripts} command_line.start_up PROPERTIES
    ENVIRONMENT "DAUB=$<TARGET_FILE:daub>" TIMEOUT 600)
