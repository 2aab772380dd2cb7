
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
set(logicov_test_pattern "void[ \t\r\n]+test_([A-Za-z0-9]+)_([A-Za-z0-9_]+) *\\(")
set(logicov_test_name "test_\\1_\\2")
