# Clang, LLVM and Z3 as imported targets. All three are linked as shared libraries.
find_package(LLVM 19.1 REQUIRED CONFIG HINTS /usr/lib/llvm-19)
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
