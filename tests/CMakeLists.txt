find_package(Catch2 REQUIRED)
include(Catch)

# One program for each folder here, so that a change relinks little.
add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
# Tests are compiled often and run once.
add_compile_options(-O0)
target_compile_options(test_main PRIVATE -O0)

function(logicov_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE test_main ${ARGN})
  catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: ")
endfunction()

logicov_tests(logic logicov_logic)
logicov_tests(table logicov_cli)
