find_package(Catch2 REQUIRED)
include(Catch)

# One program for each folder here, so that a change relinks little.
add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PUBLIC Catch2::Catch2)
target_include_directories(test_main PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
# Tests are compiled often and run once.
add_compile_options(-O0)
target_compile_options(test_main PRIVATE -O0)
logicov_header_set(test LIBRARIES Catch2::Catch2 HEADERS "${CMAKE_CURRENT_SOURCE_DIR}/catch.h")

function(logicov_tests folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/tests/${folder}/data/")
  add_executable(${folder}_tests ${sources})
  logicov_compile_by_folder(${folder}_tests ${sources})
  logicov_use_header_set(${folder}_tests test)
  target_link_libraries(${folder}_tests PRIVATE test_main ${ARGN})
  catch_discover_tests(${folder}_tests TEST_PREFIX "${folder}: ")
endfunction()

logicov_tests(frontend logicov_frontend logicov_logic)
logicov_tests(solver logicov_frontend logicov_solver logicov_emit)
logicov_tests(emit logicov_emit)
logicov_tests(measure logicov_measure)

# These run the program as its users do, and compile and run what it writes.
logicov_tests(cli logicov_cli)
add_dependencies(cli_tests logicov)
target_compile_definitions(cli_tests PRIVATE
  LOGICOV_PROGRAM="$<TARGET_FILE:logicov>"
  LOGICOV_ROOT="${PROJECT_SOURCE_DIR}"
  LOGICOV_CMAKE="${CMAKE_COMMAND}"
  LOGICOV_LLVM_TOOLS="${LLVM_TOOLS_BINARY_DIR}")

add_subdirectory(libc)
add_subdirectory(scripts)
add_subdirectory(docs)
add_subdirectory(golden)
add_subdirectory(bench)
logicov_tests(logic logicov_logic)
logicov_tests(table logicov_cli)
logicov_tests(exercises logicov_cli)
