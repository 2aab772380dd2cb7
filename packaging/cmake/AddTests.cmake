# logicov_add_tests(TARGET [NAME name] [DIRECTORY folder] [MANUAL] [SOURCES file...]
#                   [CRITERIA name...] [BUDGET seconds] [CONFIG file] [OPTIONS option...] [CMAKE_ARGS argument...])
#
# Generates tests for TARGET's sources with its flags, builds them, and registers them with CTest. The manual's
# page on installing describes the arguments.
#
# Which files a suite has is known only once it is generated, so it is built as the project that it is.
include(ExternalProject)

function(logicov_add_tests)
  cmake_parse_arguments(PARSE_ARGV 0 arg
    "MANUAL" "TARGET;NAME;DIRECTORY;BUDGET;CONFIG" "SOURCES;CRITERIA;OPTIONS;CMAKE_ARGS")
  if(NOT DEFINED arg_TARGET)
    list(POP_FRONT arg_UNPARSED_ARGUMENTS arg_TARGET)
  endif()
  if(NOT "${arg_UNPARSED_ARGUMENTS}" STREQUAL "")
    message(FATAL_ERROR "logicov_add_tests: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "logicov_add_tests: no value after ${arg_KEYWORDS_MISSING_VALUES}")
  endif()
  _logicov_export_commands("${arg_TARGET}" target)

  set(name "${target}_logicov")
  if(DEFINED arg_NAME)
    set(name "${arg_NAME}")
  endif()
  set(work "${CMAKE_CURRENT_BINARY_DIR}/logicov/${name}")
  set(directory "${work}/tests")
  if(DEFINED arg_DIRECTORY)
    cmake_path(ABSOLUTE_PATH arg_DIRECTORY NORMALIZE OUTPUT_VARIABLE directory)
  endif()

  _logicov_add_generation()
  _logicov_add_build()
  configure_file("${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Register.cmake.in" "${work}/Register.cmake" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES "${work}/Register.cmake")
endfunction()

# Has CMake list the commands of NAME in compile_commands.json, and sets RESULT to the target that NAME stands for.
function(_logicov_export_commands name result)
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "logicov_add_tests: needs a Ninja or Makefile generator")
  elseif(NOT TARGET "${name}")
    message(FATAL_ERROR "logicov_add_tests: `${name}` is not a target")
  endif()
  get_target_property(target "${name}" NAME)
  get_target_property(type "${target}" TYPE)
  get_target_property(is_imported "${target}" IMPORTED)
  get_target_property(is_unity "${target}" UNITY_BUILD)
  if(is_imported OR type MATCHES "INTERFACE_LIBRARY|UTILITY")
    message(FATAL_ERROR "logicov_add_tests: `${name}` compiles no sources in this project")
  elseif(is_unity)
    message(FATAL_ERROR "logicov_add_tests: `${name}` has no command for each source; turn its UNITY_BUILD off")
  endif()
  set_property(TARGET "${target}" PROPERTY EXPORT_COMPILE_COMMANDS ON)
  set(${result} "${target}" PARENT_SCOPE)
endfunction()

# Adds NAME_refresh, which generates if that is due, and NAME_generate, which always does.
function(_logicov_add_generation)
  set(options "")
  foreach(criterion IN LISTS arg_CRITERIA)
    list(APPEND options --criterion "${criterion}")
  endforeach()
  if(DEFINED arg_BUDGET)
    list(APPEND options --budget "${arg_BUDGET}")
  endif()
  set(config "${PROJECT_SOURCE_DIR}/logicov.toml")
  if(DEFINED arg_CONFIG)
    cmake_path(ABSOLUTE_PATH arg_CONFIG NORMALIZE OUTPUT_VARIABLE config)
    list(APPEND options --config "${config}")
  endif()
  list(APPEND options "${arg_OPTIONS}")
  set(sources "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    list(APPEND sources "${source}")
  endforeach()

  set(objects "CMakeFiles/${target}.dir/")
  get_property(is_multi_config GLOBAL PROPERTY GENERATOR_IS_MULTI_CONFIG)
  if(is_multi_config)
    string(APPEND objects "$<CONFIG>/")
  endif()
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")
  # A file for each setting, which no shell or parser reads, keeps the user's text as it is.
  foreach(setting target options sources directory config database)
    file(WRITE "${work}/settings/${setting}" "${${setting}}")
  endforeach()
  # An object file is made again when its source, a header or a flag changes.
  file(GENERATE OUTPUT "${work}/settings/inputs-$<CONFIG>" CONTENT "$<TARGET_OBJECTS:${target}>")

  set(command "${CMAKE_COMMAND}" "-Dlogicov=$<TARGET_FILE:logicov::logicov>" "-Dwork=${work}"
    "-Dobjects=${objects}" "-Dconfiguration=$<CONFIG>")
  set(script -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/Generate.cmake" WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" VERBATIM)
  set(when stale)
  if(arg_MANUAL)
    set(when missing)
  endif()
  add_custom_target(${name}_refresh COMMAND ${command} -Dwhen=${when} ${script} COMMENT "Checking the tests of ${target}")
  add_custom_target(${name}_generate COMMAND ${command} -Dwhen=always ${script} USES_TERMINAL)
  add_dependencies(${name}_refresh ${target})
  add_dependencies(${name}_generate ${target})
endfunction()

# Adds NAME, which builds the suite with this project's tools. The tests of a cross build use the host's.
function(_logicov_add_build)
  set(separator "%logicov_separator%")
  set(arguments "-DCMAKE_DIRECTORY_LABELS=logicov${separator}${name}" "-DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM}")
  if(NOT CMAKE_CROSSCOMPILING)
    set(shared CMAKE_BUILD_TYPE CMAKE_CONFIGURATION_TYPES CMAKE_TOOLCHAIN_FILE CMAKE_PREFIX_PATH
      CMAKE_EXE_LINKER_FLAGS GTest_DIR GTest_ROOT Catch2_DIR Catch2_ROOT)
    foreach(language C CXX)
      # A compiler such as `logicov;cc` has an argument of its own.
      separate_arguments(words UNIX_COMMAND "${CMAKE_${language}_COMPILER_ARG1}")
      list(APPEND CMAKE_${language}_COMPILER ${words})
      list(APPEND shared CMAKE_${language}_COMPILER CMAKE_${language}_COMPILER_LAUNCHER CMAKE_${language}_FLAGS)
    endforeach()
    foreach(variable IN LISTS shared)
      if(${variable} OR (variable MATCHES "_FLAGS$" AND DEFINED ${variable}))
        string(REPLACE ";" "${separator}" value "${${variable}}")
        list(APPEND arguments "-D${variable}=${value}")
      endif()
    endforeach()
  endif()

  ExternalProject_Add(${name}
    DEPENDS ${name}_refresh
    PREFIX "${work}"
    SOURCE_DIR "${directory}"
    BINARY_DIR "${work}/build"
    DOWNLOAD_COMMAND ""
    LIST_SEPARATOR "${separator}"
    CMAKE_ARGS --no-warn-unused-cli ${arguments} ${arg_CMAKE_ARGS}
    BUILD_ALWAYS ON
    INSTALL_COMMAND "")
endfunction()
