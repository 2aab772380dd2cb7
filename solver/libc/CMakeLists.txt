# The C library as the executor sees it: one bitcode file, carried inside the program.
#
# It is not optimised, so that each access in the source is one that the executor checks.
set(flags -std=gnu17 -O0 -Xclang -disable-O0-optnone -g0 -ffreestanding -fno-builtin -fno-stack-protector
          -Wall -Wextra -Werror)
find_program(LOGICOV_LLVM_LINK llvm-link REQUIRED PATHS "${LLVM_TOOLS_BINARY_DIR}" NO_DEFAULT_PATH)
file(GLOB sources CONFIGURE_DEPENDS *.c)
file(GLOB headers CONFIGURE_DEPENDS *.h)

set(modules "")
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  set(module "${CMAKE_CURRENT_BINARY_DIR}/${name}.bc")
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

add_library(logicov_libc STATIC "${bitcode}")
logicov_embed(logicov_libc library_bitcode "${bitcode}")
