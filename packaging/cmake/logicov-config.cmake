# find_package(logicov) gives the program as the target logicov::logicov, and logicov_add_tests().
if(CMAKE_VERSION VERSION_LESS 3.23)
  set(logicov_FOUND FALSE)
  set(logicov_NOT_FOUND_MESSAGE "logicov needs CMake 3.23 or later")
  return()
endif()

cmake_policy(VERSION 3.23...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/logicov-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddTests.cmake")
