
find_path(UNITY_SOURCE_DIR unity.c HINTS "${UNITY_ROOT}" ENV UNITY_ROOT PATH_SUFFIXES src)
if(NOT UNITY_SOURCE_DIR)
  message(FATAL_ERROR "These tests need Unity's sources. Name their folder with -DUNITY_ROOT=FOLDER.")
endif()
target_sources(logicov_support PRIVATE "${UNITY_SOURCE_DIR}/unity.c")
target_include_directories(logicov_support SYSTEM PUBLIC "${UNITY_SOURCE_DIR}")
target_compile_definitions(logicov_support PUBLIC UNITY_SUPPORT_64 UNITY_INCLUDE_DOUBLE)
if(CMAKE_CROSSCOMPILING)
  target_compile_options(logicov_support PUBLIC "-DUNITY_OUTPUT_CHAR(letter)=logicov_put(letter)"
    "-DUNITY_OUTPUT_CHAR_HEADER_DECLARATION=logicov_put(char)")
endif()
# These are the functions that Unity's own runner takes for tests.
set(logicov_test_pattern "\n[ \t]*void[ \t\r\n]+(test|spec|should)([A-Za-z0-9_]*)[ \t]*\\([ \t\r\n]*(void)?[ \t\r\n]*\\)")
set(logicov_test_name "\\1\\2")
