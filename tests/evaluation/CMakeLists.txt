daub_add_tests(evaluation_tests
    SOURCES
        corrections_test.cpp
        cut_out_test.cpp
        score_test.cpp
    LIBRARIES daub_evaluation)
