# Clang, LLVM, Z3, libzip and Boost as imported targets. All but the last are linked as shared libraries.
find_package(LLVM REQUIRED CONFIG PATHS "${LOGICOV_LLVM_PREFIX}" NO_DEFAULT_PATH)
cmake_path(IS_PREFIX LOGICOV_LLVM_PREFIX "${LLVM_DIR}" is_chosen_llvm)
if(NOT is_chosen_llvm)
  message(FATAL_ERROR "This folder was configured for ${LLVM_DIR}. To change to another LLVM, add --fresh.")
endif()
if(NOT LLVM_VERSION_MAJOR IN_LIST LOGICOV_LLVM_VERSIONS)
  list(JOIN LOGICOV_LLVM_VERSIONS " or " versions)
  message(FATAL_ERROR "logicov needs LLVM ${versions}, but ${LOGICOV_LLVM_PREFIX} has ${LLVM_PACKAGE_VERSION}.")
endif()
find_library(LOGICOV_CLANG_LIBRARY clang-cpp REQUIRED PATHS "${LLVM_LIBRARY_DIR}" NO_DEFAULT_PATH)
find_program(LOGICOV_CLANG clang REQUIRED PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
find_library(LOGICOV_Z3_LIBRARY z3 REQUIRED)
find_path(LOGICOV_Z3_INCLUDE z3++.h REQUIRED)

add_library(toolkit::llvm INTERFACE IMPORTED)
target_include_directories(toolkit::llvm INTERFACE ${LLVM_INCLUDE_DIRS})
target_link_libraries(toolkit::llvm INTERFACE LLVM)

add_library(toolkit::clang INTERFACE IMPORTED)
target_link_libraries(toolkit::clang INTERFACE "${LOGICOV_CLANG_LIBRARY}" toolkit::llvm)

add_library(toolkit::z3 INTERFACE IMPORTED)
target_include_directories(toolkit::z3 INTERFACE "${LOGICOV_Z3_INCLUDE}")
target_link_libraries(toolkit::z3 INTERFACE "${LOGICOV_Z3_LIBRARY}")

# Debian's CMake package for libzip asks for programs that are not installed with it.
find_library(LOGICOV_ZIP_LIBRARY zip REQUIRED)
find_path(LOGICOV_ZIP_INCLUDE zip.h REQUIRED)
add_library(toolkit::zip INTERFACE IMPORTED)
target_include_directories(toolkit::zip INTERFACE "${LOGICOV_ZIP_INCLUDE}")
target_link_libraries(toolkit::zip INTERFACE "${LOGICOV_ZIP_LIBRARY}")

# Only headers are needed. CMake 4 has no module that finds them, and conda-forge ships them without a CMake package.
find_path(LOGICOV_BOOST_INCLUDE boost/graph/adjacency_list.hpp REQUIRED)
add_library(Boost::headers INTERFACE IMPORTED)
target_include_directories(Boost::headers INTERFACE "${LOGICOV_BOOST_INCLUDE}")
