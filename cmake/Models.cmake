# Makes the library logicov_NAME, whose `embedded::NAME_bitcode()` gives the sources that match PATTERN in the
# current folder as one bitcode file. Further arguments are compiler flags.
#
# The code is not optimised, so that each access in the source is one that the executor checks.
find_program(LOGICOV_LLVM_LINK llvm-link REQUIRED PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)

function(logicov_models name pattern)
  set(flags -O0 -Xclang -disable-O0-optnone -g0 -fno-builtin -fno-stack-protector -Wall -Wextra -Werror ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS "${pattern}")
  file(GLOB headers CONFIGURE_DEPENDS *.h "${PROJECT_SOURCE_DIR}/machine/libc/primitives.h")

  set(modules "")
  foreach(source IN LISTS sources)
    cmake_path(GET source STEM stem)
    set(module "${CMAKE_CURRENT_BINARY_DIR}/${stem}.bc")
    add_custom_command(
      OUTPUT "${module}"
      COMMAND "${LOGICOV_CLANG}" ${flags} -emit-llvm -c "${source}" -o "${module}"
      DEPENDS "${source}" ${headers}
      VERBATIM)
    list(APPEND modules "${module}")
  endforeach()

  set(bitcode "${CMAKE_CURRENT_BINARY_DIR}/library.bc")
  add_custom_command(
    OUTPUT "${bitcode}"
    COMMAND "${LOGICOV_LLVM_LINK}" ${modules} -o "${bitcode}"
    DEPENDS ${modules}
    VERBATIM)

  add_library(logicov_${name} STATIC "${bitcode}")
  logicov_embed(logicov_${name} ${name}_bitcode "${bitcode}")
endfunction()
