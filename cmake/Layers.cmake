# Compiles the sources of each folder of TARGET as one file. Nearly all the time of the compiler and of clang-tidy
# goes into headers, and this reads them once for a folder. So a folder's private names must all differ.
option(LOGICOV_UNITY_BUILD "Compile the sources of each folder as one file" ON)
function(logicov_compile_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${LOGICOV_UNITY_BUILD} UNITY_BUILD_MODE GROUP)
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
# HEADER_SET names the precompiled headers, if they are not the common ones.
function(logicov_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" HEADER_SET "")
  if(NOT arg_HEADER_SET)
    set(arg_HEADER_SET common)
  endif()
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(logicov_${name} STATIC ${sources})
  logicov_compile_by_folder(logicov_${name} ${sources})
  logicov_use_header_set(logicov_${name} ${arg_HEADER_SET})

  set(view "${PROJECT_BINARY_DIR}/include/${name}")
  file(MAKE_DIRECTORY "${view}")
  file(CREATE_LINK "${CMAKE_CURRENT_SOURCE_DIR}" "${view}/${name}" SYMBOLIC)
  target_include_directories(logicov_${name} PUBLIC "${view}")
  target_link_libraries(logicov_${name} PUBLIC fmt::fmt)
endfunction()

# Gives TARGET the function `std::string_view logicov::LIBRARY::embedded::NAME()`, which returns FILE's bytes.
# LIBRARY is the top-level folder that the call is made in.
function(logicov_embed target name file)
  cmake_path(RELATIVE_PATH CMAKE_CURRENT_SOURCE_DIR BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE folder)
  string(REGEX MATCH "^[^/]+" library "${folder}")
  set(source "${CMAKE_CURRENT_BINARY_DIR}/embedded_${name}.cpp")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/embedded.cpp.in" "${source}" @ONLY)
  set_source_files_properties("${source}" PROPERTIES OBJECT_DEPENDS "${file}")
  target_sources(${target} PRIVATE "${source}")
endfunction()
