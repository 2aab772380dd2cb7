# Chooses the LLVM to build on, and its Clang as the compiler unless the user names another. Comes before project().
#
# LOGICOV_LLVM, as a cache or an environment variable, is a version of Debian's packages or the prefix of any other
# installation. By default it is the active conda environment if that has Clang's headers, or else the first
# version here that is installed.

# Versions differ in the code that they generate, and a verdict rests on that. So only tested ones are accepted.
set(LOGICOV_LLVM_VERSIONS 19 22)

function(logicov_llvm_prefix choice result)
  if(choice MATCHES "^[0-9]+$")
    set(choice "/usr/lib/llvm-${choice}")
  endif()
  set(${result} "${choice}" PARENT_SCOPE)
endfunction()

set(LOGICOV_LLVM "$ENV{LOGICOV_LLVM}" CACHE STRING "The version of Debian's LLVM to use, or the prefix of another")
foreach(choice IN ITEMS "$ENV{CONDA_PREFIX}" ${LOGICOV_LLVM_VERSIONS} /usr)
  logicov_llvm_prefix("${choice}" prefix)
  if(NOT LOGICOV_LLVM AND prefix AND EXISTS "${prefix}/include/clang/AST/AST.h")
    set_property(CACHE LOGICOV_LLVM PROPERTY VALUE "${choice}")
  endif()
endforeach()

logicov_llvm_prefix("${LOGICOV_LLVM}" LOGICOV_LLVM_PREFIX)
if(NOT LOGICOV_LLVM OR NOT EXISTS "${LOGICOV_LLVM_PREFIX}/include/clang/AST/AST.h")
  message(FATAL_ERROR "Clang's headers were not found (LOGICOV_LLVM is \"${LOGICOV_LLVM}\"). "
                      "Run ./run to install them, or see docs/installing.md.")
endif()
file(REAL_PATH "${LOGICOV_LLVM_PREFIX}" LOGICOV_LLVM_PREFIX)

# In a conda environment, the other libraries are there too.
list(APPEND CMAKE_PREFIX_PATH "${LOGICOV_LLVM_PREFIX}")
if(NOT CMAKE_C_COMPILER AND NOT CMAKE_CXX_COMPILER)
  set(CMAKE_C_COMPILER "${LOGICOV_LLVM_PREFIX}/bin/clang")
  set(CMAKE_CXX_COMPILER "${LOGICOV_LLVM_PREFIX}/bin/clang++")
endif()
