# Compiles the sources of each folder of TARGET as one file. Nearly all the time of the compiler and of clang-tidy
# goes into headers, and this reads them once for a folder. So a folder's private names must all differ.
function(logicov_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP "${group}")
  endforeach()
endfunction()

# Makes the library logicov_NAME from the sources in and below the current folder.
#
# A layer sees only its own headers and those of the layers that it links, because each one is
# exposed through an include directory of its own. An include against the flow fails to compile.
function(logicov_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(logicov_${name} STATIC ${sources})
  logicov_compile_by_folder(logicov_${name} ${sources})

  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${name}" SYMBOLIC)
  target_include_directories(logicov_${name} PUBLIC "${view}")
  target_link_libraries(logicov_${name} PUBLIC fmt::fmt)
endfunction()

# Gives TARGET the function `std::string_view logicov::embedded::NAME()`, which returns FILE's bytes.
function(logicov_embed target name file)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${source}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
