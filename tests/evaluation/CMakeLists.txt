daub_add_tests(evaluation_tests
    SOURCES
        score_test.cpp
    LIBRARIES daub_evaluation)
